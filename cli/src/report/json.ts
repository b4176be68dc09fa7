import { hasFailed, type LogResult } from './result.ts';
import type { WrittenReport } from './write-report.ts';

/** Formats the output of `--json`. Images are given as paths in the report directory. */
export function formatJson(results: readonly LogResult[], report: WrittenReport | undefined): string {
  const tests = results.map((result) => ({
    ...result,
    status: hasFailed(result) ? 'failed' : result.updates.length > 0 ? 'updated' : 'passed',
    seconds: Number(result.seconds.toFixed(3)),
    problems: result.problems.map(({ kind, message, tick, frame, changes, images }) => {
      return { kind, message, tick, frame, changes, images: images && report?.imagePaths.get(images) };
    }),
  }));
  const [passed, failed, updated] = ['passed', 'failed', 'updated'].map(
    (targetStatus) => tests.filter(({ status }) => status === targetStatus).length,
  );
  return `${JSON.stringify({ passed, failed, updated, report: report?.page, tests }, null, 2)}\n`;
}
