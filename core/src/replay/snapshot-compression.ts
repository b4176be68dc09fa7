const HASH_BITS = 10;

/** Predicts each word from an earlier one. Table rows are similar, so `distance` tends to the row stride. */
class Predictor {
  /** The back-reference distance, in words. */
  distance = 1;
  readonly #lastIndexByHash = new Int32Array(1 << HASH_BITS);

  /** Called for each mispredicted word. If its value occurred before, predictions continue from that occurrence. */
  update(words: Int32Array, index: number): void {
    const slot = Math.imul(words[index], 0x9e3779b1) >>> (32 - HASH_BITS);
    const lastIndex = this.#lastIndexByHash[slot];
    if (words[index] !== 0 && lastIndex > 0 && words[lastIndex] === words[index]) this.distance = index - lastIndex;
    this.#lastIndexByHash[slot] = index;
  }
}

/** Output format: the word count, a bitmap of the mispredicted words, and then those words. */
export function compressSnapshot(words: Int32Array): Int32Array {
  const predictor = new Predictor();
  let end = 1 + Math.ceil(words.length / 32);
  const compressed = new Int32Array(end + words.length);
  compressed[0] = words.length;
  for (let index = 0; index < words.length; index++) {
    if (index > 0 && words[index] === words[index - predictor.distance]) continue;
    compressed[1 + (index >> 5)] |= 1 << (index & 31);
    compressed[end++] = words[index];
    predictor.update(words, index);
  }
  return compressed.slice(0, end);
}

export function decompressSnapshot(compressed: Int32Array): Int32Array {
  const predictor = new Predictor();
  const words = new Int32Array(compressed[0]);
  for (let index = 0, literalIndex = 1 + Math.ceil(words.length / 32); index < words.length; index++) {
    const isLiteral = (compressed[1 + (index >> 5)] & (1 << (index & 31))) !== 0;
    words[index] = isLiteral ? compressed[literalIndex++] : words[index - predictor.distance];
    if (isLiteral) predictor.update(words, index);
  }
  return words;
}
