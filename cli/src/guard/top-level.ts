import { RolldownMagicString } from 'rolldown';
import { type ESTree, Visitor } from 'rolldown/utils';
import { splitLines } from '#core/state';

/** The module that installs the interceptors. Each game module imports it first, so that packages load after it. */
export const RUNTIME = 'virtual:retick-guard';

const IMPORT_STATEMENT = `import { enterModule as __retickEnter, leaveModule as __retickLeave } from '${RUNTIME}';`;

interface Insertion {
  readonly offset: number;
  /** It has no line break, unless it is at the end of the module. */
  readonly text: string;
}

/**
 * Wraps each sequence of top-level statements in calls that enable and disable the guard. Imports and statements with
 * `await` are excluded: a bundler may evaluate a package at its import, and other code runs during an `await`.
 */
export function guardTopLevel(program: ESTree.Program, code: string): { code: string; map: string } {
  const output = new RolldownMagicString(code);
  for (const { offset, text } of listInsertions(program, code)) output.appendLeft(offset, text);
  return { code: output.toString(), map: output.generateMap({ hires: 'boundary' }).toString() };
}

/** Converts a 0-based `column` in the output of `guardTopLevel` to the column in `code`. `line` is 1-based. */
export function findOriginalColumn(program: ESTree.Program, code: string, line: number, column: number): number {
  let originalColumn = column;
  for (const { offset, text } of listInsertions(program, code)) {
    const precedingLines = splitLines(`${code.slice(0, offset)}|`);
    const insertionColumn = precedingLines.at(-1)!.length - 1;
    if (precedingLines.length === line && insertionColumn < originalColumn) originalColumn -= text.length;
  }
  return originalColumn;
}

function listInsertions(program: ESTree.Program, code: string): Insertion[] {
  const awaitOffsets = code.includes('await') ? findTopLevelAwaits(program) : [];
  const isGuarded = (statement: ESTree.Program['body'][number]): boolean =>
    !('source' in statement && statement.source) &&
    !awaitOffsets.some((offset) => offset >= statement.start && offset < statement.end);

  const insertions: Insertion[] = [];
  let isGuardEnabled = false;
  for (const [index, statement] of program.body.entries()) {
    const offset = index === 0 ? statement.start : program.body[index - 1].end;
    if (index === 0) insertions.push({ offset, text: IMPORT_STATEMENT });
    if (isGuarded(statement) === isGuardEnabled) continue;
    isGuardEnabled = !isGuardEnabled;
    insertions.push({ offset, text: isGuardEnabled ? ';__retickEnter();' : ';__retickLeave();' });
  }
  if (isGuardEnabled) insertions.push({ offset: code.length, text: '\n;__retickLeave();' });
  return insertions;
}

function findTopLevelAwaits(program: ESTree.Program): number[] {
  const offsets: number[] = [];
  let depth = 0;
  const enterFunction = (): void => void depth++;
  const leaveFunction = (): void => void depth--;
  const recordAwait = (node: ESTree.Node, isAwait: boolean): void => {
    if (isAwait && depth === 0) offsets.push(node.start);
  };
  new Visitor({
    FunctionDeclaration: enterFunction,
    'FunctionDeclaration:exit': leaveFunction,
    FunctionExpression: enterFunction,
    'FunctionExpression:exit': leaveFunction,
    ArrowFunctionExpression: enterFunction,
    'ArrowFunctionExpression:exit': leaveFunction,
    AwaitExpression: (node) => recordAwait(node, true),
    ForOfStatement: (node) => recordAwait(node, node.await),
    VariableDeclaration: (node) => recordAwait(node, node.kind === 'await using'),
  }).visit(program);
  return offsets;
}
