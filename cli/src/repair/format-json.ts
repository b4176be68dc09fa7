import { countOutcomes } from './format-outcome.ts';
import type { RepairOutcome } from './result.ts';
import type { RepairReport } from './write-report.ts';

/** Formats the output of `--json`. Images are given as paths in the report directory. */
export function formatRepairJson(outcomes: readonly RepairOutcome[], report: RepairReport | undefined): string {
  const getImagePath = (png: Uint8Array | undefined): string | undefined => png && report?.imagePaths.get(png);
  const logs = outcomes.map((outcome) => ({
    ...outcome,
    map: getImagePath(outcome.map),
    problems: outcome.problems?.map(({ kind, message, tick }) => ({ kind, message, tick })),
    frames: outcome.frames?.map(({ frame: name, tick, images }) => ({
      name,
      tick,
      before: getImagePath(images?.expected),
      after: getImagePath(images?.actual),
    })),
  }));
  return `${JSON.stringify({ ...countOutcomes(outcomes), report: report?.page, logs }, null, 2)}\n`;
}
