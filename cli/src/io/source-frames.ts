import { SourceMap } from 'node:module';
import { splitLines } from '#core/state';

/** A location in a game's source. Lines and columns are 1-based. */
export interface SourceFrame {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** The file as it was when the game was loaded. */
  readonly source: string;
}

const MAX_QUOTED_LENGTH = 200;
const sourceMaps: string[] = [];

/** Returns the file name to run a bundle under, so that its stack frames can be source-mapped. */
export function registerBundle(sourceMap: string): string {
  return `retick-game-${sourceMaps.push(sourceMap) - 1}`;
}

/** The stack frames of `error` that are in game code, innermost first. Frames in node_modules come last. */
export function listUserFrames(error: unknown): SourceFrame[] {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const frames = new Map<string, SourceFrame>();
  const maps: SourceMap[] = [];
  for (const [, index, line, column] of stack.matchAll(/^\s+at .*\bretick-game-(\d+):(\d+):(\d+)\)?$/gm)) {
    const map = (maps[Number(index)] ??= new SourceMap(JSON.parse(sourceMaps[Number(index)])));
    const entry = map.findEntry(Number(line) - 1, Number(column) - 1);
    // Code that the bundler added has no mapping of its own, and would resolve to an earlier line's.
    if (!('originalSource' in entry) || entry.generatedLine !== Number(line) - 1) continue;
    const { sources, sourcesContent } = map.payload;
    const { originalSource: file, originalLine, originalColumn } = entry;
    const source = sourcesContent[sources.indexOf(file)] ?? '';
    frames.set(`${index}:${line}:${column}`, { file, line: originalLine + 1, column: originalColumn + 1, source });
  }
  const isInPackage = ({ file }: SourceFrame): number => Number(/[\\/]node_modules[\\/]/.test(file));
  return [...frames.values()].sort((a, b) => isInPackage(a) - isInPackage(b));
}

/** Removes locations inside a bundle from `message`, since they are not source locations. */
export function stripBundleLocations(message: string): string {
  return message.replaceAll(/ at retick-game-\d+:\d+:\d+/g, '');
}

/** A frame's line of source, and a caret under its column. */
export function quoteSource({ source, line, column }: Omit<SourceFrame, 'file'>): string[] {
  const text = splitLines(source)[line - 1]?.trimEnd();
  if (!text || text.length > MAX_QUOTED_LENGTH) return [];
  const indent = text.length - text.trimStart().length;
  return [`    ${text.slice(indent)}`, `    ${' '.repeat(Math.max(0, column - 1 - indent))}^`];
}
