import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { bitmapFont, builtInFont, clip, image, listLayerAssets, paint, parallaxLayer, region, sheet } from './index.ts';

/** A `ReadFile` that returns only a PNG header, which is all that `load` parses. */
function createHeaderReader(width, height) {
  const bytes = Buffer.from('89504e470d0a1a0a0000000d49484452'.padEnd(48, '0'), 'hex');
  bytes.writeUint32BE(width, 16);
  bytes.writeUint32BE(height, 20);
  return async () => bytes;
}

const dots = [1, 2, 3].map((size) => paint(size, size, () => {}));

test('an image takes its size from the file, and keeps its aspect ratio when one side is set', async () => {
  const arts = [{}, { width: 10 }, { height: 10 }, { width: 3, height: 4 }].map((size) => image('a.png', size));
  for (const art of arts) await art.assets[0].load(createHeaderReader(40, 20));
  expect(arts.map((art) => `${art.width}x${art.height}`)).toEqual(['40x20', '10x5', '20x10', '3x4']);
});

test('art that was never loaded names its file and the fix', () => {
  expect(() => region(image('art/hero.png'), 0, 0, 4, 4).width).toThrow(/art\/hero\.png.*`assets` in defineGame/);
});

test('another format, or too large an image, is rejected with its file name', async () => {
  const [file] = image('a.png').assets;
  await expect(file.load(async () => Buffer.from('GIF89a'.padEnd(40)))).rejects.toThrow('a.png: this is not a PNG');
  await expect(file.load(async () => new Uint8Array(0))).rejects.toThrow('a.png: this is not a PNG');
  await expect(file.load(createHeaderReader(20_000, 1))).rejects.toThrow('a.png: the image is 20000x1');
});

test('a sheet counts frames along its rows, past margin and spacing', async () => {
  const cells = sheet('a.png', { frameWidth: 8, frameHeight: 6, margin: 2, spacing: 1, scale: 2 });
  const fifth = cells.frame(4);
  await cells.load(createHeaderReader(30, 17));
  expect(fifth.resolved.crop).toEqual({ x: 11, y: 9, width: 8, height: 6 });
  expect([fifth.width, fifth.height]).toEqual([16, 12]);
  expect(cells.frame(4)).toBe(fifth);
  expect(() => cells.frame(6).width).toThrow('a.png: there is no frame 6: the sheet holds 6 frames');
  expect(() => cells.frame(-1)).toThrow('index must be an integer >= 0, got -1');
  expect(() => region(fifth, 0, 0, 40, 4).width).toThrow('outside the image');
});

test("a clip's frames last an integer tick count, and it loops or holds its last frame", async () => {
  const options = { seconds: [0.025, 0.001, 0.02] };
  const formatFrameIndices = (animation) => Array.from({ length: 9 }, (_, tick) => animation.frameAt(tick)).join('');
  expect(formatFrameIndices(clip(dots, options))).toBe('000122000');
  expect(formatFrameIndices(clip(dots, { ...options, loop: false }))).toBe('000122222');
  expect(clip(dots, { fps: 12 }).ticks).toBe(30);
  await fc.assert(fc.property(fc.integer(), (tick) => clip(dots).artAt(tick) === clip(dots).artAt(tick + 36)));
});

test('invalid definitions throw immediately', () => {
  expect(() => paint(0, 4, () => {})).toThrow('paint: width must be finite and > 0, got 0');
  expect(() => clip([])).toThrow('at least one frame');
  expect(() => clip(dots, { seconds: [1] })).toThrow('one entry for each of the 3 frames, got 1');
  expect(() => clip(dots, { fps: 0 })).toThrow('clip: fps must be finite and > 0, got 0');
  expect(() => parallaxLayer({ name: 'far', factor: NaN, art: dots[0] })).toThrow('"far"');
});

test('clips and layers list each file once, and a hidden layer none', () => {
  const cells = sheet('a.png', { frameWidth: 8, frameHeight: 8 });
  const layer = { kind: 'tiles', palette: [undefined, { art: cells.clip([0, 1]) }, { art: cells.frame(2) }] };
  expect(listLayerAssets(layer)).toEqual(cells.assets);
  expect(listLayerAssets({ ...layer, visible: false })).toEqual([]);
});

test('the built-in font has a different shape for every printable character, and digits of one width', () => {
  const characters = [...Array.from({ length: 94 }, (_, i) => String.fromCharCode(33 + i)), ...'×→·'];
  const getGlyph = (character) => builtInFont.typeface.glyphs.get(character.charCodeAt(0));
  const shapes = characters.map((character) => getGlyph(character).art.source);
  for (const { width, height, data } of shapes) expect(data).toHaveLength(width * height * 4);
  expect(new Set(shapes.map(({ width, data }) => `${width} ${data}`)).size).toBe(97);
  expect(new Set(Array.from('0123456789', (digit) => getGlyph(digit).advance)).size).toBe(1);
});

test('a grid font maps its characters to cells, and gains a space and a fallback glyph', async () => {
  const font = bitmapFont('a.png', { frameWidth: 6, frameHeight: 8, characters: 'a🙂i', advances: { i: 3 } });
  await font.assets[0].load(createHeaderReader(12, 16));
  const { glyphs, unknown } = font.typeface;
  expect(glyphs.get(0x1f642)).toMatchObject({ advance: 6, art: { crop: { x: 6, y: 0 } } });
  expect(glyphs.get(105)).toMatchObject({ advance: 3, art: { crop: { x: 0, y: 8 } } });
  expect([glyphs.get(32).art, unknown.art.width]).toEqual([undefined, 4]);
});
