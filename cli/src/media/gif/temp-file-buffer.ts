import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createFileError } from '../../io/index.ts';

const CHUNK_BYTES = 1024 * 1024;

/** Bytes stored in an unlinked temporary file, which the OS removes however the process exits. */
export class TempFileBuffer {
  readonly #descriptor: number;

  constructor() {
    const path = join(tmpdir(), `retick-${crypto.randomUUID()}`);
    this.#descriptor = wrapFileErrors(() => openSync(path, 'wx+', 0o600));
    unlinkSync(path);
  }

  append(bytes: Uint8Array): void {
    wrapFileErrors(() => writeFileSync(this.#descriptor, bytes));
  }

  /** Yields the contents, and closes the file. */
  *drain(): Generator<Uint8Array> {
    for (let position = 0, length = 1; length > 0; position += length) {
      const chunk = new Uint8Array(CHUNK_BYTES);
      length = readSync(this.#descriptor, chunk, { position });
      yield chunk.subarray(0, length);
    }
    closeSync(this.#descriptor);
  }
}

function wrapFileErrors<Result>(operation: () => Result): Result {
  try {
    return operation();
  } catch (error) {
    throw createFileError(error, 'written', tmpdir());
  }
}
