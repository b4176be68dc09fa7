import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { tile } from '../../levels/index.ts';
import { prefab } from '../../world/index.ts';
import { readFrom } from '../testing/files.ts';
import { createCsvLayer, TILESET, createTmx } from '../testing/tiled.ts';
import { tiledLevel, tiledLevels } from '../tiled.ts';

const [FLIP_X, FLIP_Y, DIAGONAL] = [0x8000_0000, 0x4000_0000, 0x2000_0000];
const Ladder = tile({ collision: 'trigger', prefab: prefab('ladder') });
const createPropertyXml = (name, value = 'true') =>
  `<properties><property name="${name}" value="${value}"/></properties>`;
const loadLevel = (columns, rows, body, rules, tileset = TILESET) =>
  tiledLevel('map.tmx', rules).load(readFrom({ 'map.tmx': createTmx(columns, rows, body), 'ground.tsx': tileset }));
const formatCollisions = (level) => [...level.cells].map((cell) => level.kinds[cell - 1]?.collision ?? '').join();
const formatVertices = (shape) =>
  shape
    .flatMap((x, i) => (i % 2 ? [] : `${x},${shape[i + 1]}`))
    .sort()
    .join(' ');
const listBodies = (level) =>
  level.placements.map(({ x, y, parts: [part] }) => ({ x, y, part: part.definition.name, ...part.values }));
const loadObjectLayer = (body, rule = 'solid') =>
  loadLevel(4, 4, `<objectgroup name="L">${body}</objectgroup>`, { [rule]: { layer: 'L' } });

test.each([
  [{ tileProperty: 'collides' }, 'solid,,,solid'],
  [{ layer: 'A' }, 'solid,solid,,'],
  [{ layer: 'Group' }, ',,solid,solid'],
  [{ layerProperty: 'hard' }, ',,solid,solid'],
  [{ layerProperty: { hard: 'very' } }, ',,solid,solid'],
  [{ type: 'ladder' }, ',solid,solid,'],
  [{ layer: 'A', type: 'ladder' }, ',solid,,'],
  [[{ layer: 'A' }, { type: 'ladder' }], 'solid,solid,solid,'],
])('the selector %j matches the expected cells', async (solid, expected) => {
  const body = `${createCsvLayer('A', [1, 3, 0, 0])}<group name="Group">${createCsvLayer('B', [0, 0, 3, 1], 'visible="0"', createPropertyXml('hard', 'very'))}</group>`;
  expect(formatCollisions(await loadLevel(4, 1, body, { solid }))).toBe(expected);
});

test('rule priority is objects, tiles, oneWay, solid', async () => {
  const Coin = prefab('coin');
  const rules = {
    solid: { layer: 'L' },
    oneWay: { tileProperty: { collides: false } },
    tiles: [{ type: 'ladder', tile: Ladder }],
    objects: { coin: Coin },
  };
  const level = await loadLevel(4, 1, createCsvLayer('L', [1, 5, 3, 4]), rules);
  expect(formatCollisions(level)).toBe('solid,oneWay,trigger,');
  expect(level.kinds).toContain(Ladder);
  expect(level.placements).toMatchObject([{ prefab: Coin, x: 56, y: 8 }]);
  const [{ cells, palette }] = level.layers;
  expect([...cells].map((cell) => palette[cell] !== undefined)).toEqual([true, true, true, false]);
  expect(tiledLevel('map.tmx', rules).prefabs).toEqual([Coin, Ladder.prefab]);
});

test.each([
  [0, '0,1 1,0 1,1'],
  [FLIP_X, '0,0 0,1 1,1'],
  [FLIP_Y, '0,0 1,0 1,1'],
  [DIAGONAL + FLIP_X, '0,0 0,1 1,1'],
  [DIAGONAL + FLIP_X + FLIP_Y, '0,0 0,1 1,0'],
])('a slope with the flips %i is flipped like its image', async (flips, expected) => {
  const { kinds } = await loadLevel(1, 1, createCsvLayer('L', [2 + flips]), { solid: { hasShapes: true } });
  expect(kinds[0].shapes.map(formatVertices)).toEqual([expected]);
});

