import { expect, test } from 'vitest';
import { createWorld, defineGame, loadGame } from '../game/index.ts';
import { tile } from '../levels/index.ts';
import { Body, Trigger } from '../physics/index.ts';
import { prefab } from '../world/index.ts';
import { ldtkLevel, ldtkLevels } from './ldtk.ts';
import { ldtkFacts } from './ldtk/facts.ts';
import { readFrom } from './testing/files.ts';
import { createLdtkLayer, createLdtkSample, createLdtkProject, createLdtkLevel } from './testing/ldtk.ts';

const loadLevel = (rules, json) =>
  ldtkLevel('world.ldtk', rules).load(readFrom(json ? { 'world.ldtk': json } : createLdtkSample()));
const formatSolidCells = (level) =>
  [...level.cells].map((cell) => (level.kinds[cell - 1]?.collision === 'solid' ? '#' : '.')).join('');
const createRecordingRule = (mapObjects) => ({ prefab: prefab(), parts: (source) => (mapObjects.push(source), []) });

test.each([
  [{ intGrid: 1 }, '...#..'],
  [{ intGrid: ['stone', 'ladder'] }, '..#.##'],
  [{ intGrid: 'walls' }, '...##.'],
  [{ layer: 'Ground' }, '..####'],
  [{ tileProperty: 'Spikes' }, '...#..'],
])('the selector %j matches the expected cells', async (solid, expected) => {
  expect(formatSolidCells(await loadLevel({ solid }))).toBe(expected);
});

test('layers with different cell sizes merge into the finer grid', async () => {
  const fine = createLdtkLayer('IntGrid', 'Fine', { __gridSize: 8, __cWid: 2, __cHei: 1, intGridCsv: [1, 0] });
  const coarse = createLdtkLayer('IntGrid', 'Coarse', { __cHei: 1, intGridCsv: [0, 0, 1] });
  const level = await loadLevel(
    { solid: { intGrid: 1 } },
    createLdtkProject([createLdtkLevel('A', [fine, coarse], { pxHei: 16 })]),
  );
  expect([level.tileWidth, formatSolidCells(level)]).toEqual([8, '#...##....##']);
});

test('stacked tiles are drawn in order, with their flips and alpha', async () => {
  const { layers } = await loadLevel({});
  expect(layers.map(({ cells, palette }) => palette[cells[3]])).toMatchObject([
    { flipX: false, flipY: false, alpha: 1 },
    { flipX: true, flipY: true, alpha: 0.5 },
  ]);
  expect(layers[0].palette[1].art.assets[0].path).toBe('art/tiles.png');
});

test('tiles off the grid keep their file order', async () => {
  const autoLayerTiles = [19, 5].map((x) => ({ px: [x, 0], src: [0, 0], f: 0 }));
  const { layers } = await loadLevel(
    {},
    createLdtkProject([createLdtkLevel('A', [createLdtkLayer('AutoLayer', 'Grass', { autoLayerTiles })])]),
  );
  expect(layers).toMatchObject([
    {
      sprites: [
        { x: 27, y: 8 },
        { x: 13, y: 8 },
      ],
    },
  ]);
});

test('a parallax layer scales about the centre of its level', async () => {
  const far = createLdtkLayer('Tiles', 'Far', { layerDefUid: 2, gridTiles: [{ px: [0, 0], src: [0, 0], f: 0 }] });
  const { layers } = await loadLevel({}, createLdtkProject([createLdtkLevel('A', [far])]));
  expect(layers).toMatchObject([{ parallaxX: 0.5, parallaxOriginX: 24, tileWidth: 8, offsetX: 12, offsetY: 8 }]);
});

test('entities give their fields, and references cross levels', async () => {
  const mapObjects = [];
  await loadLevel({
    objects: { Guard: createRecordingRule(mapObjects), Door: createRecordingRule(mapObjects) },
    map: createRecordingRule(mapObjects),
  });
  const [hall, guard, door] = mapObjects;
  expect([hall.name, hall.width, hall.string('music')]).toEqual(['Hall', 48, 'hall.ogg']);
  expect(guard).toMatchObject({ x: 8, y: 10, width: 8, height: 12 });
  expect([guard.number('speed'), guard.path('patrol'), guard.string('loot', 'none')]).toEqual([
    2.5,
    [{ x: 40, y: 8 }],
    'none',
  ]);
  expect(door.reference('to')).toMatchObject({ level: 'Vault', x: 4, y: 10 });
  expect(() => guard.string('loot')).toThrow(
    'world.ldtk: the property "loot" of object guard (Guard) in Hall is not set',
  );
});

test('a link resolves an entity of its own level, and gives undefined for one of another level', async () => {
  const linkedObjects = [];
  const createLinkRule = (field) => ({
    prefab: prefab(),
    link: (_, source, placed) => linkedObjects.push(placed(source.reference(field))),
  });
  const { placements } = await loadLevel({ objects: { Guard: createLinkRule('door'), Door: createLinkRule('to') } });
  for (const placement of placements) placement.link(undefined, (index) => placements[index].x);
  expect(linkedObjects).toEqual([40, undefined]);
});

