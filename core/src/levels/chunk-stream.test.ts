import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  axis,
  Body,
  bool,
  choice,
  component,
  createWorld,
  describeObject,
  float,
  int,
  list,
  paint,
  Player,
  prefab,
  raycast,
  Recorder,
  ref,
  singleton,
  Sprite,
  states,
  timer,
  Trigger,
  tunable,
} from '../index.ts';
import { createHookRecorder, stepTicks } from '../testing/test-world.ts';
import {
  createChunkWorld,
  listChunkObjects,
  findObjectsByName,
  createBlueprint,
  getChunkRecords,
  teleportToChunk,
} from './testing/chunks.ts';

const Kit = component('Kit', {
  fields: {
    weight: float(1.5),
    count: int(3),
    open: bool(true),
    metal: choice(['tin', 'lead']),
    wait: timer(),
    speed: tunable(10),
    marks: list(int(), 4),
    friend: ref(),
    friends: list(ref(), 2),
  },
});
const Mood = component('Mood', { fields: { mood: states(['calm', 'cross']) } });
const rock = prefab('rock', Body({ type: 'static', width: 20, height: 20 }));
const coin = prefab('coin', Trigger({ radius: 5 }), Kit({ marks: [7] }), Sprite());
const crate = prefab('crate', Body({ width: 16, height: 16 }), Kit());
const scatteredPools = [
  { from: 0, blueprints: [createBlueprint('#o.. .... ..c. ...o', { '#': rock, o: coin, c: crate })] },
];
const withOriginChunk = (rows, legend) => ({ starters: [{ x: 0, y: 0, blueprint: createBlueprint(rows, legend) }] });
const reloadOrigin = (world) => (teleportToChunk(world, 100, 0), teleportToChunk(world, 0, 0));

describe('chunk borders', () => {
  test.each([37, 120, 480])('do not affect a walk at %i px/s over 200 blocks and across x = 0', async (speed) => {
    const Walk = component('Walk', { update: ({ object }) => void (object.get(Body).vx = -speed) });
    const player = prefab('player', Body({ width: 12, height: 16, gravity: 900 }), Walk());
    const block = prefab(Body({ type: 'static', width: 25, height: 25 }));
    const slab = prefab('slab', Body({ type: 'static', width: 9000, height: 25 }));
    const floor = createBlueprint('.... .... .... ####', { '#': block });
    const blocks = await createChunkWorld({
      player,
      starters: Array.from({ length: 60 }, (_, x) => ({ x: x - 30, y: 0, blueprint: floor })),
    });
    const solid = await createChunkWorld({ player, prefabs: [slab] });
    solid.spawn(slab, 0, 87.5).persistent = true;
    solid.step();
    // The full distance once, then only across x = 0 and the adjacent borders, from each sub-pixel offset.
    for (const [start, length] of [[2500, 5000], ...Array.from({ length: 16 }, (_, step) => [110 + step / 16, 220])]) {
      const [onBlocks, onSlab] = [blocks, solid].map((world) => {
        const walker = world.find('player');
        walker.teleport(start, -100);
        stepTicks(world, 2);
        walker.teleport(start, 67);
        const body = walker.get(Body);
        const path = [];
        stepTicks(world, Math.ceil((length / speed) * 120), () =>
          path.push(body.grounded && body.wall === 0 ? walker.x + walker.y : NaN),
        );
        return Float64Array.from(path);
      });
      expect(onBlocks.findIndex((position, tick) => position !== onSlab[tick])).toBe(-1);
    }
  });

  test('cause neither an enter nor an exit inside a trigger', async () => {
    const { entries, part } = createHookRecorder();
    const player = prefab('player', Body({ width: 8, height: 8, vx: -240 }), part);
    const zone = prefab('zone', Trigger({ width: 240, height: 100 }));
    const world = await createChunkWorld({
      player,
      starters: [{ x: -2, y: 0, blueprint: createBlueprint('.... ...z .... ....', { z: zone }) }],
    });
    stepTicks(world, 100);
    expect([world.probe('player.x'), entries]).toEqual([-150, ['enter zone']]);
    stepTicks(world, 300);
    expect(entries).toEqual(['enter zone', 'exit zone']);
  });

  test.each([
    [100, 40],
    [0, 0],
    [-0, -100],
    [99.999_999_999_999_99, -1e-300],
  ])('keep exactly one crate at %f, %f after an unload and a reload', async (x, y) => {
    const world = await createChunkWorld(withOriginChunk('c... .... .... ....', { c: crate }));
    world.find('crate').teleport(x, y);
    reloadOrigin(world);
    reloadOrigin(world);
    expect(findObjectsByName(world, 'crate').map((object) => [object.x + 0, object.y])).toEqual([[x + 0, y]]);
  });
});

