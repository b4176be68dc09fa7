import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  Body,
  component,
  createWorld,
  image,
  InputError,
  int,
  list,
  loadArt,
  parseLog,
  Player,
  Recorder,
  prefab,
  singleton,
  Sprite,
  timer,
  Trigger,
  trigger,
} from '../index.ts';
import { EMPTY, createTestWorld, stepTicks } from '../testing/test-world.ts';

test('unlisted components run by order, after the listed, and then by name, whichever was added first', () => {
  const calls = [];
  const defineComponent = (name, order) => component(name, { order, update: () => calls.push(name) });
  const [Listed, Late] = [defineComponent('Listed', 0), defineComponent('Late', 5)];
  const unlisted = [defineComponent('B', 0), defineComponent('A', 0), defineComponent('Z', -1)];
  for (const components of [unlisted, unlisted.toReversed()]) {
    const world = createTestWorld(EMPTY, [[prefab('player', Late(), Listed()), 0, 0]]);
    for (const type of components) world.find('player').add(type());
    calls.length = 0;
    world.step();
    expect(calls).toEqual(['Z', 'Listed', 'A', 'B', 'Late']);
  }
});

const Total = singleton('total', { value: int() });
const Combo = singleton('combo', { count: int(5), cooldown: timer(9) });
const mixIntoTotal = (world, value) => (world.get(Total).value = (world.get(Total).value * 31 + value) | 0);
const [Aura, Zone] = [trigger('Aura'), trigger('Zone')];
const Listener = component('Listener', {
  onTriggerEnter: (_self, other, world, contact) =>
    mixIntoTotal(world, other.id + (contact.collider === Zone ? 100 : 0)),
  onTriggerExit: (_self, other, world, contact) =>
    mixIntoTotal(world, -other.id - (contact.collider === Aura ? 100 : 0)),
  onCollisionEnter: (_self, other, world) => mixIntoTotal(world, 7 * other.id),
});
const bullet = prefab('bullet', Body({ radius: 2, vx: 60, gravity: 900 }));
const Driver = component('Driver', {
  update({ object }, world) {
    if (world.input.pressed('left')) object.add(Zone({ radius: 30 }));
    if (world.input.pressed('right')) object.add(Aura({ radius: 20 }));
    if (world.input.pressed('up')) object.add(Listener());
    if (world.input.pressed('down')) object.remove(Zone);
    if (world.input.pressed('jump')) world.spawn(bullet, 20, 10);
    if (world.input.pressed('dash')) mixIntoTotal(world, world.get(Combo).count++);
  },
});
const createScene = (options = {}) =>
  createTestWorld(
    ['....', '####'],
    [
      [prefab('player', Driver(), Trigger({ radius: 9 })), 24, 8],
      [prefab(Body({ radius: 4, gravity: 900 })), 30, 4],
    ],
    { singletons: [Total], ...options },
  );