test('a concave shape becomes its edges, and if it is one-way only those that face up', async () => {
  const shapes = async (rule) =>
    (await loadLevel(1, 1, createCsvLayer('L', [6]), { [rule]: { layer: 'L' } })).kinds[0].shapes;
  expect(await shapes('solid')).toHaveLength(5);
  expect(await shapes('oneWay')).toEqual([
    [0, 0, 0.5, 0.5],
    [0.5, 0.5, 1, 0],
  ]);
});

test('layers that share a cell keep all collision, in either order', async () => {
  const layers = [createCsvLayer('A', [2, 2, 1]), createCsvLayer('B', [2 + FLIP_X, 1, 3])];
  for (const body of [layers.join(''), layers.toReversed().join('')]) {
    const level = await loadLevel(3, 1, body, {
      solid: { tileProperty: 'collides' },
      tiles: [{ type: 'ladder', tile: Ladder }],
    });
    expect([...level.cells].map((cell) => level.kinds[cell - 1].shapes?.length)).toEqual([2, undefined, undefined]);
    expect(listBodies(level)).toMatchObject([{ part: 'Trigger', x: 40, y: 8, width: 16, height: 16 }]);
    expect(level.placements[0].prefab).toBe(Ladder.prefab);
  }
});

test('a large tile fills the cells that it covers, up and to the right', async () => {
  const large = TILESET.replace('tilewidth="16" tileheight="16"', 'tilewidth="32" tileheight="32"');
  const layer = createCsvLayer('L', [0, 0, 0, 0, 1, 0]);
  expect(formatCollisions(await loadLevel(3, 2, layer, { solid: { layer: 'L' } }, large))).toBe(
    ',solid,solid,,solid,solid',
  );
  expect(formatCollisions(await loadLevel(3, 2, layer, { oneWay: { layer: 'L' } }, large))).toBe(',oneWay,oneWay,,,');
});

test('solid tiles are where the editor shows them, whatever the offsets of their layers', async () => {
  const offset = fc.integer({ min: -40, max: 40 });
  const property = fc.asyncProperty(offset, offset, async (first, second) => {
    const body = createCsvLayer('L', [1, 0], `offsetx="${first}"`) + createCsvLayer('L', [0, 1], `offsetx="${second}"`);
    const level = await loadLevel(1, 2, body, { solid: { layer: 'L' } });
    const centres = [...level.cells].flatMap((cell, i) => (cell ? level.left + (i % level.columns) * 16 + 8 : []));
    expect([...centres, ...level.placements.map(({ x }) => x)]).toEqual([first + 8, second + 8]);
  });
  await fc.assert(property, { numRuns: 30, examples: [[3, 35]] });
});

test('boxes and circles become bodies, also when they are rotated by 90°', async () => {
  const level = await loadObjectLayer(`<object x="10" y="0" width="20" height="4" rotation="90"/>
    <object x="0" y="0" width="10" height="10"><ellipse/></object><object x="3" y="3"><point/></object>`);
  expect(listBodies(level)).toMatchObject([
    { part: 'Body', x: 8, y: 10, width: 4, height: 20 },
    { part: 'Body', x: 5, y: 5, radius: expect.closeTo(5) },
  ]);
});

test('polygons and polylines become segments, and a one-way polygon keeps only its top', async () => {
  const formatEndpoints = (level) =>
    listBodies(level)
      .map(({ x, y, x1, y1, x2, y2 }) => formatVertices([x + x1, y + y1, x + x2, y + y2]))
      .sort();
  const ramp = '<object x="0" y="8"><polygon points="0,0 8,0 8,-8"/></object>';
  expect(formatEndpoints(await loadObjectLayer(ramp))).toEqual(['0,8 8,0', '0,8 8,8', '8,0 8,8']);
  expect(formatEndpoints(await loadObjectLayer(ramp, 'oneWay'))).toEqual(['0,8 8,0']);
  expect(formatEndpoints(await loadObjectLayer(ramp.replace('polygon', 'polyline')))).toEqual(['0,8 8,8', '8,0 8,8']);
});

