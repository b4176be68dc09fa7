import type { Path } from './path.ts';
import type { ReplayScrubber } from './replay-scrubber.ts';

function havePathsDiverged({ prescanResults: a }: ReplayScrubber, { prescanResults: b }: ReplayScrubber): boolean {
  return !a.path.isPrefixOfPath(b.path) && !b.path.isPrefixOfPath(a.path);
}

/** The camera target's path before the latest edit, branch or tuning that changed it. */
export class Ghost {
  path: Path | undefined;
  /** In live play, the path that replaced `path`, up to the takeover. */
  livePath: Path | undefined;
  /** Whether `path` precedes the current series of slider changes, which must not replace it. */
  #isFromTuning = false;

  show(path: Path | undefined): void {
    this.path = path;
    this.#isFromTuning = false;
  }

  clear(): void {
    this.show(undefined);
  }

  /** Call with the log's path before a slider changes it. */
  recordTuning(path: Path): void {
    if (!this.#isFromTuning) this.path = path.copy();
    this.#isFromTuning = true;
  }

  clearTuning(): void {
    if (this.#isFromTuning) this.clear();
  }

  /** Call when live play resumes at `tick` of `path`. With `isBranch`, later ticks are discarded. */
  recordTakeOver(path: Path, tick: number, isBranch: boolean): void {
    this.show(isBranch ? path.copy() : this.path);
    this.livePath = path.copy(tick);
    if (this.path?.isPrefixOfPath(this.livePath)) this.clear();
  }

  /** True if there is a ghost, and either the reload leaves the path unchanged or `previous` threw part of the way. */
  async survivesReload(previous: ReplayScrubber, next: ReplayScrubber): Promise<boolean> {
    if (!this.path) return false;
    if (previous.prescanResults.error) return true;
    if (!havePathsDiverged(previous, next)) await Promise.all([previous.waitForPrescan(), next.waitForPrescan()]);
    return !havePathsDiverged(previous, next);
  }
}
