import { expect, test } from 'vitest';
import { prefab } from '../world/index.ts';
import { blueprint, blueprintLevel } from './blueprint.ts';
import { readFrom } from './testing/files.ts';
import { createRgbaPng } from './testing/png.ts';

const [Rock, Ghost] = [prefab('rock'), prefab('ghost')];
const read = readFrom({
  'a.png': createRgbaPng([
    [0xffffffff, 0xffffff00, 0x123456ff],
    [0x000000ff, 0xffffff80, 0xffffffff],
  ]),
  'broken.png': 'GIF89a',
});

test('a pixel gives a tile, or an object at the centre of its cell', async () => {
  const level = await blueprintLevel('a.png', { '#FFFFFF': Rock, '#000000': 'solid' }, { cellSize: 50 }).load(read);
  expect(level.placements).toEqual([
    { prefab: Rock, x: 25, y: 25 },
    { prefab: Rock, x: 125, y: 75 },
  ]);
  expect([...level.cells].map((cell) => level.kinds[cell - 1]?.collision).join()).toBe(',,,solid,,');
});

test('transparent and unmapped colours are empty, and a translucent one needs its own key', async () => {
  const cells = [Rock, undefined, undefined, undefined, Ghost, Rock];
  expect(await blueprint('a.png', { '#ffffff': Rock, '#ffffff80': Ghost }).load(read)).toEqual({
    columns: 3,
    rows: 2,
    cells,
  });
});

test('rejects a corrupt blueprint with its file name', async () => {
  const source = blueprintLevel('a.png', { '#ffffff': Rock }, { cellSize: 8 });
  await expect(source.withFile('broken.png').load(read)).rejects.toThrow('broken.png: this is not a PNG');
});

test('rejects an invalid colour table or cellSize at definition time', () => {
  expect(() => blueprint('a.png', { white: Rock })).toThrow('"white" must be #rrggbb');
  expect(() => blueprint('a.png', { '#ffffff': Rock, '#FFFFFFff': Ghost })).toThrow('listed twice');
  expect(() => blueprint('a.png', { '#ffffff00': Rock })).toThrow('always empty');
  expect(() => blueprint('a.png', { '#ffffff': 'solid' })).toThrow('must map to a prefab');
  expect(() => blueprintLevel('a.png', {}, { cellSize: 0 })).toThrow('cellSize must be finite and > 0, got 0');
});

const TABLE = { '#808080': Rock, '#ff000080': Ghost };
const readPixel = (colour) =>
  readFrom({
    'a.png': createRgbaPng([
      [0, 0, 0],
      [0, 0, colour],
    ]),
  });

test.each([
  [0x818080ff, '#818080', '#808080'],
  [0x807f80ff, '#807f80', '#808080'],
  [0x7e827eff, '#7e827e', '#808080'],
  [0x808080fe, '#808080fe', '#808080'],
  [0xff00007f, '#ff00007f', '#ff000080'],
])('rejects a pixel that is close to a table colour (%#)', async (colour, actual, expected) => {
  const message = `a.png: the pixel at x=2, y=1 is ${actual}, which is not in the colour table but is close to ${expected}.`;
  await expect(blueprint('a.png', TABLE).load(readPixel(colour))).rejects.toThrow(message);
  await expect(blueprintLevel('a.png', TABLE, { cellSize: 8 }).load(readPixel(colour))).rejects.toThrow(message);
});

test.each([
  [0x838080ff, TABLE],
  [0x80808000, { '#80808001': Rock }],
  [0x818080ff, { ...TABLE, '#818080': null }],
])('a distant, transparent or null colour is empty (%#)', async (colour, table) => {
  const chunk = blueprint('a.png', table);
  expect(chunk.prefabs).not.toContain(undefined);
  expect((await chunk.load(readPixel(colour))).cells).toEqual(Array(6).fill(undefined));
  const level = await blueprintLevel('a.png', table, { cellSize: 8 }).load(readPixel(colour));
  expect([level.placements, level.kinds, [...level.cells]]).toEqual([[], [], Array(6).fill(0)]);
});
