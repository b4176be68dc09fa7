import { formatCondition } from '#core/replay';
import { solve as solveLog } from '#core/search';
import { formatCount, describeError, GameCodeError, Progress } from '../io/index.ts';
import { validateOutputPath, createOutputWriter } from '../search/output.ts';
import { extendText, countInputLines } from '../search/log-text.ts';
import { readUntil, type SearchFlags, createSearchOptions } from '../search/options.ts';
import { openStart, runSearch, type StartFlags, validateStartLog } from '../search/start.ts';

export interface SolveFlags extends SearchFlags, StartFlags {
  readonly until: string;
  readonly map?: string;
}

/** `retick solve`: extends a log until a condition is true. */
export async function runSolveCommand(path: string | undefined, flags: SolveFlags): Promise<number> {
  const opened = await openStart(path, flags);
  const { game, log, text } = opened;
  const until = readUntil(flags.until, game);
  const writeOutput = await createOutputWriter(opened, flags.out);
  validateOutputPath(flags.map, 'file');
  if (!(await validateStartLog(opened))) return 1;

  using progress = new Progress();
  const options = { ...createSearchOptions(flags, progress), until };
  const { log: solved, ticks, reach, thrown } = await runSearch(() => solveLog(game, log, options));
  progress.clear();
  if (thrown) {
    console.error('The game threw an error during the search. `retick explore` writes a log that reproduces it.');
    console.error(describeError(new GameCodeError(thrown.error)).message);
  }
  if (solved) {
    const added = `${formatCount(solved.ticks - log.ticks, 'more tick')}, in ${formatCount(countInputLines(solved) - countInputLines(log), 'line')}`;
    await writeOutput(extendText(text, log, solved), `${formatCondition(until)} after ${added}.`);
  } else {
    console.error(`Found no way to ${formatCondition(until)} in ${formatCount(ticks, 'simulated tick')}.`);
    const hint = flags.map === undefined ? ' --map FILE draws the positions that the search reached.' : '';
    console.error(`There may still be one: try a larger budget, another --seed, or a log that starts nearer.${hint}`);
    console.error(
      'If the solution depends on state other than position, such as a key count or a phase, list its probes under `progress` in defineGame.',
    );
  }
  if (flags.map !== undefined) await (await import('../search/map.ts')).writeMap(flags.map, game, log, reach);
  return solved ? 0 : 1;
}
