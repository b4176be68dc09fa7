import { expect, test } from 'vitest';
import {
  Body,
  button,
  choice,
  component,
  createWorld,
  defineGame,
  Ladder,
  loadGame,
  Persistent,
  Platformer,
  prefab,
  Respawn,
  tile,
  Traveller,
} from '../index.ts';
import {
  findActor,
  createPlatformerPrefab,
  stepWithInput,
  createTestWorld as textRoom,
} from '../testing/test-world.ts';
import { ldtkLevel, ldtkLevels } from './ldtk.ts';
import { readFrom } from './testing/files.ts';
import { createEntity, createLdtkLayer, createLdtkProject, createLdtkLevel } from './testing/ldtk.ts';

const ladder = tile({ prefab: prefab(Ladder()) });
const controller = Platformer({ maxRun: 120, gravity: 900, jumpSpeed: 300, climbSpeed: 60 });
const player = prefab('player', Body({ width: 8, height: 12 }), controller, Persistent(), Traveller());

/** A level of 16 px cells at `worldX`, `worldY`. `#` is dirt and `H` a ladder. */
function createLevel(name, worldX, worldY, rows, ...entityInstances) {
  const intGridCsv = [...rows.join('')].map((cell) => '.# H'.indexOf(cell));
  const size = { __cWid: rows[0].length, __cHei: rows.length };
  const layers = [
    createLdtkLayer('Entities', 'Things', { entityInstances }),
    createLdtkLayer('IntGrid', 'Ground', { ...size, intGridCsv }),
  ];
  return createLdtkLevel(name, layers, { worldX, worldY, pxWid: 16 * size.__cWid, pxHei: 16 * size.__cHei });
}

const createPlayerEntity = (x, y) => createEntity('Player', `player ${x}`, [x, y]);
const createReader = (...rooms) => readFrom({ 'world.ldtk': createLdtkProject(rooms) });

async function createGameWorld(rooms, rules = {}) {
  const names = rooms.map(({ identifier }) => identifier);
  const levels = ldtkLevels('world.ldtk', names, {
    solid: { intGrid: 1 },
    objects: { Player: player },
    neighbours: true,
    ...rules,
  });
  const actions = { left: button(), right: button(), up: button(), down: button() };
  return createWorld(await loadGame(defineGame({ id: 'rooms', actions, levels }), createReader(...rooms)));
}

test('the trajectory through two levels equals that through one level of the same length', async () => {
  const createFloorRows = (cells) => ['.'.repeat(cells), '#'.repeat(cells)];
  const singleLevelWorld = await createGameWorld([
    createLevel('A', 0, 0, createFloorRows(12), createPlayerEntity(8, 16)),
  ]);
  const twoLevelWorld = await createGameWorld([
    createLevel('A', 0, 0, createFloorRows(4), createPlayerEntity(8, 16)),
    createLevel('B', 64, -16, ['........', ...createFloorRows(8)], createPlayerEntity(120, 32)),
  ]);
  const visited = new Set();
  for (let tick = 0; tick < 300; tick++) {
    for (const world of [singleLevelWorld, twoLevelWorld]) world.step({ right: tick < 120, left: tick >= 120 });
    const [expected, actual] = [singleLevelWorld, twoLevelWorld].map((world) => world.find('player'));
    const [left, top] = twoLevelWorld.level === 'B' ? [64, -16] : [0, 0];
    expect(actual.x + left).toBeCloseTo(expected.x, 6);
    expect([actual.y + top, actual.get(Body).vx]).toEqual([expected.y, expected.get(Body).vx]);
    visited.add(twoLevelWorld.level);
  }
  expect([visited.size, twoLevelWorld.level, twoLevelWorld.count(Traveller)]).toEqual([2, 'A', 1]);
});

test('a side is still a wall where no neighbour adjoins it', async () => {
  const world = await createGameWorld([
    createLevel('A', 0, 0, ['..', '..', '##'], createPlayerEntity(8, 32)),
    createLevel('B', 32, -16, ['..', '##']),
  ]);
  stepWithInput(world, 120, 'right');
  expect([world.level, world.find('player').x]).toEqual(['A', 28]);
});

