import { checkGame, type Failure, runRestoreJob } from './check-game.ts';
import { generateGame } from './generate-game.ts';

/** Removes scene elements, in blocks of decreasing size, for as long as the game fails in the same way. */
export async function shrinkFailure(original: Failure): Promise<Failure> {
  const { seed } = original.id;
  let smallest = original;
  let keys = await listKeys(original);
  for (let blockSize = Math.ceil(keys.length / 2); blockSize > 0;) {
    const previous = smallest;
    for (let start = 0; start < keys.length;) {
      const failure = await reproduceFailure(original, { seed, keptKeys: keys.toSpliced(start, blockSize) });
      if (failure) keys = await listKeys((smallest = failure));
      else start += blockSize;
    }
    if (blockSize > 1 || smallest === previous) blockSize >>= 1;
  }
  return { ...smallest, id: { seed, keptKeys: keys } };
}

async function listKeys({ id }: Failure): Promise<string[]> {
  return [...(await generateGame(id)).scene.elements.keys()];
}

/** A newly generated copy of the game substitutes for a fresh process, which would take too long to start. */
async function reproduceFailure({ mode, message }: Failure, id: Failure['id']): Promise<Failure | undefined> {
  const { failures, restoreJob } = await checkGame(id, mode);
  if (mode === 'fresh-process' && restoreJob) failures.push(...(await runRestoreJob(structuredClone(restoreJob))));
  return failures.find((failure) => failure.mode === mode && /throws/.test(failure.message) === /throws/.test(message));
}
