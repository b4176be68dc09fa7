import { formatEntry, type Log, stripComment } from '#core/replay';

const LINE_END = /(\r\n|\r|\n)/;

/**
 * Formats `after`, which extends `before`. Preserves the comments, spacing and line endings of `text`, the source of
 * `before`.
 */
export function extendText(text: string, before: Log, after: Log): string {
  const ending = LINE_END.exec(text)?.[0] ?? '\n';
  // Lines are at the even indices, and their endings at the odd indices.
  const parts = text.split(LINE_END);
  const line = before.headerLines?.ticks;
  if (line) {
    const ticksLine = parts[2 * (line - 1)];
    const code = stripComment(ticksLine);
    parts[2 * (line - 1)] = code.replace(/\S+(?=\s*$)/, String(after.ticks)) + ticksLine.slice(code.length);
  }
  const added = after.entries.slice(before.entries.length).map((entry) => formatEntry(entry) + ending);
  return [...parts, /[\r\n]$/.test(text) ? '' : ending, ...added].join('');
}

export const countInputLines = ({ entries }: Log): number => entries.filter(({ kind }) => kind === 'input').length;
