import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { runUnguarded } from '#core/guard';
import { formatLog } from '#core/replay';
import { explore as exploreLog, type FailingLog, MAX_FAILURES } from '#core/search';
import { formatCount, describeError, GameCodeError, print, Progress, readInput } from '../io/index.ts';
import { validateOutputPath, createLogWriter } from '../search/output.ts';
import { type SearchFlags, createSearchOptions } from '../search/options.ts';
import { openStart, runSearch, type StartFlags, validateStartLog } from '../search/start.ts';

export interface ExploreFlags extends SearchFlags, StartFlags {
  readonly map?: string;
}

const MAX_NAME_WORDS = 8;

/** `retick explore`: searches for failures, and writes each as a minimised log. */
export async function runExploreCommand(path: string | undefined, flags: ExploreFlags): Promise<number> {
  const { out = 'failures', map } = flags;
  const opened = await openStart(path, flags);
  validateOutputPath(out, 'directory');
  validateOutputPath(map, 'file');
  const writeLog = await createLogWriter(opened, out);
  if (!(await validateStartLog(opened))) return 1;

  using progress = new Progress();
  const saveFailure = ({ log, message, thrown }: FailingLog): void => {
    const text = `# ${message.split(/[\r\n]/)[0].slice(0, 500)}\n${formatLog(log)}`;
    const file = findUnusedLogPath(out, message, text);
    progress.clear();
    writeLog(file, text);
    const detail = thrown ? describeError(new GameCodeError(thrown.error, log.ticks)).message : message;
    console.log(`${file} fails after ${formatCount(log.ticks, 'tick')}\n${detail.replace(/^/gm, '  ')}`);
  };
  const options = {
    ...createSearchOptions(flags, progress),
    onFailure: (failure: FailingLog) => runUnguarded(() => saveFailure(failure)),
  };
  const { failures, ticks, reach } = await runSearch(
    () => exploreLog(opened.game, opened.log, options),
    'Any logs named above are kept.',
  );
  progress.clear();
  const summary = failures.length === 0 ? 'no failure' : formatCount(failures.length, 'distinct failure');
  const limitNotice = failures.length === MAX_FAILURES ? ' That is the maximum for one run.' : '';
  await print(`Found ${summary} in ${formatCount(ticks, 'simulated tick')}.${limitNotice}\n`);
  if (map !== undefined) await (await import('../search/map.ts')).writeMap(map, opened.game, opened.log, reach);
  return failures.length > 0 ? 1 : 0;
}

/** Derives a file name from `message`. An existing log with different text is never overwritten. */
function findUnusedLogPath(directory: string, message: string, text: string): string {
  const words = message
    .replace(/^At tick \d+/, '')
    .toLowerCase()
    .match(/\p{L}{1,16}/gu);
  const stem = words?.slice(0, MAX_NAME_WORDS).join('-').slice(0, 60) ?? 'error';
  for (let suffix = 1; ; suffix++) {
    const file = join(directory, `${stem}${suffix > 1 ? `-${suffix}` : ''}.replay`);
    if (!existsSync(file) || Buffer.from(text).equals(readInput(file))) return file;
  }
}
