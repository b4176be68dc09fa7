import { gzipSync, zstdCompressSync, deflateSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { listLayerAssets } from '../../art/index.ts';
import { prefab } from '../../world/index.ts';
import { readFrom } from '../testing/files.ts';
import { createCsvLayer, encodeGids, TILESET, createTmx } from '../testing/tiled.ts';
import { tiledLevel } from '../tiled.ts';
import { tiledFacts } from './facts.ts';

const createReader = (map, extras = {}) => readFrom({ 'map.tmx': map, 'ground.tsx': TILESET, ...extras });
const loadLevel = (map, rules = {}, extras = {}) => tiledLevel('map.tmx', rules).load(createReader(map, extras));
const createBase64Layer = (compression, bytes) =>
  `<layer name="L"><data encoding="base64" compression="${compression}">\n ${bytes.toBase64()}\n</data></layer>`;
const createJsonMap = (extras) => ({
  orientation: 'orthogonal',
  tilewidth: 16,
  tileheight: 16,
  tilesets: [{ firstgid: 1, source: 'ground.tsx' }],
  ...extras,
});

async function collectMapObjects(body, key, extras) {
  const mapObjects = [];
  const objects = { [key]: { prefab: prefab(), parts: (source) => (mapObjects.push(source), []) } };
  await loadLevel(
    createTmx(4, 4, `<objectgroup name="Things" offsetx="100">${body}</objectgroup>`),
    { objects },
    extras,
  );
  return mapObjects;
}

test('every encoding of a layer gives the same cells', async () => {
  const cells = fc.array(fc.constantFrom(0, 1, 3, 0x8000_0001, 0xe000_0001, 0x1000_0000), {
    minLength: 5,
    maxLength: 5,
  });
  const encodings = fc.asyncProperty(cells, async (otherGids) => {
    const gids = [1, ...otherGids];
    const bytes = encodeGids(gids);
    const maps = [
      createCsvLayer('L', gids),
      `<layer name="L"><data>${gids.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('')}</data></layer>`,
      createBase64Layer('', bytes),
      createBase64Layer('zlib', deflateSync(bytes)),
      createBase64Layer('gzip', gzipSync(bytes)),
      createBase64Layer('zstd', zstdCompressSync(bytes)),
    ].map((layer) => createTmx(3, 2, layer));
    for (const map of [...maps, createJsonMap({ width: 3, height: 2, layers: [{ type: 'tilelayer', data: gids }] })]) {
      const level = await loadLevel(map, { solid: { tileProperty: 'collides' } });
      expect([...level.cells]).toEqual(gids.map((gid) => Number((gid & 0xff) === 1)));
    }
  });
  await fc.assert(encodings, { numRuns: 10 });
});

test('an infinite map has the bounds of its tiles, on either side of the origin', async () => {
  const chunk = (x, y, data) => ({ x, y, width: 2, height: 2, data });
  const chunks = [chunk(-2, -2, [0, 0, 0, 1]), chunk(2, 0, [1, 0, 0, 0]), chunk(40, 40, [0, 0, 0, 0])];
  const map = createJsonMap({
    infinite: true,
    width: 9,
    height: 9,
    layers: [{ type: 'tilelayer', name: 'L', chunks }],
  });
  const level = await loadLevel(map, { solid: { layer: 'L' } });
  expect(level).toMatchObject({ left: -16, top: -16, columns: 4, rows: 2 });
  expect([...level.cells]).toEqual([1, 0, 0, 0, 0, 0, 0, 1]);
  expect((await tiledFacts('map.tmx', createReader(map))).usedBounds).toEqual({ x: -1, y: -1, width: 4, height: 2 });
});

test('groups add their offsets, and multiply opacity, tint and parallax', async () => {
  const attributes = 'offsetx="3" opacity="0.5" parallaxx="0.5"';
  const body = `<group ${attributes} tintcolor="#ff8000">${createCsvLayer('L', [1], `${attributes} tintcolor="#808080"`)}</group>
    <group visible="0">${createCsvLayer('Hidden', [1])}</group>`;
  const { layers } = await loadLevel(createTmx(1, 1, body, 'parallaxoriginx="40"'));
  expect(layers).toMatchObject([
    { offsetX: 6, opacity: 0.25, tint: 0x804000, parallaxX: 0.25, parallaxY: 1, parallaxOriginX: 40 },
  ]);
});

test('an animated tile keeps the duration of each frame', async () => {
  const { layers } = await loadLevel(createTmx(1, 1, createCsvLayer('L', [5])));
  const { art } = layers[0].palette[1];
  expect([art.frameAt(11), art.frameAt(12), art.ticks]).toEqual([0, 1, 42]);
});

test('an object inherits from its template, and that from its tile', async () => {
  const template = `<template><tileset firstgid="11" source="../ground.tsx"/><object name="prize" gid="14" width="8" height="8">
    <properties><property name="sound" type="file" value="ping.ogg"/><property name="big" type="bool" value="false"/></properties>
    </object></template>`;
  const body = `<object id="7" template="parts\\coin.tx" x="10" y="40" width="20">
    <properties><property name="big" type="bool" value="true"/></properties></object>`;
  const [coin] = await collectMapObjects(body, 'coin', { 'parts/coin.tx': template });
  expect(coin).toMatchObject({ id: '7', name: 'prize', type: 'coin', x: 120, y: 36, width: 20, height: 8 });
  expect(coin.properties).toEqual({ value: 1, sound: 'parts/ping.ogg', big: true });
});

test("an object's own shape replaces its template's, and an empty name or size does not", async () => {
  const template =
    '<template><object name="rock" width="6" height="4"><polygon points="0,0 90,0 0,90"/></object></template>';
  const body = '<object id="1" template="a.tx" name="" width="0" height="0"><ellipse/></object>';
  const [rock] = await collectMapObjects(body, 'Things', { 'a.tx': template });
  expect(rock).toMatchObject({ name: 'rock', x: 103, y: 2, width: 6, height: 4, points: [] });
});

test('a tile object that preserves its aspect ratio is centred in its box', async () => {
  const extras = { 'ground.tsx': TILESET.replace('name="ground"', 'fillmode="preserve-aspect-fit"') };
  const objects = await collectMapObjects(
    '<object id="1" gid="1" x="0" y="32" width="80" height="32"/>',
    'Things',
    extras,
  );
  expect(objects).toMatchObject([{ x: 140, y: 16, width: 32, height: 32 }]);
});

test('a tile that is stretched to its cell and rotated is aligned to the bottom left corner', async () => {
  const map = createTmx(1, 1, createCsvLayer('L', [0x2000_0001])).replace('tilewidth="16"', 'tilewidth="32"');
  const { layers } = await loadLevel(
    map,
    {},
    { 'ground.tsx': TILESET.replace('name="ground"', 'tilerendersize="grid"') },
  );
  expect(layers[0].palette[1]).toMatchObject({ offsetX: 0, offsetY: 0, width: 32, height: 16, flipDiagonal: true });
});

test('a text object gives rules its text, and never collides', async () => {
  const sign = '<object id="1" width="40" height="20"><text wrap="1">Mind &lt;the&gt;\ngap</text></object>';
  expect(await collectMapObjects(sign, 'Things')).toMatchObject([{ text: 'Mind <the>\ngap' }]);
  const objects = [
    { width: 40, height: 20, text: { text: 'To do' } },
    { width: 8, height: 8 },
  ];
  const map = createJsonMap({ width: 4, height: 4, layers: [{ type: 'objectgroup', name: 'Walls', objects }] });
  expect((await loadLevel(map, { solid: { layer: 'Walls' } })).placements).toMatchObject([{ x: 4, y: 4 }]);
});

test('Add is drawn, and the facts list what is visible in Tiled and not drawn', async () => {
  const body = [
    createCsvLayer('Glow', [1], 'mode="add"'),
    createCsvLayer('Shade', [1], 'mode="multiply"'),
    createCsvLayer('Old', [1], 'mode="screen" visible="0"'),
    '<objectgroup name="Notes"><object><text>Hello</text></object></objectgroup>',
  ];
  const map = createTmx(1, 1, body.join(''));
  expect((await loadLevel(map)).layers).toMatchObject([{ additive: true }, { additive: false }]);
  expect((await tiledFacts('map.tmx', createReader(map))).notDrawn).toEqual([
    'the blend mode "multiply" of layer "Shade", which is drawn as Normal',
    'the text objects of layer "Notes"',
  ]);
});

test('an image layer with no offset is at its x and y', async () => {
  const { layers } = await loadLevel(createTmx(1, 1, '<imagelayer x="5" y="7"><image source="sky.png"/></imagelayer>'));
  expect(layers).toMatchObject([{ offsetX: 5, offsetY: 7 }]);
});

test('a property with no value has the default of its type', async () => {
  const properties = ['int', 'float', 'bool', 'string', 'object'].map(
    (type) => `<property name="${type}" type="${type}"/>`,
  );
  const [object] = await collectMapObjects(
    `<object><properties>${properties.join('')}</properties></object>`,
    'Things',
  );
  expect(object.properties).toEqual({ int: 0, float: 0, bool: false, string: '', object: null });
});

test('an object rotates about its position, which for a tile is its bottom left', async () => {
  const size = 'x="0" y="0" width="20" height="10" rotation="90"';
  const objects = await collectMapObjects(`<object id="1" ${size}/><object id="2" gid="1" ${size}/>`, 'Things');
  expect(objects).toMatchObject([
    { x: 95, y: 10 },
    { x: 105, y: 10 },
  ]);
});

test('properties are read by type, and a type error names the object', async () => {
  const body = `<object id="1" name="lift"><properties>
      <property name="speed" type="float" value="1.5"/><property name="track" type="object" value="2"/>
      <property name="none" type="object" value="0"/><property name="gone" type="object" value="9"/>
      <property name="note">two\nlines</property>
      <property name="list" type="list"><item type="int" value="4"/><item type="class"><properties>
        <property name="on" type="bool" value="true"/></properties></item></property>
    </properties></object><object id="2" x="5" y="5"><polyline points="0,0 10,-2"/></object>`;
  const [lift] = await collectMapObjects(body, 'lift');
  expect([lift.number('speed'), lift.string('note'), lift.boolean('off', false)]).toEqual([1.5, 'two\nlines', false]);
  expect(lift.properties.list).toEqual([4, { on: true }]);
  expect(lift.path('track')).toEqual([
    { x: 105, y: 5 },
    { x: 115, y: 3 },
  ]);
  expect(lift.reference('none')).toBeUndefined();
  expect(() => lift.number('sped')).toThrow(
    'map.tmx: the property "sped" of object 1 (lift) is missing. Did you mean "speed"?',
  );
  expect(() => lift.string('speed')).toThrow('must be a string, got 1.5');
  expect(() => lift.reference('gone')).toThrow('refers to object 9, which does not exist');
});

test('ignores a byte-order mark and CRLF line endings', async () => {
  const map = createTmx(2, 1, createCsvLayer('L', [1, 2]));
  const rules = { solid: { layer: 'L' } };
  const toWindowsText = (text) => `\uFEFF${text.replaceAll('\n', ' \r\n')}`;
  const [clean, windows] = [
    await loadLevel(map, rules),
    await loadLevel(toWindowsText(map), rules, { 'ground.tsx': toWindowsText(TILESET) }),
  ];
  expect([windows.cells, windows.kinds]).toEqual([clean.cells, clean.kinds]);
});

test('a level loads without its art, and a non-PNG image is rejected when the art loads', async () => {
  const readLog = [];
  const read = readFrom(
    {
      'map.tmx': createTmx(1, 1, createCsvLayer('L', [1])),
      'ground.tsx': TILESET.replace('.png', '.bmp'),
      'ground.bmp': 'BM',
    },
    readLog,
  );
  const { layers } = await tiledLevel('./map.tmx').load(read);
  expect(readLog).toEqual(['map.tmx', 'ground.tsx']);
  await expect(listLayerAssets(layers[0])[0].load(read)).rejects.toThrow('ground.bmp: this is not a PNG');
});

const zeros = new Uint8Array(4_000_000);
const hugeWindow = Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0, 0xa0, 0x23, 0, 0, 0);
const usesTemplate = createTmx(1, 1, '<objectgroup><object template="a.tx"/></objectgroup>');
const cycle = { 'a.tx': { object: { template: 'b.tx' } }, 'b.tx': { object: { template: 'a.tx' } } };
const farChunks = [0, 9000].map((x) => ({ x, y: x, width: 1, height: 1, data: [1] }));

