import { stripComment } from '#core/replay';

const LINE_END = /(\r\n|\r|\n)/;

/** Replaces the hashes of `check` lines. `hashes` is keyed by line number. All other characters are preserved. */
export function replaceChecks(text: string, hashes: ReadonlyMap<number, string>): string {
  // Lines are at the even indices, and their terminators at the odd ones.
  const parts = text.split(LINE_END);
  for (const [line, hash] of hashes) {
    const oldLine = parts[2 * (line - 1)];
    const end = stripComment(oldLine).trimEnd().length;
    parts[2 * (line - 1)] = oldLine.slice(0, end - hash.length) + hash + oldLine.slice(end);
  }
  return parts.join('');
}

/** Adds a last line, with the line ending that the file already uses. */
export function appendCheck(text: string, hash: string): string {
  const ending = LINE_END.exec(text)?.[0] ?? '\n';
  return `${text}${/[\r\n]$/.test(text) ? '' : ending}check ${hash}${ending}`;
}
