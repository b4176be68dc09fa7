import { expect, test } from 'vitest';
import { play } from './terminal.ts';

async function playAt(framesPerSecond) {
  const frames = [];
  const log = await play(
    async () => 1 / framesPerSecond,
    (frame) => frames.push(frame),
  );
  return { log, frames };
}

test('the terminal shows the level, and then the player at its far wall with every coin', async () => {
  const { frames } = await playAt(60);
  expect(frames[0]).toBe('............\n.........o..\n............\n@..o..o.....\n############\nCoins: 0');
  expect(frames.at(-1)).toBe('............\n............\n............\n...........@\n############\nCoins: 3');
});

test('the frame rate changes nothing in the run', async () => {
  expect((await playAt(144)).log).toBe((await playAt(24)).log);
});
