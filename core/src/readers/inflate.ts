import { InputError } from '../state/index.ts';

/** The streaming decompressor interface that fflate and fzstd have in common. */
export type Inflater = new (onData: (chunk: Uint8Array) => void) => { push(chunk: Uint8Array, final?: boolean): void };

// Small input chunks bound the output that is produced between size checks.
const INPUT_CHUNK_BYTES = 4096;

/** Decompresses exactly `expectedSize` bytes. Throws as soon as the output exceeds that, or if it ends early. */
export function inflate(
  Stream: Inflater,
  compressed: Uint8Array,
  expectedSize: number,
  description: string,
  file: string,
): Uint8Array {
  const bytes = new Uint8Array(expectedSize);
  let outputLength = 0;
  const stream = new Stream((chunk) => {
    if (outputLength + chunk.length > expectedSize)
      throw new InputError(`${description} inflates past its limit of ${expectedSize} bytes`, file);
    bytes.set(chunk, outputLength);
    outputLength += chunk.length;
  });
  try {
    for (let offset = 0; offset < compressed.length; offset += INPUT_CHUNK_BYTES) {
      stream.push(
        compressed.subarray(offset, offset + INPUT_CHUNK_BYTES),
        offset + INPUT_CHUNK_BYTES >= compressed.length,
      );
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${description} is corrupt: ${(error as Error).message}`, file);
  }
  if (outputLength < expectedSize)
    throw new InputError(`${description} is truncated: ${outputLength} of ${expectedSize} bytes`, file);
  return bytes;
}
