import type { Game, Simulation } from '../../game/index.ts';
import {
  listOutcomeConditions,
  applyDirectives,
  checkCondition,
  type Condition,
  type Entry,
  formatCondition,
  type Log,
  parseCondition,
  Player,
} from '../../replay/index.ts';
import { GameError } from '../../state/index.ts';
import { toLogEntries, type InputSequence, countTicks } from './input-sequence.ts';

/** Parses a search's goal, and validates it against the game. */
export function toCondition(game: Game, input: Condition | string): Condition {
  const condition = typeof input === 'string' ? parseCondition(input) : input;
  checkCondition(game, condition);
  return condition;
}

/** A log with more input. */
export function extendLog(game: Game, log: Log, sequence: InputSequence): Log {
  const entries = [...log.entries, ...toLogEntries(game.actions, sequence, log.ticks)];
  return { ...log, ticks: log.ticks + countTicks(sequence), entries };
}

/** A log with one more `expect` line, at its end. */
export function appendExpectation(log: Log, condition: Condition): Log {
  return { ...log, entries: [...log.entries, { kind: 'expect', tick: log.ticks, condition }] };
}

/** A new world, played to the end of a log. */
export function playToEnd(game: Game, log: Log): Simulation {
  const player = new Player(game, log);
  player.seek(log.ticks);
  // A `set` line at the very end applies to the input appended after it.
  applyDirectives(player.world, player.compiledLog.directives.get(log.ticks) ?? []);
  return player.world;
}

export function createNondeterminismError(event: string): GameError {
  return new GameError(
    `${event} during the search, but not when the same input was played from the start. ` +
      'The game keeps state outside its fields, or is not deterministic: `retick verify` finds where.',
  );
}

/** Plays a log from the start to verify `condition`, and appends the final `expect` and `check` lines. */
export function verifyAndFinishLog(game: Game, log: Log, condition: Condition): Log {
  const player = new Player(game, log);
  const { world } = player;
  const tick = log.ticks;
  const goal = { kind: 'expect', tick, condition } as const;
  player.seek(tick);
  if (player.test(goal)) throw createNondeterminismError(`${formatCondition(condition)} held`);
  const outcomes = listOutcomeConditions(world);
  const existingConditions = player.marks.flatMap((mark) =>
    mark.kind === 'expect' ? formatCondition(mark.condition) : [],
  );
  const byText = new Map([condition, ...outcomes].map((expectation) => [formatCondition(expectation), expectation]));
  const finalEntries = [...byText].flatMap(([text, expectation]): Entry[] =>
    existingConditions.includes(text) ? [] : [{ ...goal, condition: expectation }],
  );
  if (!player.marks.some(({ kind }) => kind === 'check'))
    finalEntries.push({ kind: 'check', tick, hash: world.hash() });
  return { ...log, entries: [...log.entries, ...finalEntries] };
}