test.each([
  ['an isometric map', createTmx(1, 1, '').replace('orthogonal', 'isometric'), 'this map is isometric'],
  ['a hexagonal map', createTmx(1, 1, '').replace('orthogonal', 'hexagonal'), 'this map is hexagonal'],
  [
    'a missing tileset',
    createTmx(1, 1, '').replace('ground', 'gone'),
    'its tileset cannot be read. gone.tsx: no such file',
  ],
  ['a template cycle', usesTemplate, 'its templates form a cycle: map.tmx -> a.tx -> b.tx -> a.tx'],
  [
    'a zlib bomb',
    createTmx(1, 1, createBase64Layer('zlib', deflateSync(zeros))),
    'the data of layer "L" inflates past its limit of 4',
  ],
  ['a gzip bomb', createTmx(1, 1, createBase64Layer('gzip', gzipSync(zeros))), 'the data of layer "L" inflates past'],
  [
    'a zstd bomb',
    createTmx(1, 1, createBase64Layer('zstd', zstdCompressSync(zeros))),
    'the data of layer "L" inflates past',
  ],
  [
    'a zstd window of 1 GB',
    createTmx(1, 1, createBase64Layer('zstd', hugeWindow)),
    'the data of layer "L" inflates past',
  ],
  [
    'too many cells',
    createTmx(8001, 8000, createCsvLayer('L', [1])),
    'a layer of 8001x8000 cells takes the map past the limit',
  ],
  [
    'chunks too far apart',
    createJsonMap({ width: 1, height: 1, layers: [{ type: 'tilelayer', chunks: farChunks }] }),
    'a layer of 9001x9001',
  ],
  ['too few cells', createTmx(2, 1, createCsvLayer('L', [1])), 'the data of layer "L" has 1 cells, expected 2'],
  [
    'a tile in no tileset',
    createTmx(1, 1, createCsvLayer('L', [1])).replace('firstgid="1"', 'firstgid="2"'),
    'the layer "L" uses tile 1',
  ],
  ['deep XML', createTmx(1, 1, '<group>'.repeat(300) + '</group>'.repeat(300)), 'the file is nested too deeply'],
  ['XML deeper than the stack', '<a>'.repeat(100_000), 'the file is nested too deeply'],
  ['deep JSON', '['.repeat(100_000) + ']'.repeat(100_000), 'the file is nested too deeply'],
  ['a tileset in place of a map', TILESET, 'expected a Tiled map, got a "tileset"'],
  [
    'an embedded image',
    createTmx(
      1,
      1,
      '<imagelayer name="Sky"><image format="png"><data encoding="base64">AAAA</data></image></imagelayer>',
    ),
    'this is not a valid Tiled layer ("Sky"): embedded: the image is stored inside the file',
  ],
  [
    'a misspelt orientation',
    createTmx(1, 1, '').replace('orthogonal', 'orthogonal '),
    'this is not a valid Tiled map: orientation',
  ],
  [
    'a misspelt order',
    createTmx(1, 1, '<objectgroup draworder="Index"/>'),
    'this is not a valid Tiled layer: draworder',
  ],
  ['a non-numeric size', createTmx('wide', 1, ''), 'this is not a valid Tiled map: width'],
])('rejects %s with the file name and cause', async (_, map, cause) => {
  await expect(loadLevel(map, {}, cycle)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(`map.tmx: ${cause}`),
  });
});

