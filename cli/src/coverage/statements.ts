import { SourceMap } from 'node:module';
import { isAbsolute } from 'node:path';
import { parseSync, Visitor } from 'rolldown/utils';
import type { LoadedScript } from '../io/load-events.ts';

/** The start of a statement: its offset in the script, and its 1-based line in the author's file. */
export interface Statement {
  readonly offset: number;
  readonly file: string;
  readonly line: number;
}

/** Blocks and function declarations are omitted, since only their contents execute. */
const STATEMENT_TYPES = `Break Continue DoWhile Expression For ForIn ForOf If Return Switch Throw Try While`
  .split(' ')
  .map((name) => `${name}Statement`)
  .concat('VariableDeclaration', 'ClassDeclaration');
/** The guard inserts these calls around each module's top-level statements, on the author's lines. */
const GUARD_CALL = /^(?:enter|leave)Module(?:\$\d+)?\(/;

function isAuthorFile(file: string): boolean {
  return isAbsolute(file) && /\.[cm]?[jt]sx?$/.test(file) && !/[\\/]node_modules[\\/]|\0/.test(file);
}

/** Lists the statements and arrow function bodies of a bundle that map to the author's files. */
export function listStatements({ source, code, sourceMap }: LoadedScript): Statement[] {
  const offsets = new Set<number>();
  const addNode = ({ start, end }: { start: number; end: number }): void => {
    if (!GUARD_CALL.test(code.slice(start, end))) offsets.add(start);
  };
  new Visitor({
    ...Object.fromEntries(STATEMENT_TYPES.map((type) => [type, addNode])),
    ArrowFunctionExpression: ({ body }) => (body.type === 'BlockStatement' ? undefined : addNode(body)),
  }).visit(parseSync('bundle.mjs', code, { preserveParens: false }).program);

  const map = new SourceMap(JSON.parse(sourceMap));
  const codeOffset = source.indexOf(code);
  const lineOffsets = [0, ...code.matchAll(/\r?\n/g).map((match) => match.index + match[0].length)];
  let lineIndex = 0;
  return [...offsets]
    .sort((a, b) => a - b)
    .flatMap((offset) => {
      while (lineOffsets[lineIndex + 1] <= offset) lineIndex++;
      const entry = map.findEntry(lineIndex, offset - lineOffsets[lineIndex]);
      // Code that the bundler added has no mapping of its own, and would resolve to an earlier line's.
      if (!('originalSource' in entry) || entry.generatedLine !== lineIndex) return [];
      const { originalSource: file, originalLine } = entry;
      return isAuthorFile(file ?? '') ? { offset: codeOffset + offset, file, line: originalLine + 1 } : [];
    });
}
