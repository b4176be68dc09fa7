import { styleText } from 'node:util';
import { formatGroupedCount, hasFailed, isRepairable, isUpdatable, type LogResult } from './result.ts';
import { formatDiffCommand, formatRepairCommand } from './commands.ts';
import { isGameCommitted } from './committed-game.ts';
import { listMessages } from './truncate.ts';

const MAX_REPAIR_PATHS = 10;

/** Escapes control, bidirectional and XML-invalid characters. Line feeds and tabs are preserved. */
export function escapeControlCharacters(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\p{Cs}\p{Bidi_Control}\ufffe\uffff]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Also escapes line feeds. */
export function escapeFileName(file: string): string {
  return escapeControlCharacters(file).replaceAll('\n', '\\n');
}

/** Formats a log's status line, followed by its problems. */
export function formatResult({ file, problems, updates }: LogResult): string {
  const name = escapeFileName(file);
  if (updates.length > 0)
    return `${styleText('yellow', 'UPDATED')} ${name}: ${escapeControlCharacters(updates.join(', '))}\n`;
  if (problems.length === 0) return `${styleText('green', 'PASS')} ${name}\n`;
  const details = listMessages(problems).map((message) =>
    escapeControlCharacters(message.replaceAll(file, () => name)).replaceAll('\n', '\n    '),
  );
  return `${styleText('red', 'FAIL')} ${name}\n  ${details.join('\n  ')}\n`;
}

/** Such as `2 failed, 10 passed (12 logs, 30 frames)`. */
export function formatTotals(results: readonly LogResult[]): string {
  const failed = results.filter(hasFailed).length;
  const updated = results.filter(({ updates }) => updates.length > 0).length;
  const counts = Object.entries({ failed, updated, passed: results.length - failed - updated });
  const frames = results.reduce((sum, result) => sum + result.frames, 0);
  const outcome = counts.flatMap(([word, count]) => (count > 0 ? `${count} ${word}` : [])).join(', ');
  return `${outcome} (${formatGroupedCount(results.length, 'log')}, ${formatGroupedCount(frames, 'frame')})`;
}

function formatRepairAdvice(failures: readonly LogResult[], game?: string): string {
  const files = failures.filter(({ problems }) => isRepairable(problems)).map(({ file }) => file);
  if (files.length === 0) return '';
  const subject = files.length > MAX_REPAIR_PATHS ? ` of the first ${MAX_REPAIR_PATHS} logs` : '';
  const command = escapeFileName(formatRepairCommand(files.slice(0, MAX_REPAIR_PATHS), game));
  const note = isGameCommitted(game)
    ? ''
    : 'The game is not in git, so add --against with the path of an earlier copy.\n';
  return `If an intended change broke an expect line, rewrite the input${subject}: ${command}\n${note}`;
}

/** Formats suggested next steps as complete lines, or returns ''. `game` is the `--game` option. */
export function formatAdvice(results: readonly LogResult[], wasUpdating: boolean, game?: string): string {
  const failures = results.filter(hasFailed);
  const repairAdvice = formatRepairAdvice(failures, game);
  if (wasUpdating && failures.length > 0) {
    return `Logs that failed were not updated. --update accepts new hashes and images, and nothing else.\n${repairAdvice}`;
  }
  const checkFailure = failures.find(({ problems }) => problems.some(({ kind }) => kind === 'check'));
  const diffAdvice =
    checkFailure &&
    isGameCommitted(game) &&
    `To find the exact tick and fields that changed: ${escapeFileName(formatDiffCommand(checkFailure.file, game))}\n`;
  const canUpdate = failures.some(({ problems }) => problems.every(isUpdatable));
  return (
    (diffAdvice || '') +
    repairAdvice +
    (canUpdate ? 'If a change to hashes or images is intended, accept it with --update.\n' : '')
  );
}
