import * as fc from 'fast-check';
import { zlibSync } from 'fflate';
import { expect, test } from 'vitest';
import { decodePng } from './png.ts';
import { toBigEndian, encodePngChunks, createRgbaPng, writePng } from './testing/png.ts';

const createHeader = (width, height) => ['IHDR', [...toBigEndian(width), ...toBigEndian(height), 8, 0, 0, 0, 0]];
const decodePixels = (options) => [...decodePng(writePng(options), 'a.png').data];

test('every colour type, depth, filter and interlacing gives its stored samples', async () => {
  const kinds = [
    [0, 1, [1, 2, 4, 8, 16]],
    [2, 3, [8, 16]],
    [4, 2, [8, 16]],
    [6, 4, [8, 16]],
    [3, 1, [1, 2, 4, 8]],
  ].flatMap(([colourType, channels, depths]) => depths.map((depth) => ({ colourType, channels, depth })));
  const side = fc.integer({ min: 1, max: 11 });
  const noise = fc.array(fc.nat(65_535), { minLength: 37, maxLength: 37 });
  const images = fc.property(
    side,
    side,
    noise,
    fc.nat(4),
    fc.boolean(),
    (width, height, values, filter, interlaced) => {
      for (const { colourType, channels, depth } of kinds) {
        let next = 0;
        const pixel = () => Array.from({ length: channels }, () => values[next++ % 37] % 2 ** depth);
        const pixels = Array.from({ length: height }, () => Array.from({ length: width }, pixel));
        const PLTE = Array.from({ length: 256 }, (_, i) => [i, 255 - i, 7]).flat();
        const expected = pixels.flat().flatMap((samples) => {
          if (colourType === 3) return [samples[0], 255 - samples[0], 7, 255];
          const [a, b, c, d] = samples.map((value) => (depth === 16 ? value >> 8 : (value * 255) / (2 ** depth - 1)));
          return channels < 3 ? [a, a, a, b ?? 255] : [a, b, c, d ?? 255];
        });
        const chunks = colourType === 3 ? { PLTE } : {};
        expect(decodePixels({ colourType, depth, pixels, filter, interlaced, chunks }).join()).toBe(expected.join());
      }
    },
  );
  await fc.assert(images, { numRuns: 40 });
});

test('a colour key is compared at full depth, and transparent pixels keep their colour', () => {
  const pixels = [
    [
      [0x1234, 0, 0],
      [0x1235, 0, 0],
    ],
  ];
  const chunks = { tRNS: [0x12, 0x34, 0, 0, 0, 0] };
  expect(decodePixels({ colourType: 2, depth: 16, pixels, chunks })).toEqual([0x12, 0, 0, 0, 0x12, 0, 0, 255]);
});

test('the bits of a colour key above the depth are ignored', () => {
  const chunks = { tRNS: [0xff, 0xf3] };
  expect(decodePixels({ colourType: 0, depth: 4, pixels: [[[3], [4]]], chunks })).toEqual([
    51, 51, 51, 0, 68, 68, 68, 255,
  ]);
});

test('palette entries past the end of tRNS are opaque', () => {
  const chunks = { PLTE: [1, 2, 3, 4, 5, 6], tRNS: [9] };
  expect(decodePixels({ colourType: 3, depth: 1, pixels: [[[0], [1]]], chunks })).toEqual([1, 2, 3, 9, 4, 5, 6, 255]);
});

test('ignores gamma and colour profiles', () => {
  const chunks = { gAMA: toBigEndian(250_000), iCCP: [65, 0, 0, 1, 2, 3] };
  expect(decodePixels({ colourType: 2, depth: 8, pixels: [[[10, 128, 200]]], chunks })).toEqual([10, 128, 200, 255]);
});

test('detects a change to any byte before IEND', () => {
  const bytes = createRgbaPng([[0x11223344, 0x55667788]]);
  for (let offset = 0; offset < bytes.length - 12; offset++) {
    expect(() => decodePng(bytes.with(offset, bytes[offset] ^ 1), 'a.png')).toThrow(/^a\.png: /);
  }
});

const createGreyPng = (size, bytes) =>
  encodePngChunks([createHeader(size, size), ['IDAT', zlibSync(bytes)], ['IEND', []]]);

test.each([
  ['a JPEG', Uint8Array.of(0xff, 0xd8, 0xff, 0xe0), 'this is not a PNG'],
  ['a truncated file', createRgbaPng([[1]]).slice(0, -13), 'the PNG is truncated'],
  [
    'converted line ends',
    createRgbaPng([[1]]).filter((_, offset) => offset !== 4),
    'the PNG is corrupt: its line ends',
  ],
  ['an image over the size limit', createGreyPng(16_385, new Uint8Array(1)), 'the image is 16385x16385, and the limit'],
  [
    'data that inflates past its image',
    createGreyPng(1, new Uint8Array(1_000_000)),
    'the image data inflates past its limit',
  ],
  ['too little data', createGreyPng(2, new Uint8Array(5)), 'the image data is truncated'],
  [
    'an unknown critical chunk',
    writePng({ colourType: 0, depth: 8, pixels: [[[0]]], chunks: { CgBI: [0] } }),
    'the PNG depends on a "CgBI" chunk',
  ],
  ['a missing palette', writePng({ colourType: 3, depth: 8, pixels: [[[0]]] }), 'the PNG is corrupt: its palette'],
])('rejects %s with the file name', (_, bytes, cause) => {
  expect(() => decodePng(bytes, 'a.png')).toThrow(`a.png: ${cause}`);
});
