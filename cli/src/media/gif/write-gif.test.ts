import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import { createFrame } from '#node';
import { createTempDirectory } from '../../../test/run.ts';
import { GifWriter } from './write-gif.ts';

function createTestFrame(getColour, side = 32) {
  const frame = createFrame(side, side);
  for (let offset = 0; offset < side * side; offset++)
    frame.data.set(getColour(offset % side, Math.floor(offset / side)), 4 * offset);
  return frame;
}

/** A striped background, and a red square at `column`. */
const createScene = (column) =>
  createTestFrame((x, y) => (x >> 2 === column % 8 && y < 4 ? [255, 0, 0, 255] : [10, 100 + (y % 3), 7 * x, 255]));

/** Writes frames, and reads them back with another library, as a viewer would show them. */
function roundTrip(timedFrames) {
  const file = join(createTempDirectory(), 'new directory', 'a.gif');
  const writer = new GifWriter(file);
  for (const [tick, frame] of timedFrames) writer.add(tick, frame);
  expect(existsSync(file)).toBe(false);
  writer.finish();
  const reader = new GifReader(readFileSync(file));
  const screen = new Uint8Array(4 * reader.width * reader.height);
  return Array.from({ length: reader.numFrames() }, (_, index) => {
    reader.decodeAndBlitFrameRGBA(index, screen);
    return { ...reader.frameInfo(index), data: screen.slice() };
  });
}

test('frames of few colours round-trip exactly, and later ones contain only the changed pixels', () => {
  const frames = [0, 1, 2].map(createScene);
  const shown = roundTrip(frames.map((frame, index) => [4 * index, frame]));
  expect(shown.map(({ data }) => data)).toEqual(frames.map(({ data }) => data));
  expect(shown.map(({ disposal, has_local_palette }) => [disposal, has_local_palette])).toEqual(
    frames.map(() => [1, false]),
  );
  expect(shown[1].data_length).toBeLessThan(shown[0].data_length / 4);
});

test.each([1, 2, 4, 7])('drawn every %i ticks, 840 ticks last seven seconds, and end on the last frame', (every) => {
  const timedFrames = Array.from({ length: 840 / every + 1 }, (_, index) => [index * every, createScene(index)]);
  const shown = roundTrip(timedFrames);
  const delays = shown.slice(0, -1).map(({ delay }) => delay);
  expect(Math.min(...delays)).toBeGreaterThanOrEqual(2);
  expect(Math.abs(delays.reduce((a, b) => a + b) - 700)).toBeLessThanOrEqual(2);
  expect(shown.at(-1).data).toEqual(timedFrames.at(-1)[1].data);
});

test('a static image is one long frame', () => {
  const shown = roundTrip([0, 60, 120, 180].map((tick) => [tick, createScene(tick < 180 ? 0 : 1)]));
  expect(shown.map(({ delay }) => delay)).toEqual([150, 100]);
});

test('colours that the first frame lacked get a palette of their own', () => {
  const rainbow = createTestFrame((x, y) => [8 * x, 8 * y, 255, 255]);
  const [, { data }] = roundTrip([
    [0, createScene(0)],
    [4, rainbow],
  ]);
  expect(Math.max(...data.map((value, offset) => Math.abs(value - rainbow.data[offset])))).toBeLessThanOrEqual(16);
});

test('a transparent frame is shown on black', () => {
  const [{ data }] = roundTrip([[0, createTestFrame(() => [200, 100, 0, 51], 1)]]);
  expect([...data]).toEqual([40, 20, 0, 255]);
});
