import type { Simulation, Snapshot } from '../game/index.ts';
import { compressSnapshot, decompressSnapshot } from './snapshot-compression.ts';

const INITIAL_INTERVAL = 120;
const MAX_KEYFRAME_BYTES = 56 * 1024 * 1024;

/**
 * Snapshots at a fixed tick interval. Over `MAX_KEYFRAME_BYTES`, every second one is dropped and the interval doubles.
 */
export class Keyframes {
  /** `words` is compressed, typically by a factor of two or three. */
  #snapshots: Snapshot[] = [];
  #interval = INITIAL_INTERVAL;

  bytes = 0;

  /** Stores a snapshot if `world.tick` is the next keyframe tick. Every earlier keyframe must have been captured. */
  captureIfScheduled(world: Simulation): void {
    if (world.tick !== this.#snapshots.length * this.#interval) return;
    const snapshot = world.snapshot();
    snapshot.words = compressSnapshot(snapshot.words);
    this.#snapshots.push(snapshot);
    this.bytes += snapshot.words.byteLength;
    if (this.bytes <= MAX_KEYFRAME_BYTES || this.#snapshots.length < 3) return;
    this.#interval *= 2;
    this.#retainSnapshots((_, index) => index % 2 === 0);
  }

  /** Returns the last keyframe at or before `tick`, decompressed. */
  findAtOrBefore(tick: number): Snapshot {
    const snapshot = this.#snapshots[Math.min(Math.floor(tick / this.#interval), this.#snapshots.length - 1)];
    return { ...snapshot, words: decompressSnapshot(snapshot.words) };
  }

  dropAfter(tick: number): void {
    this.#retainSnapshots((snapshot) => snapshot.tick <= tick);
  }

  #retainSnapshots(predicate: (snapshot: Snapshot, index: number) => boolean): void {
    this.#snapshots = this.#snapshots.filter(predicate);
    this.bytes = this.#snapshots.reduce((sum, snapshot) => sum + snapshot.words.byteLength, 0);
  }
}
