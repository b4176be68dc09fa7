import type { Simulation } from '../../game/index.ts';
import { hashText, mix32 } from '../../math/index.ts';
import type { Condition } from '../../replay/index.ts';
import type { StateValue } from '../../world/index.ts';

const MAX_PROGRESS_HASHES = 100_000;
/** The quantisation step for position probes, in pixels. */
const POSITION_STEP = 64;

const isPosition = (probe: string): boolean => /\.[xy]$/.test(probe);

/** Floats are rounded, or no two states would have the same progress hash. */
function hashValue(hash: number, value: StateValue): number {
  if (typeof value === 'boolean' || Number.isInteger(value)) return mix32(hash, Number(value));
  return hashText(typeof value === 'number' ? value.toPrecision(2) : String(value), hash);
}

/** A hash of some probes' values. */
export function hashProgress(world: Simulation, probes: readonly string[]): number {
  let hash = 0;
  for (const probe of probes) {
    const value = world.probe(probe);
    hash = hashValue(hash, isPosition(probe) ? Math.floor(Number(value) / POSITION_STEP) : value);
  }
  return hash;
}

/** The distance from a numeric condition's target value. It is 0 for any other condition. */
export function computeGoalDistance({ probe, operator, value }: Condition, world: Simulation): number {
  if (typeof value !== 'number' || operator === '!=') return 0;
  const actual = world.probe(probe);
  return typeof actual === 'number' ? Math.abs(value - actual) / (isPosition(probe) ? POSITION_STEP : 1) : 0;
}

/** The number of changes before each progress hash was first reached. A greater depth counts as more progress. */
export class ProgressDepths {
  readonly #depthsByHash = new Map<number, number>();
  #depth = -1;

  /** Call this with each progress hash along a path, starting from a known one. Returns its depth. */
  recordProgress(progressHash: number): number {
    const known = this.#depthsByHash.get(progressHash);
    if (known !== undefined) return (this.#depth = known);
    if (this.#depthsByHash.size >= MAX_PROGRESS_HASHES) this.#depthsByHash.clear();
    this.#depthsByHash.set(progressHash, ++this.#depth);
    return this.#depth;
  }
}
