import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  Body,
  Children,
  component,
  createWorld,
  getChildren,
  InputError,
  int,
  levelChanges,
  parseLog,
  Persistent,
  Player,
  prefab,
  readSave,
  Recorder,
  ref,
  setParent,
  Trigger,
} from '../index.ts';
import {
  createBlueprint,
  createChunkWorld,
  findObjectsByName,
  listChunkObjects,
  teleportToChunk,
} from '../levels/testing/chunks.ts';

const Stock = component('Stock', {
  fields: { amount: int(), starts: int(), owner: ref() },
  start: (self) => void self.starts++,
});
const [gem, crate] = [prefab('gem'), prefab('crate', Stock())];

/** `run(action)` calls `action` within a tick. */
async function createTestWorld({ changes = {}, rows = 'gc.. .... .... ...g', legend, ...options } = {}, worldOptions?) {
  let pendingAction;
  const blueprint = createBlueprint(rows, legend ?? { g: gem, c: crate });
  const world = await createChunkWorld(
    {
      starters: [{ x: 0, y: 0, blueprint }],
      singletons: [levelChanges(changes)],
      game: { commands: { run: (target) => void pendingAction(target) } },
      ...options,
    },
    worldOptions,
  );
  const run = (action, target = world) => ((pendingAction = action), target.step({}, [['run']]));
  return { world, run };
}
const roundTrip = (save) => JSON.parse(JSON.stringify(save));
const loadSave = (world) => createWorld(world.game, { save: roundTrip(world.save()) });
const listDropped = (world) => world.events.flatMap(({ name, value }) => (name === 'levelChangesDropped' ? value : []));
const describeObjects = (world) =>
  world.objects
    .filter(({ name }) => name !== 'player')
    .map((object) => {
      const stock = object.maybe(Stock);
      return [object.name, object.x, object.y, stock?.amount, stock?.starts, stock?.owner?.name].join();
    })
    .sort();

test('after any changes along any route, a loaded run has the same objects, and saving changes nothing', async () => {
  const pools = [{ from: 0, blueprints: [createBlueprint('g.c. .... .c.. ....', { g: gem, c: crate })] }];
  const { world: template, run } = await createTestWorld({ pools, radius: 100 });
  const actions = {
    destroy: (object) => object.destroy(),
    move: (object) => object.teleport(object.x + 130, object.y),
    spawn: (object) => object.world.spawn(crate, object.x + 1, object.y),
    draw: (object) => object.maybe(Stock) && (object.get(Stock).amount = object.random.int(1, 99)),
    claim: (object) => object.maybe(Stock) && (object.get(Stock).owner = object.world.find('player')),
  };
  const anyChunk = fc.integer({ min: -3, max: 3 });
  const anyStep = fc.tuple(anyChunk, anyChunk, fc.constantFrom(...Object.keys(actions)), fc.nat());
  await fc.assert(
    fc.property(fc.nat(), fc.array(anyStep, { maxLength: 8 }), fc.boolean(), (seed, steps, cosmetics) => {
      const world = createWorld(template.game, { seed, cosmetics });
      for (const [x, y, action, index] of steps) {
        teleportToChunk(world, x, y);
        const objects = world.objects.filter((object) => object.name !== 'player' && !object.isTerrain);
        run(() => actions[action](objects[index % objects.length]), world);
      }
      const hash = world.hash();
      const loaded = loadSave(loadSave(world));
      expect([world.hash(), loaded.seed, listDropped(loaded)]).toEqual([hash, seed, []]);
      for (const [x, y] of [[0, 0], ...steps, ...steps.map(([x, y]) => [x + 2, y])]) {
        for (const target of [world, loaded]) teleportToChunk(target, x, y);
        expect(describeObjects(loaded)).toEqual(describeObjects(world));
      }
    }),
    { numRuns: 25 },
  );
});

test('a run that starts from saved chunks replays from its log', async () => {
  const { world, run } = await createTestWorld();
  run(() => world.find('gem').destroy());
  const recorder = new Recorder(world.game, { save: world.save() });
  recorder.step();
  const player = new Player(world.game, parseLog(String(recorder)));
  expect(player.run()).toEqual([]);
  expect(listChunkObjects(player.world, 0, 0)).toEqual(['crate 37.5 12.5', 'gem 87.5 87.5']);
});

