import { loadArt, Recorder, seededRandom } from '../../dist/core/index.js';
import { createSampleReader, loadSample } from '../samples.ts';

export const meadow = await loadSample('meadow');
await loadArt(meadow, createSampleReader('meadow'));

/** A recorded log, checks included, of random input: mostly running right, with new keys five times a second. */
export function recordPlay(ticks: number): string {
  const random = seededRandom(1);
  const recorder = new Recorder(meadow);
  let input = {};
  for (let tick = 0; tick < ticks; tick++) {
    if (tick % 24 === 0) {
      const direction = random.next();
      input = { right: direction < 0.7, left: direction > 0.8, jump: random.next() < 0.5, dash: random.next() < 0.05 };
    }
    recorder.step(input);
  }
  return recorder.toString();
}
