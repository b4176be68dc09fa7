// Scaling of other workloads, at a typical size and at 10x. A ratio near 1 means linear cost.
import { execFileSync } from 'node:child_process';
import { WORKLOADS } from '../width/workloads.ts';

/** The CPU time of one repetition, in nanoseconds, once it is warm. */
async function measureNanoseconds(work: () => unknown): Promise<number> {
  let nanoseconds = 0;
  for (const budget of [700_000, 500_000]) {
    const start = process.cpuUsage();
    let calls = 0;
    let spent = 0;
    while (spent < budget) {
      for (const end = calls + 1 + (calls >> 3); calls < end; calls++) {
        const result = work();
        if (result instanceof Promise) await result;
      }
      const { user, system } = process.cpuUsage(start);
      spent = user + system;
    }
    nanoseconds = (1000 * spent) / calls;
  }
  return nanoseconds;
}

const [name, size] = process.argv.slice(2);
if (size) console.log((await measureNanoseconds(await WORKLOADS[name].create(Number(size)))) / Number(size));
else {
  // Each runs in a separate process, so that workloads share no V8 type feedback.
  const measureInChild = (workloadName: string, count: number): number =>
    Number(execFileSync(process.execPath, [import.meta.filename, workloadName, String(count)], { encoding: 'utf8' }));
  const rows = Object.entries(WORKLOADS)
    .filter(([workloadName]) => workloadName.includes(name ?? ''))
    .map(([workloadName, workload]) => {
      const [usual, large] = [1, 10].map((times) => measureInChild(workloadName, times * workload.size));
      const ratio = (large / usual).toFixed(2);
      return [
        workloadName,
        {
          'for each': workload.unit,
          size: workload.size,
          ns: Math.round(usual),
          'ns at 10x': Math.round(large),
          ratio,
        },
      ];
    });
  console.table(Object.fromEntries(rows));
}
