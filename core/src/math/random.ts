import { getHighWord, getLowWord } from './float.ts';
import { mix32 } from './hash.ts';

/** The number of distinct outputs: 2^32. */
const OUTPUT_RANGE = 0x1_0000_0000;

/**
 * A stream of random numbers, from Chris Doty-Humphrey's sfc32. Its state is four words of the caller's array,
 * so a copy of the array is a snapshot of the stream. Any four words are a valid state. Not cryptographic.
 */
export class Random {
  readonly #words: Int32Array;
  readonly #offset: number;

  /** A stream over `words[offset]` to `words[offset + 3]`, which the constructor does not initialise. */
  constructor(words: Int32Array, offset: number) {
    if (!Number.isInteger(offset) || offset < 0 || offset + 4 > words.length) {
      throw new RangeError(`Random requires 4 words at offset ${offset}, got an array of length ${words.length}.`);
    }
    this.#words = words;
    this.#offset = offset;
  }

  /** Restarts the stream. Each list of keys, such as (seed, chunkX, chunkY), gives an unrelated stream. */
  seed(...keys: number[]): void {
    let a = 0;
    let b = 0;
    let c = keys.length;
    for (const key of keys) {
      if (!Number.isFinite(key)) throw new RangeError(`seed keys must be finite, got ${key}.`);
      // Adding zero turns -0 into 0. Every step is invertible, so a later key never erases an earlier one.
      a = mix32(a, getHighWord(key + 0));
      b = mix32(b, getLowWord(key + 0));
      c = mix32(mix32(c, a), b);
      a = mix32(a, c);
      b = mix32(b, a);
    }
    this.#storeState(a, b, c, 1);
    for (let i = 0; i < 12; i++) this.nextWord();
  }

  /** A number from 0 up to but not including 1, in steps of 2^-32. */
  next(): number {
    return (this.nextWord() >>> 0) / OUTPUT_RANGE;
  }

  /** A number between `low` and `high`. */
  range(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  /** A uniform integer from `low` to `high`, inclusive. The range may contain up to 2^32 integers. */
  int(low: number, high: number): number {
    const first = Math.ceil(low);
    const count = Math.floor(high) - first + 1;
    if (!(count >= 1 && count <= OUTPUT_RANGE)) {
      throw new RangeError(`int(${low}, ${high}) requires a range of 1 to 2^32 integers.`);
    }
    // Rejection sampling: an output past the last full bucket is discarded, which avoids modulo bias.
    const bucketSize = Math.floor(OUTPUT_RANGE / count);
    for (;;) {
      const bucket = Math.floor((this.nextWord() >>> 0) / bucketSize);
      if (bucket < count) return first + bucket;
    }
  }

  /** True with the given probability: never at 0, always at 1. It always consumes one output. */
  chance(probability: number): boolean {
    return this.next() < probability;
  }

  /** One item of a list, each equally likely. */
  pick<T>(list: ArrayLike<T>): T {
    if (list.length === 0) throw new RangeError('pick: list must contain at least one item.');
    return list[this.int(0, list.length - 1)];
  }

  /** @internal The next 32 bits, as a signed integer. */
  nextWord(): number {
    const words = this.#words;
    const offset = this.#offset;
    const b = words[offset + 1];
    const c = words[offset + 2];
    const counter = words[offset + 3];
    const result = (words[offset] + b + counter) | 0;
    this.#storeState(b ^ (b >>> 9), (c + (c << 3)) | 0, (((c << 21) | (c >>> 11)) + result) | 0, (counter + 1) | 0);
    return result;
  }

  #storeState(a: number, b: number, c: number, counter: number): void {
    const words = this.#words;
    const offset = this.#offset;
    words[offset] = a;
    words[offset + 1] = b;
    words[offset + 2] = c;
    words[offset + 3] = counter;
  }
}

/** A stream with its own state, for painters and level generators. Snapshots omit it: do not retain it across ticks. */
export function seededRandom(...keys: number[]): Random {
  const random = new Random(new Int32Array(4), 0);
  random.seed(...keys);
  return random;
}