test('a tile object that a property makes solid collides and is still drawn', async () => {
  const body = `<objectgroup><object gid="1" x="0" y="32" width="64" height="8">${createPropertyXml('body', 'static')}</object>
    <object gid="1" x="0" y="16">${createPropertyXml('body', 'dynamic')}</object></objectgroup>`;
  const level = await loadLevel(4, 4, body, { solid: { objectProperty: { body: 'static' } } });
  expect(listBodies(level)).toMatchObject([{ x: 32, y: 28, width: 64, height: 8 }]);
  expect(level.layers[0].sprites.map(({ y }) => y)).toEqual([8, 28]);
});

test('layers above the objects are drawn in front of sprites, unless `foreground` is set', async () => {
  const body = `${createCsvLayer('Back', [1])}<objectgroup><object name="hero"/></objectgroup>${createCsvLayer('Front', [1])}`;
  const loadForegroundFlags = async (overrides) =>
    (await loadLevel(1, 1, body, { objects: { hero: prefab() }, ...overrides })).layers.map(({ order }) => order > 0);
  expect(await loadForegroundFlags({})).toEqual([false, true]);
  expect(await loadForegroundFlags({ foreground: ['Back'] })).toEqual([true, false]);
});

test('a rule that matches nothing lists what the map has', async () => {
  const expectRejection = (rules) => expect(loadLevel(2, 1, createCsvLayer('Ground', [1, 4]), rules)).rejects;
  await expectRejection({ solid: { layer: ['Ground', 'Walls'] } }).toThrow(
    'map.tmx: the rule `solid: {"layer":"Walls"}` matches nothing. The map has:\n  layer: Ground\n  type: coin\n  tileProperty: collides, value',
  );
  await expectRejection({ objects: { Coins: prefab() } }).toThrow(
    '"Coins" in `objects` matches nothing. Did you mean "coin"?',
  );
});

test('a shared rule has to match in only one map', async () => {
  const read = readFrom({
    'a.tmx': createTmx(1, 1, createCsvLayer('L', [1])),
    'b.tmx': createTmx(1, 1, createCsvLayer('L', [4])),
    'ground.tsx': TILESET,
  });
  const { a, b } = tiledLevels({ a: 'a.tmx', b: 'b.tmx' }, { objects: { coin: prefab() } });
  expect((await a.load(read)).placements).toHaveLength(0);
  expect((await b.load(read)).placements).toHaveLength(1);
  expect((await b.withFile('./a.tmx').load(read)).placements).toHaveLength(0);
  await expect(tiledLevels({ a: 'a.tmx' }, { objects: { coin: prefab() } }).a.load(read)).rejects.toThrow(
    'matches nothing',
  );
});

test('rejects a misspelt rule at definition time', () => {
  expect(() => tiledLevel('map.tmx', { solids: {} })).toThrow('Did you mean "solid"?');
  expect(() => tiledLevel('map.tmx', { solid: { layers: 'A' } })).toThrow('Did you mean "layer"?');
  expect(() => tiledLevel('map.tmx', { solid: 'Ground' })).toThrow('needs a condition');
  expect(() => tiledLevel('map.tmx', { objects: { coin: undefined } })).toThrow('"coin" must be a prefab');
});

test('rejects an object whose class differs from a rule only by case or spaces', async () => {
  const body = '<objectgroup><object id="1" type="coin"/><object id="2" type="Coin "/></objectgroup>';
  await expect(loadLevel(1, 1, body, { objects: { coin: prefab() } })).rejects.toThrow(
    'map.tmx: object 2 has the class "Coin "',
  );
});
