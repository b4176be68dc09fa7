/** A name, hashed once. */
export interface HashKey {
  readonly low: number;
  readonly high: number;
}

// The two halves of the hash are mixed with different constants, so that they collide independently.
// Every stored `check` line depends on this file.
function mixLow(hash: number, word: number): number {
  const mixed = Math.imul(hash ^ word, 0x85eb_ca6b);
  const remixed = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2_ae35);
  return remixed ^ (remixed >>> 16);
}

function mixHigh(hash: number, word: number): number {
  const mixed = Math.imul((hash + word) | 0, 0x9e37_79b1);
  const remixed = Math.imul(mixed ^ (mixed >>> 16), 0x27d4_eb2f);
  return remixed ^ (remixed >>> 14);
}

export function hashKey(text: string): HashKey {
  let low = 0x1234_5679;
  let high = 0x6a09_e667;
  for (let index = 0; index < text.length; index++) {
    low = mixLow(low, text.charCodeAt(index));
    high = mixHigh(high, text.charCodeAt(index));
  }
  return { low, high };
}

const formatHex = (word: number): string => (word >>> 0).toString(16).padStart(8, '0');

/**
 * A 64-bit hash of a set of (owner, key, value) entries. It is a sum, so the order in which they are
 * stored or visited cannot matter.
 */
export class Digest {
  /** The id of the object that owns the next entries. */
  owner = 0;
  #low = 0;
  #high = 0;
  readonly #number = new Float64Array(1);
  readonly #words = new Int32Array(this.#number.buffer);

  /** A zero adds nothing, so a new field that is never used leaves every hash as it was. */
  add(key: HashKey, value: number): void {
    this.#number[0] = value;
    if (value !== 0) this.addWords(key, this.#words[0], this.#words[1]);
  }

  addWords(key: HashKey, first: number, second: number): void {
    this.#low = (this.#low + mixLow(mixLow(mixLow(key.low, this.owner), first), second)) | 0;
    this.#high = (this.#high + mixHigh(mixHigh(mixHigh(key.high, this.owner), second), first)) | 0;
  }

  toString(): string {
    return formatHex(this.#high) + formatHex(this.#low);
  }
}
