import { Command, CommanderError } from 'commander';
import { describeError } from '../io/errors.ts';
import { beginLoading } from '../io/interrupt.ts';
import { parseCount, parseSeconds } from '../io/options.ts';
import { watchOutput } from '../io/output.ts';
import { readOwnPackage } from '../project/own-package.ts';

/** `test` and `repair` load games only in their workers. */
const COMMANDS_WITHOUT_GAME = ['init', 'level', 'test', 'repair'];

/** A command's module is loaded only when it runs, so that `replay` never waits for Vite or the canvas. */
function createAction<Argument, Options>(
  name: string,
  load: () => Promise<(argument: Argument, options: Options) => Promise<number>>,
): (argument: Argument, options: Options) => Promise<void> {
  return async (argument, options) => {
    using _loading = COMMANDS_WITHOUT_GAME.includes(name) ? undefined : beginLoading();
    process.exitCode = await (await load())(argument, options);
  };
}

const GAME = [
  '--game <path>',
  "the game's module or directory (default: the nearest package.json's, else a sample)",
] as const;
const START = ['[log]', 'a .replay file to start from (default: the beginning of a level)'] as const;
const LEVEL = ['--level <name>', "the level to start in, with no log (default: the game's first)"] as const;
const BUDGET = ['--budget <seconds>', 'the time limit (default: 60)', parseSeconds] as const;
const TICKS = ['--ticks <n>', 'a budget in simulated ticks, reproducible on any machine', parseCount] as const;
const SEED = ['--seed <n>', "the search's random seed (default: 0)", parseCount] as const;
const MAP = ['--map <file>', 'draw the positions that the search reached, as a PNG'] as const;
const GAME_ARGUMENT = ['[game]', "the game's module or directory, or a sample's id"] as const;

export const program = new Command('retick')
  .description('Plays, replays and tests deterministic 2D games.')
  .version(readOwnPackage().manifest.version)
  .showHelpAfterError('Add --help for the options.')
  .exitOverride();

program
  .command('init')
  .description('create a game project')
  .argument('<dir>', 'the directory to create it in')
  .action(createAction('init', async () => (await import('./init.ts')).runInitCommand));

program
  .command('play')
  .description('serve a game on 127.0.0.1')
  .argument(...GAME_ARGUMENT)
  .option(...GAME)
  .option('--port <n>', 'the port to listen on', parseCount)
  .option('--no-open', 'do not open a browser')
  .option('--replay <log>', 'watch a log')
  .action(createAction('play', async () => (await import('./play.ts')).runPlayCommand));

program
  .command('build')
  .description('write a game as a static site')
  .argument(...GAME_ARGUMENT)
  .option(...GAME)
  .option('--out <dir>', 'where to write it', 'dist')
  .action(createAction('build', async () => (await import('./build.ts')).runBuildCommand));

program
  .command('replay')
  .description('run a log, testing its check and expect lines')
  .argument('<log>', 'a .replay file')
  .option(...GAME)
  .option('--json', 'print the result as JSON')
  .option('--trace <probes>', 'print these probes at each tick as JSON Lines, such as player.x,player.y')
  .option('--profile', 'rank the time by component, hook and physics phase, and list the slowest ticks')
  .option('--cpu-prof <file>', "write a V8 CPU profile that names the game's source files")
  .option('--frames <dir>', 'write PNG frames here')
  .option('--gif <file>', 'write an animation')
  .option('--at <ticks>', 'the ticks to draw, such as 0,60,end')
  .option('--every <n>', 'draw every nth tick (default: 2, or 4 for a GIF)', parseCount)
  .option('--size <size>', 'the size of a frame (default: 960x540)')
  .option('--debug', 'draw colliders, triggers and contacts too')
  .action(createAction('replay', async () => (await import('./replay.ts')).runReplayCommand));

program
  .command('test')
  .description('run every log found, and compare its golden frames')
  .argument('[paths...]', 'logs, or directories to search')
  .option(...GAME)
  .option('--update', 'rewrite the goldens and hashes that differ')
  .option('--watch', 'rerun when a file changes, failures first')
  .option('--coverage', 'list the lines that no log runs, and write coverage/lcov.info')
  .option('--shard <i/n>', 'run one part of the logs, such as 1/4')
  .option('--report <dir>', 'where to write the HTML report of failures (default: retick-report)')
  .option('--junit <file>', 'write JUnit XML')
  .option('--json', 'print the result as JSON')
  .option('--tolerance <n>', 'let each colour channel differ by this much (default: 0)', parseCount)
  .option('--max-pixels <n>', 'let this many pixels of a frame differ (default: 0)', parseCount)
  .option('--timeout <seconds>', 'how long one tick or frame may take (default: 30)', parseSeconds)
  .option('--memory <megabytes>', 'how much memory a worker may use (default: 2048)', parseCount)
  .option('--jobs <n>', 'the maximum number of workers (default: one for each core)', parseCount)
  .action(createAction('test', async () => (await import('./test.ts')).runTestCommand));

