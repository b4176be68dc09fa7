import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  Attachment,
  Body,
  Children,
  component,
  cosmeticPrefab,
  Facing,
  getChildren,
  MovingPlatform,
  Persistent,
  prefab,
  setParent,
  Sprite,
  Trigger,
} from '../index.ts';
import { createBlueprint, createChunkWorld, findObjectsByName, teleportToChunk } from '../levels/testing/chunks.ts';
import {
  crate,
  createPlatformerPrefab,
  createTestWorld,
  EMPTY,
  stepTicks,
  stepWithInput,
} from '../testing/test-world.ts';

const getPosition = (world, name) => [world.find(name).x, world.find(name).y];
const gem = prefab('gem');
const sword = prefab('sword', Trigger({ width: 8, height: 2, offsetX: 4 }), Sprite(), Children([gem, 6, -1]));
const FLOOR = ['....................', '....................', '####################'];

describe('a child', () => {
  test('is where its parent is at the end of every tick, whatever the order of their creation', async () => {
    await fc.assert(
      fc.property(fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 }), (order) => {
        const prefabs = [prefab('node0', Body({ radius: 2, vx: 120, gravity: 480 }))];
        for (let depth = 1; depth < 4; depth++) prefabs.push(prefab(`node${depth}`));
        const world = createTestWorld(
          EMPTY,
          order.map((depth) => [prefabs[depth], 10 * depth, depth]),
        );
        for (const depth of order.filter(Boolean))
          setParent(world.find(`node${depth}`), world.find(`node${depth - 1}`));
        stepTicks(world, 30);
        const [x, y] = getPosition(world, 'node0');
        expect(x).toBe(30);
        expect(getPosition(world, 'node3')[0]).toBeCloseTo(x + 30, 9);
        expect(getPosition(world, 'node3')[1]).toBeCloseTo(y + 3, 9);
      }),
      { seed: 1, numRuns: 24 },
    );
  });

  test('fires its triggers on the tick on which a trigger on the parent itself does', () => {
    const ticks = {};
    const Sensor = component('Sensor', {
      onTriggerEnter: ({ object }, other, world) => void (other.name === 'target' && (ticks[object.name] = world.tick)),
    });
    const mover = Body({ radius: 1, vx: 240 });
    const own = prefab('own', mover, Trigger({ radius: 2, offsetX: 20 }), Sensor());
    const holder = prefab('holder', mover, Children([prefab('child', Trigger({ radius: 2 }), Sensor()), 20, 0]));
    const target = prefab('target', Body({ type: 'static', width: 10, height: 100 }));
    stepTicks(
      createTestWorld(EMPTY, [
        [own, 0, -20],
        [holder, 0, 20],
        [target, 100, 0],
      ]),
      40,
    );
    // The sensor's edge starts at x = 22 and moves 2 px a tick, so it passes x = 95 in the 37th.
    expect(ticks).toEqual({ own: 37, child: 37 });
  });

  test("mirrors with a platformer: its position, its shapes' offsets, its sprite and its own children", () => {
    const world = createTestWorld(FLOOR, [[createPlatformerPrefab({}, Children([sword, 10, -2])), 160, 24]], {
      world: { cosmetics: true },
    });
    const describeSword = () => [
      world.find('sword').x - world.find('actor').x,
      world.find('gem').x - world.find('actor').x,
      world.find('sword').get(Trigger).offsetX,
    ];
    for (const [button, sign] of [
      ['right', 1],
      ['left', -1],
      ['right', 1],
    ]) {
      stepWithInput(world, 1, button);
      for (const [index, expected] of [10, 16, 4].entries())
        expect(describeSword()[index]).toBeCloseTo(sign * expected, 9);
      expect(world.find('sword').get(Sprite).flipX).toBe(sign < 0);
    }
  });

  test('mirrors with Facing, also when it is spawned on a parent that faces left', () => {
    const world = createTestWorld(EMPTY, [
      [prefab('turret', Facing({ left: true }), Children([sword, 10, 0])), 100, 0],
    ]);
    world.step();
    expect([getPosition(world, 'gem'), world.find('sword').get(Trigger).offsetX]).toEqual([[84, -1], -4]);
  });

  test('keeps its world position when it gains or loses a parent, and its own moves change its local position', () => {
    const world = createTestWorld(EMPTY, [
      [prefab('cart', Body({ radius: 1, vx: 120 }), Facing({ left: true })), 0, 0],
      [gem, -30, 5],
    ]);
    const child = world.find('gem');
    setParent(child, world.find('cart'));
    expect([child.x, child.get(Attachment).localX]).toEqual([-30, 30]);
    child.x -= 2;
    stepTicks(world, 10);
    expect([child.x, child.get(Attachment).localX]).toEqual([-22, 32]);
    setParent(child, undefined);
    stepTicks(world, 10);
    expect([child.x, getChildren(world.find('cart'))]).toEqual([-22, []]);
  });

  test('teleports with its parent at once, and triggers nothing on the way', () => {
    const entered = [];
    const Sensor = component('Sensor', { onTriggerEnter: (_self, other) => void entered.push(other.name) });
    const world = createTestWorld(EMPTY, [
      [
        prefab('holder', Children([prefab('child', Trigger({ radius: 2 }), Sensor(), Children([gem, 1, 1])), 5, 0])),
        0,
        0,
      ],
      [prefab('between', Body({ radius: 5 })), 100, 0],
    ]);
    world.step();
    world.find('holder').teleport(200, 0);
    expect([getPosition(world, 'gem'), world.find('gem').teleported]).toEqual([[206, 1], true]);
    world.step();
    expect(entered).toEqual([]);
  });

  test('is destroyed with its parent, in the same tick, and can be destroyed alone', () => {
    const world = createTestWorld(EMPTY, Array(2).fill([prefab('holder', Children([sword])), 0, 0]));
    const [first, second] = findObjectsByName(world, 'holder');
    const [grandchild] = getChildren(getChildren(first)[0]);
    first.destroy();
    expect(grandchild.alive).toBe(false);
    getChildren(second)[0].destroy();
    world.step();
    expect(world.objects.filter(({ isTerrain }) => !isTerrain)).toEqual([second]);
  });

  test('crosses to another level with a persistent parent, and is not spawned twice', () => {
    const hero = prefab('hero', Persistent(), Children([sword, 10, 0]));
    const world = createTestWorld(['H.'], [], { legend: { H: hero } });
    const { id } = world.find('gem');
    world.goTo('room', { x: 100, y: 50, traveller: world.find('hero') });
    stepTicks(world, 2);
    expect(findObjectsByName(world, 'gem').map((object) => [object.id, object.x, object.y])).toEqual([[id, 116, 49]]);
  });

  test('that is persistent itself stays so on a parent that is not, and outlives its level', () => {
    const legend = { H: prefab('hero', Persistent(), Children([gem])), C: prefab('cart') };
    const world = createTestWorld(['HC'], [], { legend });
    const hero = world.find('hero');
    setParent(hero, world.find('cart'));
    world.step();
    const { id } = hero;
    world.goTo('room');
    stepTicks(world, 3);
    expect([world.find('hero').id, hero.has(Attachment), getChildren(hero).length]).toEqual([id, false, 1]);
    setParent(world.find('gem'), undefined);
    expect(world.find('gem').persistent).toBe(false);
  });

  test('that is a carried crate neither blocks its carrier nor moves twice, and is thrown when detached', () => {
    const [alone, world] = [[], [[crate, 114, 20]]].map((others) =>
      createTestWorld(FLOOR, [[createPlatformerPrefab(), 100, 24], ...others]),
    );
    setParent(world.find('crate'), world.find('actor'));
    for (const run of [alone, world]) stepWithInput(run, 30, 'right', 'jump');
    const [x, y] = getPosition(alone, 'actor');
    expect([getPosition(world, 'actor'), getPosition(world, 'crate')]).toEqual([
      [x, y],
      [x + 14, y - 4],
    ]);
    setParent(world.find('crate'), undefined);
    expect(['type', 'mask', 'vx'].map((field) => world.probe(`crate.${field}`))).toEqual(['dynamic', -1, 120]);
  });

  test('that is solid carries a rider, as its kinematic parent would', () => {
    const deck = prefab('deck', Body({ type: 'kinematic', width: 60, height: 8 }));
    const ship = prefab('ship', Body({ type: 'kinematic', vx: 60 }), Children([deck, 0, 12]));
    const world = createTestWorld(EMPTY, [
      [ship, 0, 0],
      [crate, 0, 0],
    ]);
    stepTicks(world, 5);
    const { x } = world.find('crate');
    stepTicks(world, 120);
    expect(getPosition(world, 'crate')).toEqual([x + 60, 0]);
    expect(world.find('ship').has(MovingPlatform)).toBe(false);
  });
});

