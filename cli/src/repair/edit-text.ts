import { formatEntry, type Log, stripComment } from '#core/replay';
import { replaceChecks } from '../suite/edit-log.ts';
import type { LineEdit } from './result.ts';

const LINE_END = /(\r\n|\r|\n)/;

/**
 * Edits `text`, the source of `before`, so that it parses as `after`, whose entries keep their `line` unless they are
 * inserted. Only tick counts, hashes, and inserted or removed input differ: every other character is preserved.
 */
export function editLogText(text: string, before: Log, after: Log): { text: string; edits: LineEdit[] } {
  const hashes = new Map(
    after.entries.flatMap((entry) => (entry.kind === 'check' ? [[entry.line!, entry.hash] as const] : [])),
  );
  const defaultEnding = LINE_END.exec(text)?.[0] ?? '\n';
  const hasFinalEnding = /[\r\n]$/.test(text);
  // Lines are at the even indices, and their endings at the odd indices. The last line is empty.
  const parts = (replaceChecks(text, hashes) + (hasFinalEnding ? '' : defaultEnding)).split(LINE_END);
  const oldEntries = new Map(before.entries.map((entry) => [entry.line, entry]));
  const newEntries = new Map(after.entries.map((entry) => [entry.line, entry]));
  const lineCount = (parts.length - 1) / 2;
  const insertions = groupInsertions(after, lineCount + 1);

  const edits: LineEdit[] = [];
  const output: string[] = [];
  for (let line = 1; line <= lineCount + 1; line++) {
    const [source, ending = ''] = parts.slice(2 * line - 2, 2 * line);
    const [indent] = /^[ \t]*/.exec(source)!;
    for (const inserted of insertions.get(line) ?? []) {
      output.push(indent + inserted + (ending || defaultEnding));
      edits.push({ line, after: inserted });
    }
    const [oldEntry, newEntry] = [oldEntries.get(line), newEntries.get(line)];
    const code = stripComment(source);
    const comment = source.slice(code.length);
    if (line === before.headerLines?.ticks && after.ticks !== before.ticks) {
      output.push(code.replace(/\S+(?=\s*$)/, String(after.ticks)) + comment + ending);
    } else if (oldEntry?.kind === 'input' && !newEntry) {
      if (comment) output.push(indent + comment + ending);
      edits.push({ line, before: formatEntry(oldEntry) });
    } else if (oldEntry?.kind === 'input' && newEntry?.kind === 'input' && newEntry.count !== oldEntry.count) {
      output.push(source.replace(/\S+/, String(newEntry.count)) + ending);
      edits.push({ line, before: formatEntry(oldEntry), after: formatEntry(newEntry) });
    } else output.push(source + ending);
  }
  const editedText = output.join('');
  return { text: hasFinalEnding ? editedText : editedText.replace(/(\r\n|\r|\n)$/, ''), edits };
}

/** The text of each inserted entry, keyed by the line that it precedes. */
function groupInsertions({ entries }: Log, endLine: number): Map<number, string[]> {
  const insertions = new Map<number, string[]>();
  let nextLine = endLine;
  for (const entry of entries.toReversed()) {
    if (entry.line === undefined) insertions.getOrInsert(nextLine, []).unshift(formatEntry(entry));
    else nextLine = entry.line;
  }
  return insertions;
}