test('a run with unlisted components and prefabs equals a listed one, with rollbacks and in fresh worlds', async () => {
  const input = fc.subarray(['left', 'right', 'up', 'down', 'jump'], { maxLength: 1 });
  const toInput = (names) => Object.fromEntries(names.map((name) => [name, true]));
  const property = fc.property(fc.array(fc.tuple(input, input), { minLength: 12, maxLength: 24 }), (ticks) => {
    const listed = createScene({ components: [Driver, Aura, Listener, Zone], prefabs: [bullet] });
    const straight = createScene();
    const rolledBack = createScene();
    let fresh = createScene();
    for (const [actual, predicted] of ticks) {
      const snapshot = rolledBack.snapshot();
      rolledBack.step({ ...toInput(predicted), dash: true });
      rolledBack.step();
      rolledBack.restore(snapshot);
      const clone = structuredClone(fresh.snapshot());
      fresh = createScene();
      fresh.restore(clone);
      for (const world of [listed, straight, rolledBack, fresh]) world.step(toInput(actual));
      expect([straight.hash(), rolledBack.hash(), fresh.hash()]).toEqual(Array(3).fill(listed.hash()));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('an unlisted singleton joins the world when gameplay first uses it, and not when a host reads it', () => {
  const world = createScene();
  const hash = world.hash();
  expect(world.get(Combo).count).toBe(5);
  expect(world.read((readOnlyWorld) => readOnlyWorld.get(Combo).cooldown)).toBe(9);
  expect(() => (world.get(Combo).count = 1)).toThrow('list combo under singletons');
  expect(world.hash()).toBe(hash);
  world.step({ dash: true });
  stepTicks(world, 3);
  expect(world.describe()).toMatchObject({ 'combo.count': 6, 'combo.cooldown': 6 });
});

test('a snapshot finds the unlisted component of its own game after another of that name is defined', () => {
  const defineScene = (amount) => {
    const Burn = component('Burn', { update: (_self, world) => (world.get(Total).value += amount) });
    return { Burn, world: createScene() };
  };
  const source = defineScene(1);
  const target = defineScene(1);
  defineScene(1000);
  source.world.find('player').add(source.Burn());
  target.world.restore(structuredClone(source.world.snapshot()));
  target.world.step();
  expect(target.world.get(Total).value).toBe(1);
  expect(target.world.find('player').has(target.Burn)).toBe(true);
});

test('the first spawn of a prefab leaves the same state as a later one', () => {
  const block = prefab(Body({ type: 'static', width: 8, height: 8 }));
  const world = createWorld(createTestWorld(EMPTY, [], { prefabs: [block] }).game);
  const start = world.snapshot();
  const [first, second] = [0, 1].map(() => {
    world.restore(start);
    world.spawn(block).x = 5;
    world.step();
    return world.snapshot().words;
  });
  expect(second).toEqual(first);
});

test('the art of an unlisted prefab is loaded, and the missing file of an unused one is ignored', async () => {
  const header = Uint8Array.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x20\0\0\0\x08', (byte) => byte.charCodeAt(0));
  const explosion = prefab(Sprite(image('explosion.png')));
  prefab(Sprite(image('missing.png')));
  const world = createTestWorld(EMPTY, []);
  await loadArt(world.game, async (path) => {
    if (path !== 'explosion.png') throw new InputError('does not exist.', path);
    return header;
  });
  expect(world.spawn(explosion).get(Sprite).art.width).toBe(32);
});

test('a prefab spawns with all its components after restores that drop its unlisted component and bring it back', () => {
  const Spark = component('Spark');
  const spark = prefab(Spark());
  const world = createTestWorld(EMPTY, []);
  const before = world.snapshot();
  world.spawn(spark);
  const after = world.snapshot();
  world.restore(before);
  world.restore(after);
  world.spawn(spark);
  expect(world.count(Spark)).toBe(2);
});

describe('an unlisted saved singleton', () => {
  const Bag = singleton('bag', { coins: int(1), keys: list(int(), 2) }, { saved: true });
  const Collector = component('Collector', {
    update: (_self, world) => world.input.held('jump') && world.get(Bag).coins++,
  });
  const { game } = createTestWorld(EMPTY, [[prefab(Collector()), 0, 0]]);
  const save = { $format: 1, 'bag.coins': 40, 'bag.keys': [7], 'bag.removed': 3 };

  test('is saved once gameplay has used it, and loads in the next run', () => {
    const world = createWorld(game);
    world.step({ jump: true });
    const next = createWorld(game, { save: world.save() });
    next.step({ jump: true });
    expect([world.save()['bag.coins'], next.save()['bag.coins']]).toEqual([2, 3]);
  });

  test('reads as its saved values before first use, and keeps them in later saves', () => {
    const world = createWorld(game, { save });
    const hash = world.hash();
    expect([world.get(Bag).coins, [...world.get(Bag).keys], world.hash()]).toEqual([40, [7], hash]);
    expect(world.save()).toMatchObject(save);
    world.step({ jump: true });
    expect(world.save()).toMatchObject({ ...save, 'bag.coins': 41 });
  });

  test('keeps its saved values after a rollback, and after a restore into a world without the save', () => {
    const [world, other] = [createWorld(game, { save }), createWorld(game)];
    const snapshot = world.snapshot();
    world.step({ jump: true });
    expect(other.get(Bag).coins).toBe(1);
    for (const target of [world, other]) {
      target.restore(structuredClone(snapshot));
      expect(target.get(Bag).coins).toBe(40);
      target.step({ jump: true });
      expect(target.get(Bag).coins).toBe(41);
    }
    expect(other.hash()).toBe(world.hash());
  });

  test('replays from a log', () => {
    const recorder = new Recorder(game, { save });
    recorder.step({ jump: true });
    const player = new Player(game, parseLog(String(recorder)));
    expect([player.run(), player.world.get(Bag).coins]).toEqual([[], 41]);
  });

  test('rejects an invalid saved value at first use', () => {
    const world = createWorld(game, { save: { ...save, 'bag.coins': '40' } });
    expect(() => world.step({ jump: true })).toThrow('In the saved game, bag.coins must be a finite number, got "40".');
  });
});
