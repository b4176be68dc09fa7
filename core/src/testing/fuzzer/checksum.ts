import { mix32 } from '../../math/index.ts';

const floatBuffer = new Float64Array(1);
const floatWords = new Int32Array(floatBuffer.buffer);

export type Foldable = number | boolean | undefined;

/** Mixes `values` into a 32-bit `checksum`. The result depends on their order and on every bit but the sign of zero. */
export function foldValues(checksum: number, ...values: Foldable[]): number {
  for (const value of values) {
    floatBuffer[0] = Number(value ?? -1) + 0;
    checksum = mix32(mix32(checksum, floatWords[0]), floatWords[1]);
  }
  return checksum | 0;
}

export function hashText(text: string): number {
  return foldValues(0, ...Array.from(text, (character) => character.charCodeAt(0)));
}