describe('unloading', () => {
  test.each(['zone', 'crate', 'both'])('%s gives each side of an overlap exactly one exit', async (unloaded) => {
    const recorders = [createHookRecorder('A'), createHookRecorder('B')];
    const legend = {
      z: prefab('zone', Trigger({ radius: 40 }), recorders[0].part),
      c: prefab('crate', Body({ width: 8, height: 8 }), recorders[1].part),
    };
    const world = await createChunkWorld(withOriginChunk('zc.. .... .... ....', legend));
    if (unloaded !== 'both') world.find(unloaded === 'zone' ? 'crate' : 'zone').persistent = true;
    stepTicks(world, 2);
    teleportToChunk(world, 100, 0);
    expect(recorders.map(({ entries }) => entries)).toEqual([
      ['enter crate', 'exit crate'],
      ['enter zone', 'exit zone'],
    ]);
  });

  test('stores the effects of exit hooks, so a plate counts one crate after a reload', async () => {
    const Plate = component('Plate', {
      fields: { load: int() },
      onTriggerEnter: (self) => void self.load++,
      onTriggerExit: (self) => void self.load--,
    });
    const world = await createChunkWorld(
      withOriginChunk('pc.. .... .... ....', { p: prefab('plate', Trigger({ radius: 40 }), Plate()), c: crate }),
    );
    world.step();
    reloadOrigin(world);
    expect(world.probe('plate.load')).toBe(1);
  });

  test('runs no destroy hook, and reloading runs no start hook', async () => {
    const calls = [];
    const Life = component('Life', {
      start: () => void calls.push('start'),
      destroy: () => void calls.push('destroy'),
    });
    const world = await createChunkWorld(withOriginChunk('ll.. .... .... ....', { l: prefab('life', Life()) }));
    world.find('life').x += 1;
    reloadOrigin(world);
    reloadOrigin(world);
    expect([calls, findObjectsByName(world, 'life').length]).toEqual([['start', 'start'], 2]);
  });

  test('suspends the chunk’s objects: they neither update nor collide', async () => {
    const world = await createChunkWorld(withOriginChunk('c#.. .... .... ....', { c: crate, '#': rock }));
    world.find('crate').get(Kit).wait = 100;
    teleportToChunk(world, 100, 0);
    stepTicks(world, 500);
    expect([world.count(Kit), raycast(world, -50, 12, 200, 0)]).toEqual([0, undefined]);
    teleportToChunk(world, 0, 0);
    // It counted on the tick that unloaded it, and on the tick after the one that loaded it.
    expect(world.probe('crate.wait')).toBe(98);
  });
});

describe('reloading', () => {
  test('restores every kind of field, the angle, and added and removed components', async () => {
    const world = await createChunkWorld({
      ...withOriginChunk('o... .... .... ....', { o: coin }),
      game: { components: [Mood] },
    });
    const object = world.find('coin');
    Object.assign(object.get(Kit), {
      weight: 0.1 + 0.2,
      count: 0,
      open: false,
      metal: 'lead',
      speed: 0,
      marks: [1, 2, 3],
    });
    object.get(Kit).friend = object;
    object.angle = 2;
    object.add(Mood({ mood: 'cross' }));
    object.remove(Trigger);
    stepTicks(world, 5);
    const before = describeObject(object);
    reloadOrigin(world);
    expect(describeObject(world.find('coin'))).toEqual({ ...before, 'coin.moodTicks': 7 });
  });

  test('restores cosmetic state, and an object of an unnamed prefab', async () => {
    const art = paint(4, 4, () => {});
    const world = await createChunkWorld({ prefabs: [coin] }, { cosmetics: true });
    world.spawn(prefab(Kit({ count: 9 }), Sprite(art, { tint: 0xff0000 })), 10, 20);
    reloadOrigin(world);
    const restored = world.objects.at(-1);
    expect([restored.x, restored.y, restored.get(Kit).count, restored.get(Sprite).tint]).toEqual([10, 20, 9, 0xff0000]);
    expect(restored.get(Sprite).art).toBe(art);
  });

  test('does not restore destroyed objects', async () => {
    const world = await createChunkWorld({ pools: scatteredPools });
    const retained = listChunkObjects(world, -1, 0).filter((object) => object.startsWith('crate'));
    for (const object of [...findObjectsByName(world, 'coin'), ...findObjectsByName(world, 'rock')]) object.destroy();
    reloadOrigin(world);
    reloadOrigin(world);
    expect([
      findObjectsByName(world, 'coin'),
      findObjectsByName(world, 'rock'),
      listChunkObjects(world, -1, 0),
    ]).toEqual([[], [], retained]);
  });

  test('keeps references within a chunk and to loaded objects, and clears the others', async () => {
    const starters = [0, 1].map((x) => ({
      x,
      y: 0,
      blueprint: createBlueprint('co.. .... .... ....', { c: crate, o: coin }),
    }));
    const world = await createChunkWorld({ starters });
    const [near, far] = [0, 1].map((x) =>
      findObjectsByName(world, 'crate').find((object) => object.x === x * 100 + 12.5),
    );
    near.get(Kit).friends = [findObjectsByName(world, 'coin').find(({ x }) => x < 100), world.find('player')];
    far.get(Kit).friend = near;
    reloadOrigin(world);
    const [first, second] = findObjectsByName(world, 'crate').sort((a, b) => a.x - b.x);
    expect(Array.from(first.get(Kit).friends, ({ name, x }) => `${name} ${x}`)).toEqual(['coin 37.5', 'player 50']);
    expect(second.get(Kit).friend).toBeUndefined();
  });

  test('applies tuning that changed while unloaded', async () => {
    const world = await createChunkWorld(withOriginChunk('c... .... .... ....', { c: crate }), {
      tuning: { 'crate.speed': 20 },
    });
    world.find('crate').x += 1;
    teleportToChunk(world, 100, 0);
    world.tune('crate.speed', 30);
    teleportToChunk(world, 0, 0);
    expect(world.probe('crate.speed')).toBe(30);
  });
});