test('a count of contacts is right after loading, and the running world receives no exit', async () => {
  const Plate = component('Plate', {
    fields: { count: int() },
    onTriggerEnter: (self) => void self.count++,
    onTriggerExit: (self) => void self.count--,
  });
  const plate = prefab('plate', Trigger({ radius: 20 }), Plate());
  const player = prefab('player', Body({ type: 'kinematic', width: 10, height: 10 }));
  const { world } = await createTestWorld({ player, rows: '.... .p.. .... ....', legend: { p: plate } });
  world.step();
  const loaded = loadSave(world);
  loaded.step();
  expect([world.probe('plate.count'), loaded.probe('plate.count')]).toEqual([1, 1]);
});

test('placed, persistent and child objects load exactly once, with their references', async () => {
  const player = prefab('player', Children([prefab('hat')]));
  const pet = prefab('pet', Persistent(), Stock(), Children([prefab('collar')]));
  const placements = [player, pet, prefab('guard', Children([prefab('spear')]))].map((placed) => ({
    prefab: placed,
    x: 50,
    y: 50,
  }));
  const { world, run } = await createTestWorld({ placements });
  run(() => {
    world.find('pet').teleport(9000, 0);
    world.find('pet').get(Stock).owner = world.find('player');
    world.find('crate').get(Stock).owner = world.find('pet');
  });
  const loaded = loadSave(world);
  loaded.step();
  expect(describeObjects(loaded)).toEqual(describeObjects(world));
  const listPersistentNames = ({ objects }) =>
    objects.flatMap(({ name, persistent }) => (persistent ? name : [])).sort();
  expect(listPersistentNames(loaded)).toEqual(listPersistentNames(world));
  expect(getChildren(loaded.find('guard')).map(({ name }) => name)).toEqual(['spear']);
});

test('a component that the game does not list is restored', async () => {
  const { world, run } = await createTestWorld();
  run(() => setParent(world.find('gem'), world.find('crate')));
  expect(getChildren(loadSave(world).find('crate')).map(({ name }) => name)).toEqual(['gem']);
});

test('a player that a blueprint spawns loads exactly once, and references to it hold', async () => {
  const legend = { c: crate, p: prefab('player') };
  const { world, run } = await createTestWorld({ placements: [], rows: 'c..p .... .... ....', legend });
  run(() => (world.find('crate').get(Stock).owner = world.find('player')));
  const loaded = loadSave(loadSave(world));
  expect(findObjectsByName(loaded, 'player')).toHaveLength(1);
  expect(loaded.find('crate').get(Stock).owner).toBe(loaded.find('player'));
});

test('saving an object of an unlisted prefab is an error', async () => {
  const { world, run } = await createTestWorld();
  run(() => world.spawn(prefab('spark'), 5, 6));
  expect(() => world.save()).toThrow(/"spark".*x=5, y=6.*prefabs/);
});

async function createEditedSave() {
  const { world, run } = await createTestWorld();
  run(() => {
    world.find('gem').destroy();
    world.find('crate').get(Stock).amount = 7;
    world.spawn(crate, 150, 50).get(Stock).amount = 8;
  });
  world.step();
  return roundTrip(world.save());
}

