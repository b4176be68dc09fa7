import { execFileSync } from 'node:child_process';

export type Sample = { readonly µs: number } & Record<string, number | string>;

/** V8 takes seconds to optimise Rapier's WebAssembly. */
export const getWarmUpMs = (engine: string): number => (engine === 'rapier' ? 3000 : 1000);

/** Repeats `work` for at least `minMs` of CPU time, and returns the microseconds of one call. */
export function measureMicroseconds(work: () => unknown, minMs: number): number {
  const start = process.cpuUsage();
  let callCount = 0;
  let elapsed = 0;
  while (elapsed < 1000 * minMs) {
    for (const end = callCount + 1 + (callCount >> 3); callCount < end; callCount++) work();
    const { user, system } = process.cpuUsage(start);
    elapsed = user + system;
  }
  return elapsed / callCount;
}

/**
 * Runs `node ARGS --child ENGINE` for each engine in turn, `roundCount` times. Returns a table row for each engine: its
 * sample with the median time, and that time divided by Retick's.
 */
export function compareEngines(args: string[], engines: string[], roundCount: number): Record<string, unknown>[] {
  const runSample = (engine: string): Sample =>
    JSON.parse(execFileSync(process.execPath, [...args, '--child', engine], { encoding: 'utf8' }));
  const rounds = Array.from({ length: roundCount }, () => engines.map(runSample));
  const medians = engines.map(
    (_, index) => rounds.map((round) => round[index]).toSorted((a, b) => a.µs - b.µs)[roundCount >> 1],
  );
  const retick = medians[engines.indexOf('retick')];
  return medians.map((sample, index) => {
    const row = { engine: engines[index], ...sample, ...(retick && { '÷ Retick': sample.µs / retick.µs }) };
    return Object.fromEntries(Object.entries(row).map(([key, value]) => [key, roundFloat(value)]));
  });
}

function roundFloat(value: unknown): unknown {
  return typeof value === 'number' && !Number.isInteger(value) ? +Number(value.toPrecision(3)).toFixed(4) : value;
}
