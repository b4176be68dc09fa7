import { isDebuggerEnabled } from '../io/debugger.ts';

/** Indices into `heartbeatState`. */
export const HEARTBEAT_COUNT = 0;
export const TICK = 1;
/** 1 if a debugger may pause this process. The watchdog's thread cannot see the main thread's inspector. */
export const IS_DEBUGGED = 2;

/** The `TICK` value while files or code are loading. */
export const LOADING = -1;
/** The `TICK` value between logs. No timeout applies, since the parent may be blocked on its output. */
export const WAITING = -2;

/** Shared with the watchdog's thread, which can still read it while a game is stuck in a loop. */
export const heartbeatState = Object.assign(new Int32Array(new SharedArrayBuffer(12)), [
  0,
  LOADING,
  Number(isDebuggerEnabled()),
]);

/** Signals progress to the watchdog. `tick` is about to be run or drawn. */
export function sendHeartbeat(tick: number): void {
  heartbeatState[HEARTBEAT_COUNT]++;
  heartbeatState[TICK] = tick;
}
