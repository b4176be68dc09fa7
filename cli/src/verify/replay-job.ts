import type { Log, Snapshot } from '#core';
import type { Divergence } from './compare-hashes.ts';

/** A tick range of a log, with everything needed to replay it. All properties except `snapshot` are JSON-serialisable. */
export interface ReplayJob {
  readonly log: Log;
  /** File contents as Latin-1 strings, by path. */
  readonly gameFiles: Readonly<Record<string, string>>;
  readonly logFiles: Readonly<Record<string, string>>;
  readonly snapshot?: Snapshot;
  readonly endTick: number;
  /** The baseline hashes. If undefined, the result's `divergence` holds the state at `endTick`. */
  readonly hashes?: string;
}

export interface ReplayResult {
  readonly divergence?: Divergence;
  readonly error?: string;
}

/** The value of the global `retickHost`, which a prelude defines before the runner script. */
export interface ReplayHost {
  readonly job: ReplayJob;
  report(json: string): void;
}

/** A JavaScript engine that can run a replay job in a new process. */
export interface Engine {
  readonly name: string;
  run(script: string, job: ReplayJob, timeoutMs: number): Promise<ReplayResult>;
}
