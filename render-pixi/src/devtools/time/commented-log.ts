import { formatLog, type Log, parseLog } from '#core';
import { type Entry, stripComment } from '#core/replay';
import { decodeText, splitLines } from '#core/state';

/** The comments of one line of a log. */
interface Comment {
  /** The comment lines and blank lines above it. */
  readonly leadingLines: readonly string[];
  /** Its own comment, with the whitespace before the `#`. */
  readonly suffix: string;
  /** Identifies the line if its entry is replaced by an equivalent one. See `createAnchor`. */
  readonly anchor: string;
  readonly tick: number;
}

// Comments are properties of the log and its entries. Core copies both by spreading, so edits, branches and repairs keep them.
type CommentedEntry = Entry & { readonly comment?: Comment };
type CommentedLog = Log & { readonly comments?: readonly Comment[] };

const VERSION_ANCHOR = 'retick-replay';
const END_ANCHOR = 'end';

const createAnchor = (entry: Entry): string =>
  `${entry.tick} ${entry.kind} ${entry.kind === 'expect' ? entry.condition.probe : 'name' in entry ? entry.name : ''}`;

/** Maps the line numbers of a parsed log's headers and entries to their anchors and ticks. */
function indexLines({ headerLines = {}, entries }: Log): Map<number, Pick<Comment, 'anchor' | 'tick'>> {
  return new Map([
    ...Object.entries(headerLines).map(([anchor, line]) => [line, { anchor, tick: -1 }] as const),
    ...entries.map((entry) => [entry.line!, { anchor: createAnchor(entry), tick: entry.tick }] as const),
  ]);
}

/** Like `parseLog`, and retains the comments for `formatCommentedLog`. */
export function parseCommentedLog(source: string | Uint8Array, file: string): Log {
  const log = parseLog(source, file);
  const text = typeof source === 'string' ? source : decodeText(source, file);
  if (!text.includes('#')) return log;
  const positions = indexLines(log);
  const commentsByLine = new Map<number, Comment>();
  let leadingLines: string[] = [];
  for (const [index, line] of [...splitLines(text.trimEnd(), file)].entries()) {
    const code = stripComment(line).trimEnd();
    if (code.trim() === '') {
      leadingLines.push(line);
      continue;
    }
    const suffix = line.slice(code.length).trimEnd();
    const position = positions.get(index + 1) ?? { anchor: VERSION_ANCHOR, tick: -1 };
    if (suffix || leadingLines.length > 0) commentsByLine.set(index + 1, { leadingLines, suffix, ...position });
    leadingLines = [];
  }
  const comments = [...commentsByLine.values(), { leadingLines, suffix: '', anchor: END_ANCHOR, tick: Infinity }];
  const entries = log.entries.map((entry): CommentedEntry => ({ ...entry, comment: commentsByLine.get(entry.line!) }));
  return { ...log, entries, comments } as CommentedLog;
}

/** Like `formatLog`, with every comment. The comment of a line that was removed becomes a line of its own. */
export function formatCommentedLog(log: CommentedLog): string {
  const text = formatLog(log);
  if (!log.comments) return text;
  const formatted = parseLog(text, log.file);
  const positions = indexLines(formatted).set(1, { anchor: VERSION_ANCHOR, tick: -1 });
  const unattached = new Set(log.comments);
  const commentsByLine = new Map<number, Comment>();
  // Both halves of a split input line have the comment, and the first one takes it.
  for (const [index, { comment }] of (log.entries as CommentedEntry[]).entries())
    if (comment && unattached.delete(comment)) commentsByLine.set(formatted.entries[index].line!, comment);
  const commentsByAnchor = Map.groupBy(unattached, ({ anchor }) => anchor);
  for (const [line, { anchor }] of positions) {
    const comment = commentsByLine.has(line) ? undefined : commentsByAnchor.get(anchor)?.shift();
    if (comment && unattached.delete(comment)) commentsByLine.set(line, comment);
  }

  const lines: string[] = [];
  const orphans = [...unattached];
  const appendOrphans = (lastTick: number): void => {
    while (orphans.length > 0 && orphans[0].tick <= lastTick) {
      const { leadingLines, suffix } = orphans.shift()!;
      lines.push(...leadingLines, ...(suffix ? [suffix.trim()] : []));
    }
  };
  for (const [index, line] of text.trimEnd().split('\n').entries()) {
    // The source's blank lines are among the comments.
    if (line === '') continue;
    const { tick } = positions.get(index + 1)!;
    if (tick >= 0) appendOrphans(tick);
    const { leadingLines = [], suffix = '' } = commentsByLine.get(index + 1) ?? {};
    lines.push(...leadingLines, line + suffix);
  }
  appendOrphans(Infinity);
  return `${lines.join('\n')}\n`;
}
