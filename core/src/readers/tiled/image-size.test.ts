// Tiled's format makes an image's width and height optional.
import { expect, test } from 'vitest';
import { listLayerAssets } from '../../art/index.ts';
import { readFrom } from '../testing/files.ts';
import { createRgbaPng } from '../testing/png.ts';
import { createCsvLayer, createTmx } from '../testing/tiled.ts';
import { tiledLevel } from '../tiled.ts';

const createPng = (width, height) => createRgbaPng(Array(height).fill(Array(width).fill(0xff)));
const createTileset = (attributes, body) => `<tileset name="ground" ${attributes}>${body}</tileset>`;

async function loadLevel(files, readLog = []) {
  return tiledLevel('map.tmx', { solid: { layer: 'Ground' } }).load(readFrom(files, readLog));
}

async function loadCrops(files) {
  const [layer] = (await loadLevel(files)).layers;
  for (const asset of listLayerAssets(layer)) await asset.load(readFrom(files));
  const getCrop = (art) => Object.values(art.resolved.crop);
  return layer.palette.slice(1).map(({ art }) => art.frames?.map(getCrop) ?? getCrop(art));
}

const SHEET_ATTRIBUTES = 'tilewidth="16" tileheight="16" margin="1" spacing="2"';
const ANIMATION = [1, 3].map((tileid) => ({ tileid, duration: 100 }));
const ANIMATION_XML = `<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="3" duration="100"/></animation></tile>`;

test.each([
  ['XML', createTileset(SHEET_ATTRIBUTES, `<image source="a.png"/>${ANIMATION_XML}`)],
  [
    'XML with zeros',
    createTileset(`${SHEET_ATTRIBUTES} columns="0"`, `<image source="a.png" width="0" height="0"/>${ANIMATION_XML}`),
  ],
  [
    'JSON',
    { tilewidth: 16, tileheight: 16, margin: 1, spacing: 2, image: 'a.png', tiles: [{ id: 0, animation: ANIMATION }] },
  ],
])('a tileset in %s takes its columns from the image, which only drawing reads', async (_, tileset) => {
  const files = { 'map.tmx': createTmx(3, 1, createCsvLayer('Ground', [3, 5, 1])), 'ground.tsx': tileset };
  const readLog = [];
  expect([...(await loadLevel(files, readLog)).cells]).toEqual([1, 1, 1]);
  expect(readLog).toEqual(['map.tmx', 'ground.tsx']);
  // 53 px hold three columns only without the right margin.
  expect(await loadCrops({ ...files, 'a.png': createPng(53, 36) })).toEqual([
    [37, 1, 16, 16],
    [19, 19, 16, 16],
    [
      [19, 1, 16, 16],
      [1, 19, 16, 16],
    ],
  ]);
  await expect(loadCrops({ ...files, 'a.png': createPng(8, 8) })).rejects.toThrow(/^a\.png: .* outside the image/);
});

const IMAGES = ['small.png', 'wide.png', 'missing.png'];

test.each([
  [
    'XML',
    createTileset(
      'tilewidth="32" tileheight="48"',
      IMAGES.map((path, id) => `<tile id="${id}"><image source="${path}"/></tile>`).join(''),
    ),
  ],
  ['JSON', { tilewidth: 32, tileheight: 48, tiles: IMAGES.map((image, id) => ({ id, image })) }],
])("a collection's tiles in %s draw and collide at the size of their images", async (_, tileset) => {
  const files = { 'ground.tsx': tileset, 'small.png': createPng(16, 16), 'wide.png': createPng(32, 16) };
  const map = createTmx(4, 2, createCsvLayer('Ground', [0, 0, 0, 0, 1, 0, 2, 0]));
  expect([...(await loadLevel({ ...files, 'map.tmx': map })).cells]).toEqual([0, 0, 0, 0, 1, 0, 1, 1]);
  expect(await loadCrops({ ...files, 'map.tmx': map })).toEqual([
    [0, 0, 16, 16],
    [0, 0, 32, 16],
  ]);
  await expect(loadLevel({ ...files, 'map.tmx': createTmx(1, 1, createCsvLayer('Ground', [3])) })).rejects.toThrow(
    'ground.tsx: the tile image "missing.png" has no declared width and height, and cannot be read. missing.png: no such file',
  );
});

test('an image layer has the size of its image', async () => {
  const map = createTmx(1, 1, '<imagelayer><image source="sky.png"/></imagelayer>');
  const read = readFrom({
    'map.tmx': map,
    'ground.tsx': createTileset(SHEET_ATTRIBUTES, ''),
    'sky.png': createPng(5, 3),
  });
  const [{ art }] = (await tiledLevel('map.tmx').load(read)).layers;
  await art.assets[0].load(read);
  expect([art.width, art.height]).toEqual([5, 3]);
});