test.each([
  [8, 'A', 0],
  [56, 'B', 1],
])('a fall at x = %d past a neighbour of half the width ends in %s with %d players', async (x, level, players) => {
  const world = await createGameWorld([
    createLevel('A', 0, 0, ['....'], createPlayerEntity(x, 14)),
    createLevel('B', 32, 16, ['..', '##']),
  ]);
  stepWithInput(world, 120);
  expect([world.level, world.count(Traveller)]).toEqual([level, players]);
});

test('a fall that clears the edge in one tick enters the level below', async () => {
  const fast = prefab('player', Body({ width: 2, height: 2, vy: 2400 }), Persistent(), Traveller(), Respawn());
  const world = await createGameWorld(
    [createLevel('A', 0, 0, ['..'], createPlayerEntity(8, 14)), createLevel('B', 0, 16, ['..', '..', '##'])],
    {
      objects: { Player: fast },
    },
  );
  world.step();
  const object = world.find('player');
  expect([world.level, object.y, object.get(Body).vy, object.get(Respawn).safeY]).toEqual(['B', 17, 2400, 17]);
});

test('a ladder leads up into the next level, onto its top, and back down', async () => {
  const rooms = [
    createLevel('A', 0, 0, ['H', 'H', '#'], createPlayerEntity(8, 32)),
    createLevel('B', 0, -48, ['.', 'H', 'H']),
  ];
  const world = await createGameWorld(rooms, { tiles: [{ intGrid: 'ladder', tile: ladder }] });
  const stepAndGetPosition = (...buttons) => (
    stepWithInput(world, 200, ...buttons),
    [world.level, world.find('player').y]
  );
  expect([stepAndGetPosition('up'), stepAndGetPosition(), stepAndGetPosition('down')]).toEqual([
    ['B', 10],
    ['B', 10],
    ['A', 26],
  ]);
});

test('a save resumes where the player last stood, even in a level that spawns no player', async () => {
  const rooms = [
    createLevel('A', 0, 0, ['H', 'H', '#'], createPlayerEntity(8, 32)),
    createLevel('B', 0, -48, ['.', 'H', 'H']),
  ];
  const world = await createGameWorld(rooms, { tiles: [{ intGrid: 'ladder', tile: ladder }] });
  const saves = [];
  for (let tick = 0; tick < 200; tick++) {
    const wasInA = world.level === 'A';
    world.step({ up: tick > 0 });
    if ((wasInA && world.level === 'B') || world.events.some(({ name }) => name === 'arrived'))
      saves.push(world.save());
  }
  const resumed = saves.map((save) => {
    const resumedWorld = createWorld(world.game, { save: JSON.parse(JSON.stringify(save)) });
    stepWithInput(resumedWorld, 120);
    return [resumedWorld.level, resumedWorld.find('player').y, resumedWorld.count(Traveller)];
  });
  expect(resumed).toEqual([
    ['A', 26, 1],
    ['B', 10, 1],
  ]);
  expect(() => createWorld(world.game, { level: 'B' })).toThrow('B places no player. To start there');
  expect(() => createWorld(world.game, { save: { $level: 'b' } })).toThrow('no level "b"');
  expect(() => createWorld(world.game, { save: { $level: 'B', $at: [1] } })).toThrow('$at must be [x, y]');
});

test('the top of a ladder in a text level is walkable', () => {
  const world = textRoom(['......', '#HH###', '#HH###'], [[createPlatformerPrefab(), 8, 8]], { legend: { H: ladder } });
  for (let tick = 0; tick < 70; tick++) {
    world.step({ right: true });
    expect(findActor(world).object.y).toBe(8);
  }
  expect(findActor(world).object.x).toBeGreaterThan(56);
  expect(() => tile({ collision: 'solid', prefab: ladder.prefab })).toThrow('cannot be climbed');
});

