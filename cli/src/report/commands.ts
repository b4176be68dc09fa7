import { quoteShellWord } from '../io/quote-shell-word.ts';
import { isRepairable, isUpdatable, type LogResult } from './result.ts';

export interface NextStep {
  readonly purpose: string;
  readonly command: string;
}

const quotePath = (path: string): string => quoteShellWord(path.startsWith('-') ? `./${path}` : path);

const formatGameOption = (game: string | undefined): string => (game === undefined ? '' : ` --game ${quotePath(game)}`);

const formatLogArguments = (file: string, game: string | undefined): string => quotePath(file) + formatGameOption(game);

/** The command that finds where a log's run diverges from that of the last commit. */
export function formatDiffCommand(file: string, game?: string): string {
  return `npx retick diff ${formatLogArguments(file, game)} --against HEAD`;
}

/** The command that rewrites the input of `files` to follow their routes in the last commit on which they pass. */
export function formatRepairCommand(files: readonly string[], game?: string): string {
  return `npx retick repair ${files.map(quotePath).join(' ')}${formatGameOption(game)}`;
}

/** Suggested commands for a failed log, relative to the test run's working directory. See `isGameCommitted`. */
export function listNextSteps({ file, problems }: LogResult, game?: string, isCommitted = false): NextStep[] {
  const logArguments = formatLogArguments(file, game);
  const hasProblem = (kind: string): boolean => problems.some((problem) => problem.kind === kind);
  const steps = [
    ['Watch it', `npx retick play --replay ${logArguments}`, !hasProblem('input')],
    ['Find the exact tick', formatDiffCommand(file, game), isCommitted && hasProblem('check')],
    ['Check every tick', `npx retick verify ${logArguments}`, hasProblem('hidden-state')],
    ['Repair its input', formatRepairCommand([file], game), isCommitted && isRepairable(problems)],
    ['Accept it', `npx retick test ${logArguments} --update`, problems.every(isUpdatable)],
  ] as const;
  return steps.flatMap(([purpose, command, applies]) => (applies ? { purpose, command } : []));
}
