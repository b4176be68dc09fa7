import { REPLACEMENTS } from '../math/index.ts';

/** The state that an interceptor checks before it forwards a call. */
export interface GuardState {
  isEnabled: boolean;
  reject(interceptor: object, name: string, advice: string): never;
}

type Callable = (...args: unknown[]) => unknown;
type Holder = Record<string, unknown>;

const RANDOM = `It differs on every run. Use ${REPLACEMENTS.random}, which the log's seed decides.`;
const CLOCK = 'The clock differs on every run. Use world.tick, which counts 120 a second.';
const TIMER = 'Its callback would run outside the ticks. Use a timer() field.';

/** Functions by their path from the global object. Each host has only some of them. */
const FORBIDDEN_FUNCTIONS: Readonly<Record<string, string>> = {
  ...Object.fromEntries(
    Object.entries(REPLACEMENTS).map(([name, replacement]) => [
      `Math.${name}`,
      `Its result differs between engines. Use ${replacement}, with the functions from "retick".`,
    ]),
  ),
  'Math.random': RANDOM,
  'crypto.getRandomValues': RANDOM,
  'crypto.randomUUID': RANDOM,
  'Date.now': CLOCK,
  'performance.now': CLOCK,
  'process.hrtime': CLOCK,
  'process.hrtime.bigint': CLOCK,
  'process.uptime': CLOCK,
  'Temporal.Now.instant': CLOCK,
  'Temporal.Now.plainDateISO': CLOCK,
  'Temporal.Now.plainDateTimeISO': CLOCK,
  'Temporal.Now.plainTimeISO': CLOCK,
  'Temporal.Now.timeZoneId': CLOCK,
  'Temporal.Now.zonedDateTimeISO': CLOCK,
  requestAnimationFrame: TIMER,
  requestIdleCallback: TIMER,
  setImmediate: TIMER,
  setInterval: TIMER,
  setTimeout: TIMER,
};

/** Permanently wraps each forbidden function. Swapping them per call would slow every tick and miss aliases. */
export function installInterceptors(state: GuardState): void {
  interceptDateConstructor(state);
  for (const [path, advice] of Object.entries(FORBIDDEN_FUNCTIONS)) {
    const names = path.split('.');
    const name = names.pop()!;
    const holder = names.reduce<Holder | undefined>((outer, key) => outer?.[key] as Holder, globalThis as Holder);
    if (typeof holder?.[name] === 'function')
      holder[name] = createInterceptor(state, holder[name] as Callable, path, advice);
  }
}

function createInterceptor(state: GuardState, original: Callable, path: string, advice: string): Callable {
  const { interceptor } = {
    interceptor(this: unknown, ...args: unknown[]): unknown {
      if (state.isEnabled) state.reject(interceptor, path, advice);
      return Reflect.apply(original, this, args);
    },
  };
  // Copies `name`, `length` and symbols such as the `promisify.custom` of `setTimeout`.
  return Object.defineProperties(interceptor, Object.getOwnPropertyDescriptors(original));
}

/** Intercepts `Date()` and `new Date()`. `new Date(0)` does not read the clock, so it is allowed. */
function interceptDateConstructor(state: GuardState): void {
  const RealDate = Date;
  function interceptor(...args: unknown[]): unknown {
    const isNew = new.target !== undefined;
    if (state.isEnabled && !(isNew && args.length > 0))
      state.reject(interceptor, isNew ? 'new Date()' : 'Date()', CLOCK);
    return isNew ? Reflect.construct(RealDate, args, new.target === interceptor ? RealDate : new.target) : RealDate();
  }
  Object.defineProperties(interceptor, Object.getOwnPropertyDescriptors(RealDate));
  RealDate.prototype.constructor = interceptor;
  globalThis.Date = interceptor as unknown as DateConstructor;
}