const createLegend = (name, componentName, fields) => ({
  g: gem,
  c: prefab(name, component(componentName, { fields: { starts: int(), ...fields } })()),
});
const SAVED = 'crate 7, crate 8, gem';
test.each([
  ['a reordered legend', { legend: { c: crate, g: gem } }, SAVED, []],
  ['an edited blueprint', { rows: 'gc.. .g.. .... ...g' }, 'crate 0, crate 8, gem, gem, gem', [/Chunk 0, 0/]],
  ['swapped cells', { rows: 'cg.. .... .... ...g' }, 'crate 0, crate 8, gem, gem', [/Chunk 0, 0/]],
  ['a new cell size', { cellSize: 30 }, 'crate 0, gem, gem', [/All chunks/]],
  ['a removed prefab', { legend: { g: gem } }, 'gem, gem', [/Chunk 0, 0/, /"crate"/]],
  ['a removed field', { legend: createLegend('crate', 'Stock', {}) }, 'crate, crate, gem', [/Stock\.amount/]],
  [
    'a narrowed range',
    { legend: createLegend('crate', 'Stock', { amount: int(0, { max: 7 }) }) },
    'crate 0, crate 7, gem',
    [/Stock\.amount.*at most 7, got 8/],
  ],
  [
    'a number that became a reference',
    { legend: createLegend('crate', 'Stock', { amount: ref() }) },
    'crate, crate, gem',
    [/another type/],
  ],
  [
    'renames',
    {
      legend: createLegend('box', 'Store', { total: int() }),
      changes: { renames: { crate: 'box', Stock: 'Store', 'Stock.amount': 'Store.total' } },
    },
    'box 7, box 8, gem',
    [],
  ],
  [
    'a new placement',
    { placements: ['player', 'sign'].map((name) => ({ prefab: prefab(name), x: 50, y: 50 })) },
    `${SAVED}, sign`,
    [],
  ],
])('a save loads after %s', async (_, options, expected, messages) => {
  const { world } = await createTestWorld(options, { save: await createEditedSave() });
  const { definitions } = world.objectTable.registry;
  const stockType = definitions.find(({ name }) => ['Stock', 'Store'].includes(name))?.type;
  const describeObject = (object) => {
    const fields = stockType && object.maybe(stockType);
    const fieldName = fields && ['amount', 'total'].find((name) => stockType.definition.layout.columns.has(name));
    return `${object.name} ${(fieldName && fields[fieldName]) ?? ''}`.trim();
  };
  const objects = world.objects.filter((object) => object.name !== 'player' && !object.isTerrain);
  expect(objects.map(describeObject).sort().join(', ')).toBe(expected);
  expect(listDropped(world).sort()).toEqual(messages.map((message) => expect.stringMatching(message)));
});

test('a new start hook runs once on saved objects, changed or not, and an old one does not run again', async () => {
  const Fresh = component('Fresh', { fields: { starts: int() }, start: (self) => void self.starts++ });
  const Idle = component('Idle', { start() {} });
  const { world: original } = await createTestWorld({ legend: { g: prefab('gem', Idle()), c: crate } });
  const legend = { g: prefab('gem', Idle(), Fresh()), c: prefab('crate', Stock(), Fresh()) };
  const { world } = await createTestWorld({ legend }, { save: original.save() });
  expect([...world.all(Fresh), ...world.all(Stock)].map(({ starts }) => starts)).toEqual([1, 1, 1, 1]);
});

test('prefabs of the same name are matched by their values, not by their order', async () => {
  const prefabs = [5, 9].map((amount) => prefab('ore', Stock({ amount })));
  const { world: original, run } = await createTestWorld({ prefabs });
  run(() => original.spawn(prefabs[1], 10, 60));
  const { world } = await createTestWorld({ prefabs: prefabs.toReversed() }, { save: original.save() });
  expect(world.find('ore').get(Stock).amount).toBe(9);
});

test('a save with any one value of $chunks replaced is rejected by readSave with its path, or else runs', async () => {
  const save = await createEditedSave();
  const { game } = (await createTestWorld()).world;
  const listPaths = (value, path) =>
    Array.isArray(value) ? [path, ...value.flatMap((item, index) => listPaths(item, [...path, index]))] : [path];
  const anyValue = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.integer({ min: -2, max: 20 }));
  await fc.assert(
    fc.property(fc.constantFrom(...listPaths(save.$chunks, ['$chunks'])), anyValue, (path, value) => {
      const damaged = roundTrip(save);
      path.slice(0, -1).reduce((parent, key) => parent[key], damaged)[path.at(-1)] = value;
      const errors = [() => readSave(game, damaged), () => createWorld(game, { save: damaged }).step()].map((load) => {
        try {
          return void load();
        } catch (error) {
          return error instanceof InputError && error.message.includes('$chunks') ? 'rejected' : error;
        }
      });
      expect(errors).toEqual(errors[0] ? ['rejected', 'rejected'] : [undefined, undefined]);
    }),
    { numRuns: 300 },
  );
});
