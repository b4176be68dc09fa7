import { createCanvas, ImageData } from '@napi-rs/canvas';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareFrames, compareWithPng, Compositor, createFrame, diffImage, encodePng } from './index.ts';
import { matchesEncodedFrame } from './png/png.ts';

const base = { width: 30, height: 20, data: Uint8Array.from({ length: 2400 }, (_, i) => (i % 4 === 3 ? 255 : i * 7)) };
const golden = encodePng(base);

function createEditedFrame(...edits) {
  const data = base.data.slice();
  for (const [x, y, channel, bits] of edits) data[4 * (y * 30 + x) + channel] ^= bits;
  return { ...base, data };
}

test('a misspelt option is rejected with the nearest name', async () => {
  const frame = createFrame(1, 1);
  expect(() => compareFrames(frame, frame, { pixel: 1 })).toThrow(
    'compareFrames has no option "pixel". Did you mean "pixels"?',
  );
  expect(() => diffImage(frame, frame, { chanel: 1 })).toThrow('Did you mean "channel"?');
  await expect(compareWithPng(encodePng(frame), 'a.png', frame, { channels: 1 })).rejects.toThrow(
    'Did you mean "channel"?',
  );
  await expect(Compositor.create({ runPaint: undefined })).rejects.toThrow('Did you mean "runPainter"?');
});

test('one channel of one pixel changing by 1 fails, with the count and the position, on either side', async () => {
  await fc.assert(
    fc.asyncProperty(fc.nat(29), fc.nat(19), fc.nat(3), async (x, y, channel) => {
      const edited = createEditedFrame([x, y, channel, 1]);
      const message = `1 pixel differs, by 1, at ${x},${y}`;
      expect(await compareWithPng(golden, 'a.png', edited)).toMatchObject({ count: 1, first: { x, y }, message });
      expect((await compareWithPng(encodePng(edited), 'a.png', base))?.message).toBe(message);
    }),
  );
});

test('an unmodified golden passes by its digest, and a recompressed one by its pixels', async () => {
  const canvas = createCanvas(30, 20);
  canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(base.data), 30, 20), 0, 0);
  const recompressed = canvas.toBuffer('image/png');
  expect([matchesEncodedFrame(golden, base), matchesEncodedFrame(recompressed, base)]).toEqual([true, false]);
  expect(await compareWithPng(golden, 'a.png', base)).toBeUndefined();
  expect(await compareWithPng(recompressed, 'a.png', base)).toBeUndefined();
});

test('a golden with edited pixels and the original digest fails', async () => {
  const edited = Buffer.concat([encodePng(createEditedFrame([3, 4, 0, 1])).subarray(0, -40), golden.subarray(-40)]);
  expect((await compareWithPng(edited, 'a.png', base))?.count).toBe(1);
});

test('a corrupt golden is an error that names it', async () => {
  const flipped = golden.map((byte, i) => (i === 50 ? byte ^ 1 : byte));
  for (const bytes of [flipped, golden.subarray(0, 60), new Uint8Array(0), Buffer.from('version https://git-lfs')]) {
    await expect(compareWithPng(bytes, 'a.png', base)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(/^a\.png: /),
    });
  }
});

test('a difference gives its bounds, and a tolerance lets small or few changes pass', () => {
  const edited = createEditedFrame([20, 2, 0, 1], [4, 9, 3, 4]);
  expect(compareFrames(base, edited)).toMatchObject({
    count: 2,
    largest: 4,
    bounds: { x: 4, y: 2, width: 17, height: 8 },
  });
  expect(compareFrames(base, edited, { channel: 3 })?.first).toEqual({ x: 4, y: 9 });
  expect(compareFrames(base, edited, { channel: 4 })).toBeUndefined();
  expect(compareFrames(base, edited, { pixels: 1 })?.count).toBe(2);
  expect(compareFrames(base, edited, { pixels: 2 })).toBeUndefined();
  expect(() => compareFrames(base, edited, { channel: NaN })).toThrow('tolerance');
});

test('frames of different dimensions never match, even with the same bytes and any tolerance', async () => {
  const difference = await compareWithPng(
    golden,
    'a.png',
    { ...base, width: 20, height: 30 },
    { channel: 255, pixels: 1e9 },
  );
  expect(difference?.message).toBe('the size changed from 30x20 to 20x30');
  expect(diffImage(base, createFrame(20, 30))).toMatchObject({ width: 30, height: 30 });
});

test('the diff image is coloured at the changed pixels and grey elsewhere', () => {
  const { data } = diffImage(base, createEditedFrame([5, 0, 1, 1], [0, 1, 2, 9]));
  const coloured = Array.from({ length: 600 }, (_, i) => i).filter((i) => data[4 * i] !== data[4 * i + 1]);
  expect(coloured).toEqual([5, 30]);
});