describe('an object outside the active chunks', () => {
  test('that entered a never loaded chunk is stored once, in addition to that chunk’s objects', async () => {
    const walker = prefab('walker', Body({ type: 'kinematic', vx: 120 }));
    const world = await createChunkWorld({
      ...withOriginChunk('.... ...w .... ....', { w: walker }),
      pools: scatteredPools,
    });
    stepTicks(world, 1000);
    expect(findObjectsByName(world, 'walker')).toEqual([]);
    teleportToChunk(world, 2, 0);
    expect(findObjectsByName(world, 'walker').map(({ x }) => x)).toEqual([301.5]);
    expect(listChunkObjects(world, 3, 0)).toHaveLength(5);
  });

  test('that is spawned far away between ticks, or stops being persistent there, is unloaded', async () => {
    const world = await createChunkWorld({ prefabs: [crate] });
    world.spawn(crate, 5000, 0);
    const retained = world.spawn(crate, 5050, 0);
    retained.persistent = true;
    stepTicks(world, 3);
    expect(findObjectsByName(world, 'crate')).toEqual([retained]);
    retained.persistent = false;
    world.step();
    expect(findObjectsByName(world, 'crate')).toEqual([]);
    teleportToChunk(world, 50, 0);
    expect(listChunkObjects(world, 50, 0)).toEqual(['crate 0 0', 'crate 50 0']);
  });

  test('that was stored before it could start starts when its chunk loads', async () => {
    const Seed = component('Seed', { fields: { starts: int() }, start: (self) => void self.starts++ });
    const seed = prefab('seed', Seed());
    const Spawner = component('Spawner', {
      update: (_, world) => void (world.tick === 1 && world.spawn(seed, 5000, 0)),
    });
    const world = await createChunkWorld({ player: prefab('player', Spawner()), prefabs: [seed] });
    stepTicks(world, 2);
    teleportToChunk(world, 50, 0);
    expect(world.probe('seed.starts')).toBe(1);
  });
});

describe('the record', () => {
  test.each([false, true])('is absent for unchanged chunks (cosmetics %s)', async (cosmetics) => {
    const world = await createChunkWorld({ pools: scatteredPools }, { cosmetics, tuning: { 'coin.speed': 4 } });
    for (let x = 0; x > -30; x--) teleportToChunk(world, x, x % 3);
    expect(getChunkRecords(world)).toEqual({});
    expect(world.shared.chunkCosmetics).toEqual(world.shared.chunks);
  });

  test('encodes four destroyed objects per character', async () => {
    const world = await createChunkWorld(withOriginChunk('oooo oooo oo.. ....', { o: coin }));
    for (const object of findObjectsByName(world, 'coin')) object.destroy();
    teleportToChunk(world, 100, 0);
    expect(getChunkRecords(world)).toEqual({ 'world.chunk(0,0)': 'ff3' });
  });

  test('is in the hash', async () => {
    const getHashAfterDestroying = async (index) => {
      const world = await createChunkWorld(withOriginChunk('oo.. .... .... ....', { o: coin }));
      findObjectsByName(world, 'coin')[index].destroy();
      teleportToChunk(world, 100, 0);
      return world.hash();
    };
    expect(await getHashAfterDestroying(0)).not.toBe(await getHashAfterDestroying(1));
  });

  test('is cleared when the level restarts', async () => {
    const world = await createChunkWorld(withOriginChunk('o... .... .... ....', { o: coin }));
    world.find('coin').destroy();
    teleportToChunk(world, 100, 0);
    world.goTo('endless');
    world.step();
    expect([getChunkRecords(world), findObjectsByName(world, 'coin').length]).toEqual([{}, 1]);
  });
});