test('a neighbour spawns at its position relative to the level', async () => {
  const mapObjects = [];
  await loadLevel({ level: 'Vault', neighbours: createRecordingRule(mapObjects) });
  expect(mapObjects).toMatchObject([{ name: 'Hall', x: -24, y: 0, width: 48, height: 32, properties: { worldX: 0 } }]);
});

test('the levels of a linear world are consecutive, and are not neighbours of other worlds', async () => {
  const levels = ['A', 'B', 'C'].map((name) => createLdtkLevel(name, [], { worldX: -1, worldY: -1 }));
  const worlds = ['Horizontal', 'Vertical'].map((direction) => ({
    identifier: direction,
    worldLayout: `Linear${direction}`,
    levels,
  }));
  const mapObjects = [];
  await loadLevel(
    { level: 'B', world: 'Vertical', neighbours: createRecordingRule(mapObjects) },
    createLdtkProject([], { worlds }),
  );
  expect(mapObjects).toMatchObject([
    { name: 'A', x: 24, y: -16 },
    { name: 'C', x: 24, y: 48 },
  ]);
  await expect(loadLevel({ level: 'B' }, createLdtkProject([], { worlds }))).rejects.toThrow(
    'Set `world` to one of Horizontal, Vertical',
  );
});

test('the levels of a project share one read, and a reload reads the files again', async () => {
  const readLog = [];
  const read = readFrom(createLdtkSample(), readLog);
  const { Hall, Vault } = ldtkLevels('world.ldtk', ['Hall', 'Vault'], { objects: { Guard: prefab() } });
  expect([(await Hall.load(read)).placements.length, (await Vault.load(read)).placements.length]).toEqual([1, 0]);
  expect(readLog).toEqual(['world.ldtk', 'world/Vault.ldtkl']);
  await Hall.load(read);
  expect(readLog).toHaveLength(4);
});

test('facts count values, tiles and entities', async () => {
  const { levels } = await ldtkFacts('world.ldtk', readFrom(createLdtkSample()));
  expect(levels.map((level) => level.entitiesByType)).toEqual([{ Guard: 1, Door: 1 }, { Door: 1 }]);
  expect(levels[1].layers.Ground).toMatchObject({
    intGridCells: 4,
    intGridByValue: { 1: 1, 2: 1, 3: 2 },
    tiles: 3,
    tileCells: 2,
  });
});

test.each([
  ['an unknown level', { level: 'Hal' }, undefined, 'there is no level "Hal". Did you mean "Hall"?'],
  [
    'an unknown value',
    { tiles: [{ intGrid: 'lava', tile: tile() }] },
    undefined,
    'intGrid: 1 dirt (walls), 2 stone (walls), 3 ladder',
  ],
  [
    'a missing level file',
    {},
    createLdtkSample()['world.ldtk'],
    'its level Vault cannot be read. world/Vault.ldtkl: no such file',
  ],
  ['a project before 1.0', {}, createLdtkProject([], { jsonVersion: '0.9.3' }), 'before LDtk 1.0'],
  [
    'a short IntGrid',
    {},
    createLdtkProject([createLdtkLevel('A', [createLdtkLayer('IntGrid', 'G')])]),
    'the layer "G" has 0 cells, expected 6',
  ],
])('rejects %s with the file name and cause', async (_, rules, json, cause) => {
  const { message } = await loadLevel(rules, json).catch((error) => error);
  expect(message).toMatch(/^world\.ldtk: /);
  expect(message).toContain(cause);
});

test.each([
  ['a body', [Body({ width: 8, height: 20 })], 6],
  ['a trigger', [Trigger({ radius: 2 })], 14],
  ['no shape', [], 10],
])('an entity with a bottom pivot is bottom-aligned with %s', async (_, parts, y) => {
  const levels = { hall: ldtkLevel('world.ldtk', { objects: { Guard: prefab('guard', ...parts) } }) };
  const world = createWorld(await loadGame(defineGame({ id: 'keep', levels }), readFrom(createLdtkSample())));
  expect(world.find('guard').y).toBe(y);
});

test('a repeating background image repeats on both axes', async () => {
  const __bgPos = { topLeftPx: [20, 12], scale: [1, 1], cropRect: [0, 0, 8, 8] };
  const { layers } = await loadLevel(
    {},
    createLdtkProject([createLdtkLevel('A', [], { bgRelPath: 'sky.png', bgPos: 'Repeat', __bgPos })]),
  );
  expect(layers).toMatchObject([{ kind: 'image', offsetX: 20, offsetY: 12, repeatX: true, repeatY: true }]);
});

test('rejects a misspelt worldLayout', async () => {
  const json = createLdtkProject([createLdtkLevel('A', [])], { worldLayout: 'linearVertical' });
  await expect(loadLevel({}, json)).rejects.toThrow('world.ldtk: this is not a valid LDtk project: worldLayout');
});