test.each(['objectalignment', 'tilerendersize', 'fillmode'])('rejects a misspelt %s', async (name) => {
  const extras = { 'ground.tsx': TILESET.replace('name="ground"', `${name}="TopLeft"`) };
  await expect(loadLevel(createTmx(1, 1, ''), {}, extras)).rejects.toThrow(
    `ground.tsx: this is not a valid Tiled tileset: ${name}`,
  );
});

test('rejects malformed XML with its line number', async () => {
  await expect(loadLevel(createTmx(1, 1, '<layer name=L>'))).rejects.toThrow('map.tmx:4: this is not valid XML');
});

test('rejects a small file that repeats a large tile past the complexity limit', async () => {
  const animation = Array.from({ length: 4000 }, () => ({ tileid: 0, duration: 1 }));
  const tileset = { tilewidth: 16, tileheight: 16, image: 'a.png', columns: 1, tiles: [{ id: 0, animation }] };
  const map = createTmx(1, 1, `<objectgroup>${'<object gid="1"/>'.repeat(2001)}</objectgroup>`);
  await expect(loadLevel(map, {}, { 'ground.tsx': tileset })).rejects.toThrow(
    'map.tmx: its objects and tiles exceed the limit',
  );
});

test('JSON from before Tiled 1.2, with properties keyed by name, still reads', async () => {
  const tilesets = [
    {
      firstgid: 1,
      tilewidth: 16,
      tileheight: 16,
      tileproperties: { 1: { wall: 'true' } },
      tiles: { 0: { type: 'ice' } },
    },
  ];
  const layers = [{ type: 'tilelayer', data: [1, 2, 3], properties: { depth: 2 } }];
  const solid = [{ tileProperty: 'wall' }, { type: 'ice', layerProperty: { depth: 2 } }];
  expect([...(await loadLevel(createJsonMap({ width: 3, height: 1, tilesets, layers }), { solid })).cells]).toEqual([
    1, 1, 0,
  ]);
});
