import type { Problem } from './result.ts';

const MAX_LINE_LENGTH = 1000;
const MAX_LINE_COUNT = 40;
const MAX_PROBLEM_COUNT = 20;

/** Bounds a message, which may quote a game's values. A long line keeps both of its ends. */
export function truncateMessage(message: string): string {
  const lines = message.split('\n');
  const halfLength = MAX_LINE_LENGTH / 2;
  const keptLines = lines
    .slice(0, MAX_LINE_COUNT)
    .map((line) =>
      line.length > MAX_LINE_LENGTH ? `${line.slice(0, halfLength)} … ${line.slice(-halfLength)}` : line,
    );
  if (lines.length > MAX_LINE_COUNT) keptLines.push(`… and ${lines.length - MAX_LINE_COUNT} more lines.`);
  return keptLines.join('\n').toWellFormed();
}

/** The messages of a log's first `MAX_PROBLEM_COUNT` problems, and a count of the rest. */
export function listMessages(problems: readonly Problem[]): string[] {
  const messages = problems.slice(0, MAX_PROBLEM_COUNT).map(({ message }) => message);
  const omittedCount = problems.length - messages.length;
  return omittedCount > 0 ? [...messages, `… and ${omittedCount} more, which the report lists.`] : messages;
}
