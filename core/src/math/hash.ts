/**
 * Folds a 32-bit word into a 32-bit hash. Order matters, and changing one argument alone always changes the result.
 * Not cryptographic.
 */
export function mix32(hash: number, word: number): number {
  // The multiplication makes the arguments asymmetric, and the addition removes the fixed point at zero.
  // The remaining steps are MurmurHash3's finaliser.
  let mixed = (Math.imul(hash, 0x9e3779b1) + 0x7f4a7c15) ^ word;
  mixed = Math.imul(mixed ^ (mixed >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

/** A signed 32-bit hash of a string's UTF-16 code units. Each 32-bit seed gives an unrelated hash. */
export function hashText(text: string, seed: number): number {
  let hash = mix32(seed, text.length);
  for (let i = 0; i < text.length; i++) hash = mix32(hash, text.charCodeAt(i));
  return hash;
}
