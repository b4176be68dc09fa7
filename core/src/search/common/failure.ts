import type { Game, Simulation } from '../../game/index.ts';
import { type Condition, formatCondition, formatValue, isConditionTrue, type Log, Player } from '../../replay/index.ts';
import { InputError } from '../../state/index.ts';

/** What an input sequence must cause. */
export interface Goal {
  /** Called after every tick. */
  isMet(world: Simulation): boolean;
  /** Whether an error that the game threw is the expected one. */
  isError?(error: unknown): boolean;
}

/** Identifies a failure, so that other input that causes it can be recognised. */
export interface FailureSignature extends Goal {
  /** Failures with equal keys are treated as one bug. */
  readonly key: string;
  /** The log's final `expect` condition, which fails now and passes once the bug is fixed. */
  readonly expectation: Condition;
}

const NO_VIOLATION: Condition = { probe: 'world.fault', operator: '=', value: null };

/** Ticks, ids and positions differ between two reproductions of one bug. */
const maskNumbers = (text: string): string => text.replace(/-?\d[\d.]*(?:e[+-]?\d+)?/g, '#');

const createViolationKey = (violation: string): string => violation.replace(/@\d+ is inside/, ' is inside');

/** The message, and where it was thrown. */
function createErrorKey(error: unknown): string {
  const site = error instanceof Error ? /:\d+:\d+(?=\)?$)/m.exec(error.stack ?? '')?.[0] : undefined;
  return `${maskNumbers(String(error))} ${site}`;
}

export function createErrorSignature(error: unknown): FailureSignature {
  const key = createErrorKey(error);
  return {
    key,
    expectation: NO_VIOLATION,
    // Reading `fault` evaluates the invariants, which may throw.
    isMet: (world) => (void world.fault, false),
    isError: (other) => createErrorKey(other) === key,
  };
}

export function createViolationSignature(violation: string): FailureSignature {
  const key = createViolationKey(violation);
  return { key, expectation: NO_VIOLATION, isMet: (world) => createViolationKey(world.fault ?? '') === key };
}

/** A log's failure: the error that it throws, else the first `expect` that fails, else the first violation. */
export function findFailureSignature(game: Game, log: Log): FailureSignature {
  const player = new Player(game, log);
  const start = new Player(game, log).world;
  const { world } = player;
  let expectationFailure: FailureSignature | undefined;
  let violation: string | null = null;
  let hint = 'nothing in it fails, so there is no failure to preserve. Pass an `until` condition instead.';
  try {
    do {
      violation ??= world.fault;
      for (const mark of player.marks) {
        if (expectationFailure || !player.test(mark)) continue;
        if (mark.kind === 'expect') expectationFailure = createExpectationSignature(mark.condition, world, start);
        hint =
          mark.kind === 'expect'
            ? `"expect ${formatCondition(mark.condition)}" fails in the same way with no input at all. Pass an \`until\` condition that describes the failure.`
            : 'only its hashes differ, and any edit would change those. `retick diff` finds where two versions diverge.';
      }
    } while (player.step());
  } catch (error) {
    return createErrorSignature(error);
  }
  if (expectationFailure) return expectationFailure;
  if (violation !== null) return createViolationSignature(violation);
  throw new InputError(hint, log.file);
}

/** An expectation that is false from the start, such as having won, must still fail with the same value. */
function createExpectationSignature(
  expectation: Condition,
  world: Simulation,
  start: Simulation,
): FailureSignature | undefined {
  const key = formatCondition(expectation);
  const value = world.probe(expectation.probe);
  if (expectation.probe === NO_VIOLATION.probe && typeof value === 'string') return createViolationSignature(value);
  if (isConditionTrue(expectation, start))
    return { key, expectation, isMet: (state) => !isConditionTrue(expectation, state) };
  const isMet = (state: Simulation): boolean => formatValue(state.probe(expectation.probe)) === formatValue(value);
  return isMet(start) ? undefined : { key, expectation, isMet };
}
