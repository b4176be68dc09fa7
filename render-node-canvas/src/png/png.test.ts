import { inflateSync } from 'node:zlib';
import { createCanvas, loadImage } from '@napi-rs/canvas';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareFrames, Compositor, createFrame, encodePng, readPng } from '../index.ts';
import { createLandscapeScene, createDrawList } from '../testing/scenes.ts';

const generateFrame = (width, height, getPixel) => ({
  width,
  height,
  data: new Uint8Array(Int32Array.from({ length: width * height }, (_, i) => getPixel(i)).buffer),
});

async function expectRoundTrip(frame) {
  const png = Buffer.from(encodePng(frame));
  // zlib checks the codes and the Adler checksum.
  expect(inflateSync(png.subarray(41, 41 + png.readUint32BE(33))).length % frame.height).toBe(0);
  expect(compareFrames(await readPng(png, 'a.png'), frame)?.message).toBeUndefined();
}

test('any mixture of uniform runs, patterns, copied rows and noise reads back the same', async () => {
  const run = fc.record({ colours: fc.array(fc.integer(), { minLength: 1, maxLength: 9 }), length: fc.nat(400) });
  const frames = fc.tuple(fc.integer({ min: 1, max: 320 }), fc.integer({ min: 1, max: 9 }), fc.boolean());
  await fc.assert(
    fc.asyncProperty(frames, fc.array(run, { minLength: 1 }), async ([width, height, opaque], runs) => {
      const pixels = runs.flatMap((s) =>
        Array.from({ length: s.length + 1 }, (_, i) => s.colours[i % s.colours.length]),
      );
      await expectRoundTrip(generateFrame(width, height, (i) => pixels[i % pixels.length] | (opaque ? 0xff000000 : 0)));
    }),
    { numRuns: 300 },
  );
});

test.each([
  ['one transparent pixel', generateFrame(1, 1, () => 0)],
  ['opaque black', generateFrame(300, 3, () => 0xff000000)],
  ['opaque but for its last pixel', generateFrame(40, 40, (i) => (i === 1599 ? 0xfe102030 : 0xff102030))],
  ['of the maximum width', generateFrame(16_384, 3, (i) => (i % 16_384) * 77 + (i % 16_384 === 0 ? i : 0))],
  ['all noise', generateFrame(300, 300, (i) => Math.imul(i * i, 0x9e3779b1))],
])('a frame that is %s reads back the same', (_, frame) => expectRoundTrip(frame));

test("another decoder reads a game's frame, which is at most 1.5 times the size of the canvas library's", async () => {
  const frame = (await Compositor.create()).render(createDrawList(createLandscapeScene(700)));
  const png = encodePng(frame);
  const canvas = createCanvas(frame.width, frame.height);
  canvas.getContext('2d').drawImage(await loadImage(png), 0, 0);
  expect(compareFrames({ ...frame, data: canvas.data() }, frame)?.message).toBeUndefined();
  expect(png.length).toBeLessThan(1.5 * canvas.toBuffer('image/png').length);
});

test('the bytes do not depend on what was encoded before', () => {
  const frame = generateFrame(50, 20, (i) => (i * i) % 7);
  const first = encodePng(frame);
  encodePng(generateFrame(200, 90, (i) => i * 31));
  expect(encodePng(frame)).toEqual(first);
});

test('scanlines use the Sub filter, and RGB if the frame is opaque', () => {
  const inflateScanlines = (...pixels) => {
    const png = Buffer.from(encodePng(generateFrame(2, 1, (index) => pixels[index])));
    return [...inflateSync(png.subarray(41, 41 + png.readUint32BE(33)))];
  };
  expect(inflateScanlines(0xff1e140a, 0xff1e1905)).toEqual([1, 10, 20, 30, 251, 5, 0]);
  expect(inflateScanlines(0xff1e140a, 0x801e1905)).toEqual([1, 10, 20, 30, 255, 251, 5, 0, 129]);
});

test('a frame of an invalid size is rejected', () => {
  for (const [width, height] of [
    [0, 5],
    [1.5, 5],
    [16_385, 1],
    [16_000, 16_000],
    [NaN, 1],
  ]) {
    expect(() => createFrame(width, height)).toThrow(`got ${width}x${height}`);
  }
  expect(() => encodePng({ width: 2, height: 2, data: new Uint8Array(3) })).toThrow('must be 16 bytes for 2x2, got 3');
});
