import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { Size } from '#core/replay';
import { InputError } from '#core/state';
import { createFrame, type Frame } from '#node';
import { encodePngParts } from '#node/png';
import { writeAtomically } from '../io/index.ts';
import { resolveInternalPath } from '../project/index.ts';
import type { FrameRenderer } from './draw-frame.ts';

/** A frame in shared memory. `busy[0]` is 1 from when it is sent to a worker until that has encoded it. */
export interface Slot {
  readonly frame: Frame;
  readonly busy: Int32Array;
}

/** To a worker: a file to write, or null to stop. It replies only if a write fails, with the error's message. */
export type Job = { readonly slot: number; readonly path: string } | null;

interface PoolWorker {
  readonly worker: Worker;
  readonly slots: readonly Slot[];
  readonly exited: Promise<unknown>;
}

/** Encoding costs about what drawing does, so more workers would only wait. */
const MAX_WORKERS = 2;
const SLOTS_PER_WORKER = 3;
/** Below this many pixels in all, starting a worker costs more than it saves. */
const MIN_PIXELS_FOR_WORKERS = 100 * 960 * 540;
const MAX_SHARED_BYTES = 128 * 1024 * 1024;

/** Writes PNG files of one size. Workers encode while this thread draws; it encodes too when no slot is free. */
export class PngPool {
  readonly #localFrame: Frame;
  readonly #workers: readonly PoolWorker[];
  #error: Error | undefined;

  constructor(size: Size, expectedCount: number) {
    this.#localFrame = createFrame(size.width, size.height);
    const maxWorkersByMemory = Math.floor(MAX_SHARED_BYTES / (SLOTS_PER_WORKER * this.#localFrame.data.length));
    const shouldUseWorkers = expectedCount * size.width * size.height >= MIN_PIXELS_FOR_WORKERS;
    const length = shouldUseWorkers ? Math.min(MAX_WORKERS, availableParallelism() - 1, maxWorkersByMemory) : 0;
    this.#workers = Array.from({ length }, () => this.#startWorker());
  }

  /** A write that failed in a worker is thrown by a later call, or by `close`. */
  write(path: string, draw: FrameRenderer): void {
    if (this.#error) throw this.#error;
    for (const { worker, slots } of this.#workers) {
      const slot = slots.findIndex(({ busy }) => Atomics.load(busy, 0) === 0);
      if (slot < 0) continue;
      draw(slots[slot].frame);
      Atomics.store(slots[slot].busy, 0, 1);
      return worker.postMessage({ slot, path } satisfies Job);
    }
    writeAtomically(path, encodePngParts(draw(this.#localFrame)));
  }

  /** Waits until every file is written. */
  async close(): Promise<void> {
    for (const { worker } of this.#workers) worker.postMessage(null satisfies Job);
    await Promise.all(this.#workers.map(({ exited }) => exited));
    if (this.#error) throw this.#error;
  }

  #startWorker(): PoolWorker {
    const slots = Array.from({ length: SLOTS_PER_WORKER }, () => ({
      frame: { ...this.#localFrame, data: new Uint8Array(new SharedArrayBuffer(this.#localFrame.data.length)) },
      busy: new Int32Array(new SharedArrayBuffer(4)),
    }));
    const worker = new Worker(resolveInternalPath('#cli/png-worker'), { workerData: slots });
    worker.on('message', (message: string) => (this.#error ??= new InputError(message)));
    return { worker, slots, exited: once(worker, 'exit').catch((error: Error) => (this.#error ??= error)) };
  }
}
