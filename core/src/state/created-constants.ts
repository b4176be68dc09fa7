export const MAX_CONSTANTS = 100_000;

let pendingConstants: object[] = [];

/**
 * Registers a new constant for the next `defineGame` call. A snapshot from another process then restores to this same
 * object, and not to an equal copy.
 */
export function registerConstant<Value extends object>(value: Value): Value {
  // Constants that hooks create are followed by no defineGame, and would accumulate.
  if (pendingConstants.length === MAX_CONSTANTS) pendingConstants.splice(0, MAX_CONSTANTS / 2);
  pendingConstants.push(value);
  return value;
}

/** The constants registered since the last call, newest first. */
export function takeCreatedConstants(): object[] {
  const constants = pendingConstants.reverse();
  pendingConstants = [];
  return constants;
}
