import { mkdir, mkdtemp, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { decodePng } from '#core/readers';
import { toBytes } from '../../../core/src/readers/testing/files.ts';
import {
  createLdtkLayer,
  createLdtkSample,
  createLdtkProject,
  createLdtkLevel,
} from '../../../core/src/readers/testing/ldtk.ts';
import { createRgbaPng } from '../../../core/src/readers/testing/png.ts';
import { runLevelCommand } from '../commands/level.ts';

const [R, G, B, W, KEY] = [0xff0000ff, 0x00ff00ff, 0x0000ffff, 0xffffffff, 0xff00ffff];
const tileset = {
  firstgid: 1,
  tilewidth: 2,
  tileheight: 2,
  margin: 1,
  imagewidth: 4,
  image: '..\\tiles é.png',
  transparentcolor: '#ff00ff',
};
const map = {
  orientation: 'orthogonal',
  width: 4,
  height: 1,
  tilewidth: 2,
  tileheight: 2,
  tilesets: [tileset],
  layers: [
    { type: 'tilelayer', name: 'Ground', mode: 'screen', parallaxx: 0.5, data: [1, 0x8000_0001, 0x2000_0001, 0] },
    { type: 'objectgroup', objects: [{ type: 'coin', gid: 1, x: 6, y: 2 }, {}] },
  ],
};
const files = {
  'my maps/MAP.JSON': map,
  'no art.tmj': map,
  'tiles é.png': createRgbaPng([
    [W, W, W, W],
    [W, R, G, W],
    [W, B, KEY, W],
    [W, W, W, W],
  ]),
  'level.txt': '\uFEFFP.o  \r\n##o#\r\n\r\n',
  'art/tiles.png': createRgbaPng(Array(16).fill(Array(32).fill(G))),
  ...createLdtkSample(),
  'uneven.ldtk': createLdtkProject([
    createLdtkLevel('First', [], { pxWid: 616, pxHei: 472 }),
    createLdtkLevel('Second', [createLdtkLayer('Tiles', 'Art', { gridTiles: [{ px: [32, 16], src: [0, 0], f: 0 }] })], {
      pxWid: 41,
      pxHei: 17,
    }),
  ]),
};

let directory;
const getPath = (name) => join(directory, name);

beforeAll(async () => {
  directory = await mkdtemp(join(tmpdir(), 'retick-level-'));
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(getPath(name)), { recursive: true });
    await writeFile(getPath(name), toBytes(content));
  }
});
afterEach(() => vi.restoreAllMocks());
afterAll(() => rm(directory, { recursive: true }));

async function runLevel(name, options) {
  const log = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  expect(await runLevelCommand(getPath(name), options)).toBe(0);
  return log.mock.lastCall[0];
}

async function renderLevel(name, options) {
  await runLevel(name, { ...options, png: getPath('out.png') });
  const { data, width } = decodePng(await readFile(getPath('out.png')), 'out.png');
  return {
    width,
    pixels: Array.from({ length: data.length / 4 }, (_, i) => new DataView(data.buffer).getUint32(i * 4)),
  };
}

test.each([
  ['my maps/MAP.JSON', { cellsByLayer: { Ground: 3 }, flippedCells: 2, objectsByType: { coin: 1, '': 1 } }],
  ['world.ldtk', { levels: [{ entitiesByType: { Guard: 1, Door: 1 } }, { entitiesByType: { Door: 1 } }] }],
  ['tiles é.png', { width: 4, pixelsByColour: { '#ffffffff': 12, '#0000ffff': 1 } }],
  ['level.txt', { width: 4, height: 2, cellsByCharacter: { P: 1, o: 2, '#': 3 } }],
])('--json describes %s', async (name, facts) => {
  expect(JSON.parse(await runLevel(name, { json: true }))).toMatchObject(facts);
});

test('the text output lists the values that rules can select by', async () => {
  expect(await runLevel('world.ldtk', {})).toContain('Rules can pick by\n  layer: Ground, Things\n  type: Guard, Door');
});

test('the text output lists the features that are not drawn', async () => {
  expect(await runLevel('no art.tmj', {})).toContain('Not drawn\n  the blend mode "screen" of layer "Ground"');
});

test('the text output lists the neighbours, fields and IntGrid values of an LDtk project', async () => {
  const text = await runLevel('world.ldtk', {});
  expect(text).toContain('  neighbours: Vault\nLevel Vault');
  expect(text).toContain('  Guard: speed (Float), patrol (Array<Point>), door (EntityRef), loot (LocalEnum.Item)\n');
  expect(text).toContain('  intGrid: 1 dirt (walls), 2 stone (walls), 3 ladder');
});

test('--png draws only tile layers, with their flips and colour key, on transparency', async () => {
  const rows = [
    [R, G, G, R, R, B, 0, 0],
    [B, 0, 0, B, G, 0, 0, 0],
  ];
  expect(await renderLevel('my maps/MAP.JSON')).toEqual({ width: 8, pixels: rows.flat() });
});

test('--png draws the LDtk level that --level names', async () => {
  const { width, pixels } = await renderLevel('world.ldtk', { level: 'Vault' });
  expect([width, pixels[0], pixels[16], pixels[16 * 48]]).toEqual([48, 0, G, G]);
  await expect(renderLevel('world.ldtk', { level: 'Valt' })).rejects.toThrow('Did you mean "Vault"?');
});

test('--png has the pixel size of an LDtk level that is not a multiple of its grid', async () => {
  const first = await renderLevel('uneven.ldtk');
  expect([first.width, first.pixels.length]).toEqual([616, 616 * 472]);
  for (const name of ['Second', 'Second-iid']) {
    const { width, pixels } = await renderLevel('uneven.ldtk', { level: name });
    expect([width, pixels.indexOf(G), pixels.lastIndexOf(G) + 1]).toEqual([41, 16 * 41 + 32, 17 * 41]);
  }
});

test('missing art fails only --png', async () => {
  expect(await runLevel('no art.tmj', {})).toContain('cells by layer: "Ground" 3');
  await expect(renderLevel('no art.tmj')).rejects.toThrow(/tiles é\.png/);
});

test('--png never replaces a file that the level needs, and leaves nothing behind if it fails', async () => {
  const before = await readdir(directory);
  await expect(runLevelCommand(getPath('my maps/MAP.JSON'), { png: getPath('tiles é.png') })).rejects.toThrow(
    'is an input of the level',
  );
  await expect(runLevelCommand(getPath('my maps/MAP.JSON'), { png: getPath('art') })).rejects.toMatchObject({
    name: 'InputError',
  });
  expect(await readdir(directory)).toEqual(before);
});

test('a missing file is rejected with its name', async () => {
  await expect(runLevelCommand(getPath('gone.tmx'), {})).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining('gone.tmx'),
  });
});