test('a cycle is an error that names its objects, and changes nothing', () => {
  const world = createTestWorld(EMPTY, [[prefab('holder', Children([sword])), 0, 0]]);
  const hash = world.hash();
  expect(() => setParent(world.find('holder'), world.find('gem'))).toThrow('cycle: holder → gem → sword → holder.');
  expect(() => setParent(world.find('gem'), world.find('gem'))).toThrow('cycle: gem → gem.');
  expect(world.hash()).toBe(hash);
});

test('a cosmetic child follows and ends with its parent, and changes no hash', () => {
  const createRun = (...parts) => {
    const world = createTestWorld(EMPTY, [[prefab('ball', Body({ radius: 1, vx: 120 }), ...parts), 0, 0]], {
      world: { cosmetics: true },
    });
    stepTicks(world, 10);
    return world;
  };
  const world = createRun(Children([cosmeticPrefab(Sprite()), 0, 8]));
  expect(world.hash()).toBe(createRun().hash());
  expect(world.all(Sprite).map(({ object }) => [object.x, object.y])).toEqual([[10, 8]]);
  world.find('ball').destroy();
  stepTicks(world, 2);
  expect(world.count(Sprite)).toBe(0);
});

test("a hierarchy is stored and restored with its root's chunk, as it was", async () => {
  const flag = prefab('flag');
  const tower = prefab('tower', Children([flag, 30, 0], [gem, 0, -10], [cosmeticPrefab(Sprite()), 1, 1]));
  const starters = [{ x: 0, y: 0, blueprint: createBlueprint('...T .... .... ....', { T: tower }) }];
  const world = await createChunkWorld({ starters }, { cosmetics: true });
  world.step();
  world.find('gem').destroy();
  // The flag is in chunk 1, which stays active.
  teleportToChunk(world, 3, 0);
  expect([world.find('tower'), world.find('flag')]).toEqual([undefined, undefined]);
  teleportToChunk(world, 0, 0);
  expect(getChildren(world.find('tower')).map(({ name, x, y }) => [name, x, y])).toEqual([['flag', 117.5, 12.5]]);
  expect([findObjectsByName(world, 'flag').length, world.count(Sprite)]).toEqual([1, 1]);
});
