import { type Game, type Log, type Mark, Player, type Snapshot } from '#core';
import { AssertionResults, type PlayerOptions } from '#core/replay';
import { runGameCode } from '../project/index.ts';
import type { Problem } from '../report/result.ts';
import { heartbeatState, sendHeartbeat, TICK } from './heartbeat.ts';
import { InvariantMonitor } from './invariants.ts';

/** The result of a log's first run. */
export interface PlaybackResult {
  readonly player: Player;
  /** The hash at each tick that has a mark, and at evenly spaced ticks from the first to the last. */
  readonly hashes: ReadonlyMap<number, string>;
  readonly midpointSnapshot: Snapshot;
  readonly assertions: AssertionResults;
  /** Violated invariants and failed `expect` lines. An update never accepts them. */
  readonly violations: readonly Problem[];
}

/** Sampling detects most transient divergences, and costs far less than hashing every tick. */
const HASH_SAMPLE_COUNT = 32;

const HEARTBEAT_TICK_SOURCE = {
  get tick(): number {
    return heartbeatState[TICK];
  },
};

/** Runs game code under the guard. An error that it throws is attributed to the tick of the last heartbeat. */
export function runGuarded<Result>(callback: () => Result): Result {
  return runGameCode(callback, HEARTBEAT_TICK_SOURCE);
}

export function startPlayer(game: Game, log: Log, options?: PlayerOptions): Player {
  sendHeartbeat(0);
  return new Player(game, log, options);
}

export function stepTo(player: Player, endTick: number): void {
  for (let tick = player.world.tick + 1; tick <= endTick; tick++) {
    sendHeartbeat(tick);
    player.step();
  }
}

export function filterMarks<Kind extends Mark['kind']>(log: Log, kind: Kind): Extract<Mark, { kind: Kind }>[] {
  return log.entries.filter((entry): entry is Extract<Mark, { kind: Kind }> => entry.kind === kind);
}

export function playLog(game: Game, log: Log): PlaybackResult {
  const player = startPlayer(game, log);
  const { world } = player;
  const sampleTicks = Array.from({ length: HASH_SAMPLE_COUNT + 1 }, (_, index) =>
    Math.floor((log.ticks * index) / HASH_SAMPLE_COUNT),
  );
  const hashes = new Map<number, string>();
  const assertions = new AssertionResults();
  const invariants = new InvariantMonitor(world, log);
  invariants.checkInvariants();
  let midpointSnapshot: Snapshot | undefined;
  for (const tick of [...new Set([...sampleTicks, ...player.compiledLog.marks.keys()])].sort((a, b) => a - b)) {
    while (invariants.isActive && world.tick < tick) {
      stepTo(player, world.tick + 1);
      invariants.checkInvariants();
    }
    stepTo(player, tick);
    hashes.set(tick, world.hash());
    if (tick === Math.floor(log.ticks / 2)) midpointSnapshot = world.snapshot();
    assertions.recordTick(player);
  }
  const failedExpects = assertions.failures.flatMap(({ mark: { kind, tick }, message }) =>
    kind === 'expect' ? { kind, tick, message } : [],
  );
  const violations = [...invariants.problems, ...failedExpects];
  return { player, hashes, midpointSnapshot: midpointSnapshot!, assertions, violations };
}

export function listFailedChecks({ assertions }: PlaybackResult): Extract<Mark, { kind: 'check' }>[] {
  return assertions.failures.flatMap(({ mark }) => (mark.kind === 'check' ? mark : []));
}

/** Reports all failed `check` lines as at most one problem, since they share one divergence. */
export function listCheckProblems(playback: PlaybackResult): Problem[] {
  const failedChecks = listFailedChecks(playback);
  if (failedChecks.length === 0) return [];
  const { log } = playback.player;
  const { lastMatchingTick } = playback.assertions;
  const [{ tick, line, hash }] = failedChecks;
  const mismatch = `the first check that differs is at tick ${tick}: the hash is ${playback.hashes.get(tick)}, not ${hash}.`;
  const lastMatch =
    lastMatchingTick === undefined
      ? 'No check comes before it.'
      : `The last that agreed is at tick ${lastMatchingTick}.`;
  const total =
    failedChecks.length > 1 ? ` ${failedChecks.length} of ${filterMarks(log, 'check').length} checks differ.` : '';
  return [{ kind: 'check', tick, message: `${log.file}:${line}: ${mismatch}\n${lastMatch}${total}` }];
}
