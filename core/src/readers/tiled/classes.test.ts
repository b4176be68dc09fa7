import { expect, test } from 'vitest';
import { defineGame, loadGame, loadLevelFile } from '../../game/index.ts';
import { prefab } from '../../world/index.ts';
import { readFrom } from '../testing/files.ts';
import { createCsvLayer, TILESET, TILED_PROJECT, createTmx } from '../testing/tiled.ts';
import { tiledLevel } from '../tiled.ts';

const project = 'editor/game.tiled-project';
const createReader = (map, extraFiles) =>
  readFrom({ 'map.tmx': map, 'ground.tsx': TILESET, [project]: TILED_PROJECT, ...extraFiles });
const createRecordingRule = (mapObjects) => ({ prefab: prefab(), parts: (source) => (mapObjects.push(source), []) });
const createObjectMap = (objects) => ({
  orientation: 'orthogonal',
  width: 1,
  height: 1,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [{ firstgid: 1, source: 'ground.tsx' }],
  layers: [{ type: 'objectgroup', name: 'Things', objects }],
});

async function collectMapObjects(objects, extraFiles) {
  const mapObjects = [];
  await tiledLevel('map.tmx', { project, objects: { Things: createRecordingRule(mapObjects) } }).load(
    createReader(createObjectMap(objects), extraFiles),
  );
  return mapObjects;
}

test("an object has its class's defaults, overridden by its tile's properties and then its own", async () => {
  const ownProperties = [{ name: 'value', type: 'int', value: 9 }];
  const coins = await collectMapObjects([
    { type: 'coin' },
    { gid: 4 },
    { gid: 4, properties: ownProperties },
    { gid: 4, type: 'rock' },
  ]);
  const prize = { sound: 'editor/ping.ogg', count: 2, gate: null };
  expect(coins.map(({ properties }) => properties)).toEqual([
    { value: 5, prize },
    { value: 1, prize },
    { value: 9, prize },
    { value: 1 },
  ]);
});

test("a class value in JSON takes its members' types and defaults from the project, and replaces an inherited one", async () => {
  const prize = (value) => [{ name: 'prize', type: 'class', propertytype: 'Prize', value }];
  const template = { object: { properties: prize({ count: 7 }) } };
  const objects = [{ id: 1, template: 'a.tj', properties: prize({ sound: './pop.ogg', gate: 1 }) }];
  const [{ properties }] = await collectMapObjects(objects, { 'a.tj': template });
  expect(properties.prize).toEqual({ sound: 'pop.ogg', count: 1, gate: { id: '1' } });
});

test('tiles, layers and maps have the defaults of the classes whose useAs includes them', async () => {
  const mapObjects = [];
  const body = createCsvLayer('A', [3, 1, 0]) + createCsvLayer('B', [0, 0, 1], 'class="Zone"');
  const solid = [{ tileProperty: 'climbs' }, { layerProperty: 'wet' }];
  const level = tiledLevel('map.tmx', { project, solid, map: createRecordingRule(mapObjects) });
  expect([...(await level.load(createReader(createTmx(3, 1, body, 'class="Zone"')))).cells]).toEqual([1, 0, 1]);
  expect(mapObjects).toMatchObject([{ type: 'Zone', properties: { wet: true } }]);
  expect((await collectMapObjects([{ type: 'Zone' }]))[0].properties).toEqual({});
});

test("a map beside a log has the classes of the game's project", async () => {
  const levels = { first: tiledLevel('map.tmx', { project, solid: { tileProperty: 'climbs' } }) };
  const game = await loadGame(
    defineGame({ id: 'classes', levels }),
    createReader(createTmx(1, 1, createCsvLayer('A', [3]))),
  );
  const readLogDirectory = readFrom({
    'test.tmx': createTmx(2, 1, createCsvLayer('A', [1, 3])),
    'ground.tsx': TILESET,
  });
  const { cells } = (await loadLevelFile(game, './test.tmx', readLogDirectory)).levels.get('./test.tmx');
  expect([...cells]).toEqual([0, 1]);
});

const recursiveClass = { name: 'coin', type: 'class', useAs: ['object', 'property'] };

test.each([
  [
    { propertyTypes: [{ ...recursiveClass, members: [{ name: 'a', type: 'class', propertyType: 'coin' }] }] },
    'the class "coin" is a member of itself',
  ],
  [
    { propertyTypes: [{ ...recursiveClass, type: 'Class' }] },
    'this is not a valid Tiled project: propertyTypes.0.type',
  ],
  [{ layers: [] }, 'this is not a valid Tiled project: propertyTypes is missing'],
])('rejects an invalid project with its file name', async (json, cause) => {
  await expect(collectMapObjects([{ type: 'coin' }], { [project]: json })).rejects.toThrow(`${project}: ${cause}`);
});
