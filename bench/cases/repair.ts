// How many broken logs `repair` fixes, and whether it rejects real regressions.
// Usage: node bench/cases/repair.ts [SEED] [SAMPLE_SIZE] [GROUP...]
// The groups are small (SAMPLE_SIZE cases), large (40% of that), levels (20%), regressions and generated.
import type { Game, Log } from '../../core/src/index.ts';
import { getCpuMs, retick } from '../samples.ts';
import { createAnalogueCase, createLongCase } from '../repair/generated-logs.ts';
import { generateLevelEdits, generateRetunes } from '../repair/random-cases.ts';
import { REGRESSIONS } from '../repair/regressions.ts';
import { getSampleId, isLogBroken, loadLog, loadVariant, type RepairCase } from '../repair/variant.ts';

const [seed = 1, sampleSize = 100] = process.argv.slice(2, 4).map(Number);
const requestedGroups = process.argv.slice(4);

interface Measurement {
  readonly isRepaired: boolean;
  readonly ticks: number;
  readonly cpuSeconds: number;
  readonly changedLineRatio: number;
  readonly eventChangeCount: number;
}

const getMedian = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

/** The input lines that are edited, deleted or inserted, as a ratio of the original's. */
function computeChangedLineRatio(original: Log, repaired: Log): number {
  const [before, after] = [original, repaired].map(({ entries }) => entries.filter((entry) => entry.kind === 'input'));
  const countsByLine = new Map(after.map(({ line, count }) => [line, count]));
  const editedCount = before.filter(({ line, count }) => countsByLine.get(line) !== count).length;
  return (editedCount + after.filter(({ line }) => line === undefined).length) / before.length;
}

function measureRepair(label: string, reference: Game, game: Game, log: Log): Measurement {
  const startMs = getCpuMs();
  const result = retick.repair(game, log, { reference });
  const cpuSeconds = (getCpuMs() - startMs) / 1000;
  if (result.log && new retick.Player(game, retick.parseLog(retick.formatLog(result.log))).run().length > 0)
    throw new Error(`${label}: the repaired log fails when it is replayed.`);
  const events = result.log ? result.changes.filter(({ kind }) => kind === 'event') : [];
  const summary = result.log
    ? [`${result.editCount} edits`, ...new Set(events.map(({ change, name }) => `${change} ${name}`))].join(', ')
    : `NOT REPAIRED at tick ${result.blocked.tick}: ${result.blocked.cause}`;
  console.log(`${label}: ${result.ticks} ticks, ${cpuSeconds.toFixed(1)} s, ${summary}`);
  return {
    isRepaired: result.log !== undefined,
    ticks: result.ticks,
    cpuSeconds,
    changedLineRatio: result.log ? computeChangedLineRatio(log, result.log) : NaN,
    eventChangeCount: events.length,
  };
}

/** Measures the first `caseCount` cases that break their log. */
async function measureCases(
  cases: AsyncIterable<RepairCase> | RepairCase[],
  caseCount: number,
): Promise<Measurement[]> {
  const measurements = [];
  for await (const { logName, description, edit } of cases) {
    const [game, log] = [await loadVariant(getSampleId(logName), edit), await loadLog(logName)];
    if (!isLogBroken(game, log)) continue;
    measurements.push(measureRepair(`${logName}, ${description}`, await loadVariant(getSampleId(logName)), game, log));
    if (measurements.length >= caseCount) break;
  }
  return measurements;
}

async function measureGeneratedCases(): Promise<Measurement[]> {
  return [await createLongCase(), await createAnalogueCase()].map(({ description, reference, game, log }) => {
    if (!isLogBroken(game, log)) throw new Error(`${description}: the edit does not break the log.`);
    return measureRepair(description, reference, game, log);
  });
}

interface Group {
  measure(): Promise<Measurement[]>;
  meetsTarget?(repairedRatio: number, medianTicks: number, caseCount: number): boolean;
}

const GROUPS: Record<string, Group> = {
  small: {
    measure: () => measureCases(generateRetunes(retick.seededRandom(seed), 1, 5), sampleSize),
    meetsTarget: (repairedRatio, medianTicks) => repairedRatio >= 0.98 && medianTicks < 300_000,
  },
  large: {
    measure: () => measureCases(generateRetunes(retick.seededRandom(-seed), 10, 10), 0.4 * sampleSize),
    meetsTarget: (repairedRatio) => repairedRatio >= 0.85,
  },
  levels: { measure: () => measureCases(generateLevelEdits(retick.seededRandom(seed)), 0.2 * sampleSize) },
  regressions: {
    measure: () => measureCases(REGRESSIONS, Infinity),
    meetsTarget: (repairedRatio, _medianTicks, caseCount) => repairedRatio === 0 && caseCount === REGRESSIONS.length,
  },
  generated: { measure: measureGeneratedCases },
};

const rows: Record<string, object> = {};
for (const name of requestedGroups.length > 0 ? requestedGroups : Object.keys(GROUPS)) {
  if (!Object.hasOwn(GROUPS, name))
    throw new Error(`There is no group "${name}". The groups are: ${Object.keys(GROUPS).join(', ')}.`);
  const measurements = await GROUPS[name].measure();
  const repairs = measurements.filter(({ isRepaired }) => isRepaired);
  const medianTicks = getMedian(measurements.map(({ ticks }) => ticks));
  const cpuSeconds = measurements.map((measurement) => measurement.cpuSeconds);
  if (GROUPS[name].meetsTarget?.(repairs.length / measurements.length, medianTicks, measurements.length) === false)
    process.exitCode = 1;
  rows[name] = {
    cases: measurements.length,
    repaired: repairs.length,
    'median ticks': medianTicks,
    'median CPU s': +getMedian(cpuSeconds).toFixed(1),
    'max CPU s': +Math.max(...cpuSeconds).toFixed(1),
    'median lines changed, %': Math.round(100 * getMedian(repairs.map(({ changedLineRatio }) => changedLineRatio))),
    'repairs that gain or lose events': repairs.filter(({ eventChangeCount }) => eventChangeCount > 0).length,
    'peak MB so far': Math.round(process.resourceUsage().maxRSS / 1024),
  };
}
console.table(rows);
