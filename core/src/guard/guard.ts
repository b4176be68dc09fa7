import { GameError } from '../state/index.ts';
import { installInterceptors, type GuardState } from './interceptors.ts';

interface Guard extends GuardState {
  /** The first violation. Stored so that a `catch` in the game or in a package cannot suppress it. */
  violation: GameError | undefined;
  /** Whether `enterModule` enabled the guard. */
  isInModule: boolean;
}

// The interceptors are global, so their state is too: a bundled game may contain a second copy of this module.
const KEY = Symbol.for('retick.guard');
const realm = globalThis as { [KEY]?: Guard };

/**
 * Installs the interceptors, once, and returns their state. They are inert outside `guard`. Call this before loading a
 * game, or an alias such as `const { sin } = Math` keeps the real function.
 */
export function installGuard(): Guard {
  if (realm[KEY]) return realm[KEY];
  const created: Guard = {
    isEnabled: false,
    violation: undefined,
    isInModule: false,
    reject(interceptor, name, advice) {
      const error = createViolationError(interceptor, name, advice);
      created.violation ??= error;
      throw error;
    },
  };
  installInterceptors(created);
  return (realm[KEY] = created);
}

function createViolationError(interceptor: object, name: string, advice: string): GameError {
  const { captureStackTrace } = Error as unknown as { captureStackTrace(holder: object, above: object): void };
  const caller = { stack: '' };
  captureStackTrace(caller, interceptor);
  // The nearest frame with a file: `angles.map(Math.sin)` is called by a built-in, which has none.
  const site = /(?:\(|@|at )([^(\n]+:\d+:\d+)\)?$/m.exec(caller.stack)?.[1];
  const error = new GameError(`${name} is called by game code${site ? ` at ${site}` : ''}. ${advice}`);
  captureStackTrace(error, interceptor);
  return error;
}

/**
 * Runs synchronous game code: creating, stepping or drawing a world, or painting art. Meanwhile, a call to
 * `Math.random`, the clock, a timer or an inexact `Math` function throws a `GameError`. Calls may nest.
 */
export function guard<Result>(callback: () => Result): Result {
  const state = installGuard();
  if (state.isEnabled) return callback();
  state.isEnabled = true;
  try {
    return callback();
  } finally {
    // A violation replaces any later error, which is only its consequence.
    disableGuard(state);
  }
}

/** Runs host code, such as a progress callback or a renderer, with the guard disabled. */
export function runUnguarded<Result>(callback: () => Result): Result {
  const state = installGuard();
  const { isEnabled, violation } = state;
  state.isEnabled = false;
  state.violation = undefined;
  try {
    return callback();
  } finally {
    state.isEnabled = isEnabled;
    state.violation = violation;
  }
}

/** Starts guarding a module's top-level code. The bundler's plugin writes the calls to this and to `leaveModule`. */
export function enterModule(): void {
  const state = installGuard();
  if (state.isEnabled) return;
  state.isEnabled = state.isInModule = true;
  // A module that throws never reaches `leaveModule`.
  queueMicrotask(() => {
    state.isEnabled = state.isInModule = false;
    state.violation = undefined;
  });
}

/** Stops guarding a module's top-level code. */
export function leaveModule(): void {
  const state = installGuard();
  if (state.isInModule) disableGuard(state);
}

/** Throws the stored violation, if there is one. */
function disableGuard(state: Guard): void {
  const { violation } = state;
  state.isEnabled = state.isInModule = false;
  state.violation = undefined;
  if (violation) throw violation;
}