program
  .command('repair')
  .description('retime the input of failing logs, so that they follow their old routes')
  .argument('[paths...]', 'logs, or directories to search')
  .option(...GAME)
  .option('--against <ref-or-path>', 'a version on which the logs pass (default: the newest such commit)')
  .option('--ticks <n>', "each log's budget in simulated ticks (default: 10 million, or 500 replays)", parseCount)
  .option('--report <dir>', 'where to write the HTML report (default: retick-report)')
  .option('--json', 'print the result as JSON')
  .option('--timeout <seconds>', 'how long a worker may make no progress (default: 30)', parseSeconds)
  .option('--memory <megabytes>', 'how much memory a worker may use (default: 2048)', parseCount)
  .option('--jobs <n>', 'the maximum number of workers (default: one for each core)', parseCount)
  .action(createAction('repair', async () => (await import('./repair.ts')).runRepairCommand));

program
  .command('verify')
  .description('prove that a run is deterministic, or name what is not')
  .argument('<log>', 'a .replay file')
  .option(...GAME)
  .option('--engines', 'run it on other JavaScript engines too')
  .action(createAction('verify', async () => (await import('./verify.ts')).runVerifyCommand));

program
  .command('diff')
  .description('find the first tick and fields at which two versions of a game differ')
  .argument('<log>', 'a .replay file')
  .option(...GAME)
  .requiredOption('--against <ref-or-path>', 'a git revision, or the path of the other version')
  .action(createAction('diff', async () => (await import('./diff.ts')).runDiffCommand));

program
  .command('solve')
  .description('extend a log until a condition is true')
  .argument(...START)
  .option(...GAME)
  .option(...LEVEL)
  .requiredOption('--until <condition>', 'such as "score.won = true"')
  .option(...BUDGET)
  .option(...TICKS)
  .option(...SEED)
  .option('--out <file>', 'where to write the longer log (default: stdout)')
  .option(...MAP)
  .action(createAction('solve', async () => (await import('./solve.ts')).runSolveCommand));

program
  .command('explore')
  .description('play at random in search of errors and broken invariants')
  .argument(...START)
  .option(...GAME)
  .option(...LEVEL)
  .option(...BUDGET)
  .option(...TICKS)
  .option(...SEED)
  .option('--out <dir>', 'where to write the logs that fail (default: failures)')
  .option(...MAP)
  .action(createAction('explore', async () => (await import('./explore.ts')).runExploreCommand));

program
  .command('shrink')
  .description('shorten a log that fails, or that satisfies a condition')
  .argument('<log>', 'a .replay file')
  .option(...GAME)
  .option('--until <condition>', 'such as "score.deaths > 0"')
  .option(...BUDGET)
  .option(...TICKS)
  .option('--out <file>', 'where to write the shorter log (default: stdout)')
  .action(createAction('shrink', async () => (await import('./shrink.ts')).runShrinkCommand));

program
  .command('level')
  .description('describe a level file')
  .argument('<file>', 'a Tiled, LDtk, PNG or text level')
  .option('--json', 'print the description as JSON')
  .option('--png <file>', 'draw its tile layers')
  .option('--level <name>', 'which level of an LDtk project to draw (default: the first)')
  .action(createAction('level', async () => (await import('./level.ts')).runLevelCommand));

/** Runs the command in `process.argv`, and sets the exit status. */
export async function runProgram(): Promise<void> {
  // The game's stack frames can be below many engine frames.
  Error.stackTraceLimit = 64;
  watchOutput();
  // For example, an async hook that rejects.
  process.on('uncaughtException', (error) => process.exit(reportError(error)));
  await program.parseAsync().catch((error: unknown) => (process.exitCode = reportError(error)));
}

function reportError(error: unknown): number {
  // Commander has printed its own message, or the help.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const { message, status } = describeError(error);
  console.error(message);
  return status;
}