describe('a random walk that changes objects in many chunks', () => {
  const Tally = singleton('tally', { coins: int() });
  const Collector = component('Collector', {
    update({ object }, { input }) {
      Object.assign(object.get(Body), { vx: 2400 * input.axis('x'), vy: 2400 * input.axis('y') });
    },
    onTriggerEnter({ object }, other, world) {
      if (other.name === 'coin') return (world.get(Tally).coins++, other.destroy());
      if (other.name !== 'crate') return;
      Object.assign(other.get(Body), { vx: world.random.range(-900, 900), vy: world.random.range(-900, 900) });
      Object.assign(other.get(Kit), { friend: object, wait: 50 });
      world.spawn(coin, other.x + world.random.range(-400, 400), other.y).get(Sprite).tint = 0x00ff00;
    },
  });
  const player = prefab('player', Body({ type: 'kinematic' }), Trigger({ radius: 45 }), Collector());
  const loot = prefab('coin', Trigger({ radius: 5, layer: 2, mask: 0 }), Sprite());
  const pools = [{ from: 0, blueprints: [createBlueprint('#o.. .... ..c. ...o', { '#': rock, o: loot, c: crate })] }];
  const options = {
    player,
    pools,
    prefabs: [coin],
    singletons: [Tally],
    game: { actions: { x: axis([], []), y: axis([], []) } },
  };
  const anyAxisValue = fc.integer({ min: -1, max: 1 });
  const anyInputs = fc
    .array(fc.record({ x: anyAxisValue, y: anyAxisValue, ticks: fc.integer({ min: 1, max: 30 }) }), {
      minLength: 3,
      maxLength: 6,
    })
    // Out and back again, so that chunks are both stored and restored.
    .map((segments) =>
      [{ x: 1, y: 0, ticks: 25 }, ...segments].flatMap(({ ticks, ...input }) => Array(ticks).fill(input)),
    )
    .map((inputs) => [...inputs, ...inputs.toReversed().map(({ x, y }) => ({ x: -x, y: -y }))]);

  test('has the same hashes with cosmetics on and off, after a restore into a new world, and after seeking', async () => {
    const { game } = await createChunkWorld(options);
    await fc.assert(
      fc.property(fc.nat(), anyInputs, fc.nat(), (seed, inputs, restoreTick) => {
        const recorder = new Recorder(game, { seed });
        const hashes = [recorder.world.hash(), ...inputs.map((input) => (recorder.step(input), recorder.world.hash()))];
        expect(Object.keys(getChunkRecords(recorder.world)).length).toBeGreaterThan(0);

        let world = createWorld(game, { seed, cosmetics: true });
        for (const [tick, input] of inputs.entries()) {
          if (tick % 23 === restoreTick % 23) {
            const snapshot = structuredClone(world.snapshot());
            world = createWorld(game, { cosmetics: tick % 3 > 0 });
            world.restore(snapshot);
          }
          world.step(input);
          expect(world.hash()).toBe(hashes[tick + 1]);
        }

        const replay = new Player(game, recorder.log, { seekable: true });
        for (const tick of [inputs.length, restoreTick % inputs.length, inputs.length - 1, 3]) {
          replay.seek(tick);
          expect(replay.world.hash()).toBe(hashes[tick]);
        }
      }),
      { numRuns: 6 },
    );
  });

  test('neither loses nor duplicates a crate', async () => {
    const Serial = component('Serial', {
      fields: { home: float() },
      start: (self) => void (self.home = self.object.x * 1e4 + self.object.y),
    });
    const numberedCrate = prefab('crate', Body({ width: 16, height: 16 }), Kit(), Serial());
    const starters = [0, 1, 2, 3].map((x) => ({
      x,
      y: 0,
      blueprint: createBlueprint('c... .c.. ..c. ...c', { c: numberedCrate }),
    }));
    const { game } = await createChunkWorld({
      ...options,
      pools: [{ from: 0, blueprints: [createBlueprint('.... .... .... ....')] }],
      starters,
    });
    await fc.assert(
      fc.property(fc.nat(), anyInputs, (seed, inputs) => {
        const world = createWorld(game, { seed });
        for (const input of inputs) world.step(input);
        const stored =
          Object.values(getChunkRecords(world))
            .join()
            .match(/"crate\/0"/g) ?? [];
        const serials = findObjectsByName(world, 'crate').map((object) => object.get(Serial).home);
        expect([serials.length + stored.length, new Set(serials).size]).toEqual([16, serials.length]);
      }),
      { numRuns: 15 },
    );
  });
});