test('an arrival position overrides the placement once, and needs a persistent object', async () => {
  const world = await createGameWorld([createLevel('A', 0, 0, ['....', '####'], createPlayerEntity(8, 16))]);
  const arrive = (...position) => (world.goTo('A', ...position), world.step(), world.find('player').x);
  expect([arrive({ x: 40, y: 10 }), arrive()]).toEqual([40, 8]);
  world.find('player').persistent = false;
  expect(() => arrive({ x: 40, y: 10 })).toThrow('player is not persistent');
});

async function collectMapObjects(...entities) {
  const mapObjects = [];
  const Chest = { prefab: prefab(), parts: (source) => (mapObjects.push(source), []) };
  await ldtkLevel('world.ldtk', { objects: { Chest } }).load(
    createReader(createLevel(`Room${entities.length}`, 0, 0, ['.'], ...entities)),
  );
  return mapObjects;
}

test('keys are distinct, and persist when entities are moved or added and the level is renamed', async () => {
  const many = await collectMapObjects(
    ...Array.from({ length: 500 }, (_, id) => createEntity('Chest', `c${id}`, [0, 0])),
  );
  const [moved] = await collectMapObjects(createEntity('Chest', 'c7', [9, 9]));
  expect(new Set(many.map(({ key }) => key).filter(Number.isSafeInteger)).size).toBe(500);
  expect(moved.key).toBe(many[7].key);
});

test('enums and lists are read by type', async () => {
  const fields = {
    kind: ['LocalEnum.Item', 'Gem'],
    loot: ['Array<LocalEnum.Item>', ['Key', null, 'Gem']],
    odds: ['Array<Int>', [1, 2]],
  };
  const [chest] = await collectMapObjects(createEntity('Chest', 'c', [0, 0], fields));
  const items = ['Gem', 'Key'];
  expect([chest.choice('kind', items), chest.choice('other', items, 'Key')]).toEqual(items);
  expect([chest.choices('loot', items), chest.strings('loot'), chest.numbers('odds')]).toEqual([
    ['Key', 'Gem'],
    ['Key', 'Gem'],
    [1, 2],
  ]);
  expect(() => chest.choices('loot', ['Gem'])).toThrow(
    '"loot" of object c (Chest) in Room1 must be one of Gem, got "Key"',
  );
  expect(() => chest.numbers('loot')).toThrow('must be a list of numbers');
});

test('an invalid value from parts names the file, the rule and the entity', async () => {
  const Mood = component('Mood', { fields: { is: choice(['calm']) } });
  const Player = { prefab: prefab(Mood()), parts: () => [Mood({ is: 'cross' })] };
  await expect(
    createGameWorld([createLevel('A', 0, 0, ['#'], createPlayerEntity(8, 0))], { objects: { Player } }),
  ).rejects.toThrow(
    'world.ldtk: in the rule "Player", for object player 8 (Player) in A: parts.Mood.is must be one of calm',
  );
});

test('rejects a neighbour that is not listed', async () => {
  const { A } = ldtkLevels('world.ldtk', ['A'], { neighbours: true });
  await expect(A.load(createReader(createLevel('A', 0, 0, ['.']), createLevel('B', 16, 0, ['.'])))).rejects.toThrow(
    'A has the neighbour B, which is not among the levels given to ldtkLevels',
  );
});

test('rejects a level whose walls or one-way tops would exceed the coordinate limit', async () => {
  const loadLargeLevel = (size) => {
    const ground = createLdtkLayer('IntGrid', 'Ground', { __cWid: 1, __cHei: 2, __gridSize: size, intGridCsv: [3, 1] });
    const rooms = [
      createLdtkLevel('A', [ground], { pxWid: size, pxHei: size }),
      createLdtkLevel('B', [], { worldX: size }),
    ];
    const rules = { solid: { intGrid: 1 }, tiles: [{ intGrid: 3, tile: ladder }], neighbours: true };
    return ldtkLevel('world.ldtk', rules).load(createReader(...rooms));
  };
  expect((await loadLargeLevel(50_000_000)).edges.right).toBe('pit');
  await expect(loadLargeLevel(900_000_000)).rejects.toThrow(
    'world.ldtk: the level extends 1800000000 px from the origin',
  );
});
