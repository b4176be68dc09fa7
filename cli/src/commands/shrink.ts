import { formatLog, type Log } from '#core/replay';
import { shrink as shrinkLog } from '#core/search';
import { formatCount, Progress } from '../io/index.ts';
import { openLog } from '../project/index.ts';
import { createOutputWriter } from '../search/output.ts';
import { countInputLines } from '../search/log-text.ts';
import { readUntil, type SearchFlags, createSearchOptions } from '../search/options.ts';
import { runSearch } from '../search/start.ts';

export interface ShrinkFlags extends SearchFlags {
  readonly until?: string;
}

const formatLogSize = (log: Log): string =>
  `${formatCount(log.ticks, 'tick')} in ${formatCount(countInputLines(log), 'line')}`;

/** `retick shrink`: shortens a log that fails, or that satisfies a condition. */
export async function runShrinkCommand(path: string, flags: ShrinkFlags): Promise<number> {
  const opened = await openLog(path, flags);
  const until = flags.until === undefined ? undefined : readUntil(flags.until, opened.game);
  const writeOutput = await createOutputWriter(opened, flags.out);

  using progress = new Progress();
  const options = { ...createSearchOptions(flags, progress), until };
  const { log, message, isFinished } = await runSearch(() => shrinkLog(opened.game, opened.log, options));
  progress.clear();
  if (!isFinished) console.error('The budget ran out. A larger one, or shrinking the result again, may cut more.');
  const failure = message === undefined ? '' : `It still fails: ${message}\n`;
  await writeOutput(formatLog(log), `${failure}Cut ${formatLogSize(opened.log)} to ${formatLogSize(log)}.`);
  return 0;
}
