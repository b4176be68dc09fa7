// A thread of a PngPool.
import { parentPort, workerData } from 'node:worker_threads';
import { encodePngParts } from '#node/png';
import type { Job, Slot } from './media/png-pool.ts';
import { writeAtomically } from './io/write.ts';

const port = parentPort!;
const slots: readonly Slot[] = workerData;

port.on('message', (job: Job) => {
  if (job === null) return port.close();
  const { frame, busy } = slots[job.slot];
  const png = encodePngParts(frame);
  Atomics.store(busy, 0, 0);
  try {
    writeAtomically(job.path, png);
  } catch (error) {
    port.postMessage((error as Error).message);
  }
});
