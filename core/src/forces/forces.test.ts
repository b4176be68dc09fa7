import { describe, expect, test } from 'vitest';
import { Body, ForceArea, prefab, Rope, Surface, tile, TopDown, Trigger } from '../index.ts';
import {
  crate,
  createActorPrefab,
  createPlatformerPrefab,
  createTestWorld,
  EMPTY,
  findActor,
  getBody,
  stepTicks,
  stepWithInput,
} from '../testing/test-world.ts';

function createRun(rows, objects, legend) {
  const world = createTestWorld(rows, objects, { legend });
  return { world, ...findActor(world) };
}

describe('a surface', () => {
  const createFloor = (values, actor, ...others) =>
    createRun(['.', 'S'.repeat(80)], [[actor, 100, 8], ...others], { S: tile({ prefab: prefab(Surface(values)) }) });

  test('stops a sliding body in v² / 2μg', () => {
    const { world, object } = createFloor({ friction: 0.25 }, createActorPrefab({ vx: 300 }));
    stepTicks(world, 240);
    expect(Math.abs(object.x - 100 - 300 ** 2 / (2 * 0.25 * 900))).toBeLessThan(300 / 120);
  });

  test("scales a platformer's acceleration", () => {
    const { world, body } = createFloor({ friction: 0.1 }, createPlatformerPrefab({ accel: 1200 }));
    stepWithInput(world, 60, 'right');
    expect(body.vx).toBeCloseTo(60, 9);
  });

  test('carries a stack, and a jump keeps its speed', () => {
    const { world, object } = createFloor({ speed: 60 }, createPlatformerPrefab(), [crate, 300, 8], [crate, 300, -8]);
    stepTicks(world, 2);
    const objects = world.objects.filter(({ isTerrain }) => !isTerrain);
    const starts = objects.map(({ x }) => x);
    stepWithInput(world, 40, 'jump');
    expect(object.y).toBeLessThan(-30);
    stepTicks(world, 80);
    for (const [index, { x }] of objects.entries()) expect(x - starts[index]).toBeCloseTo(60, 6);
  });
});

describe('a force area', () => {
  const createArea = (values) => [prefab(Trigger({ width: 4000, height: 4000 }), ForceArea(values)), 0, 0];

  test('gives a terminal velocity of acceleration / drag', () => {
    const { world, body } = createRun(EMPTY, [[createActorPrefab(), 0, 0], createArea({ ay: -600, drag: 3 })]);
    stepTicks(world, 480);
    expect(Math.abs(body.vy / ((900 - 600) / 3) - 1)).toBeLessThan(0.1);
  });

  test('of tiles acts once a tick, however many the body overlaps', () => {
    const water = tile({ collision: 'trigger', prefab: prefab(ForceArea({ ax: 12 })) });
    const { world, body } = createRun(['~~~', '~~~'], [[createActorPrefab({ gravity: 0 }), 16, 16]], { '~': water });
    stepTicks(world, 120);
    expect(body.vx).toBeCloseTo(12, 9);
  });

  test('carries a top-down controller by its flow', () => {
    const actor = createActorPrefab({ gravity: 0 }, TopDown());
    const { world, object } = createRun(EMPTY, [[actor, 0, 0], createArea({ flowX: 30, flowY: -60 })]);
    stepTicks(world, 120);
    expect([object.x, object.y]).toEqual([30, -60]);
  });

  test('with less lift than gravity leaves a platformer able to jump', () => {
    const { world, object } = createRun(['.', '##'], [[createPlatformerPrefab(), 8, 8], createArea({ ay: -600 })]);
    stepTicks(world, 60);
    stepWithInput(world, 10, 'jump');
    expect(object.y).toBeLessThan(-10);
  });
});

describe('a rope', () => {
  test.each([
    ['body', createActorPrefab({}, Rope())],
    ['platformer', createPlatformerPrefab({}, Rope())],
  ])("swings a %s with a pendulum's period, and keeps its amplitude for a minute", (_name, actor) => {
    const angle = 0.5;
    const { world, object } = createRun(EMPTY, [[actor, 100 * Math.sin(angle), 100 * Math.cos(angle)]]);
    const crossingTicks = [];
    const xs = [];
    stepTicks(world, 7200, (tick) => {
      if (xs.at(-1) > 0 && object.x <= 0) crossingTicks.push(tick);
      xs.push(object.x);
    });
    const period = 2 * Math.PI * Math.sqrt(100 / 900) * (1 + angle ** 2 / 16 + (11 * angle ** 4) / 3072);
    expect((crossingTicks.at(-1) - crossingTicks[0]) / (crossingTicks.length - 1) / 120).toBeCloseTo(period, 3);
    expect(Math.max(...xs.slice(-300))).toBeCloseTo(100 * Math.sin(angle), 1);
    expect(Math.hypot(object.x, object.y)).toBeCloseTo(100, 3);
  });

  test('lets a platformer keep the speed of its swing after letting go', () => {
    const { world, object, body } = createRun(EMPTY, [[createPlatformerPrefab({}, Rope()), -100, 0]]);
    while (object.x < 0) world.step();
    object.remove(Rope);
    stepTicks(world, 60);
    expect(Math.abs(body.vx / Math.sqrt(2 * 900 * 100) - 1)).toBeLessThan(0.005);
  });

  test('is slack until its length, and then shares momentum by mass', () => {
    const { world, object, body } = createRun(EMPTY, [
      [createActorPrefab({ gravity: 0, vx: 120 }), 20, 0],
      [prefab('load', Body({ radius: 2, mass: 3 })), 0, 0],
    ]);
    object.add(Rope({ anchor: world.find('load'), length: 50 }));
    stepTicks(world, 29);
    expect([body.vx, object.get(Rope).taut]).toEqual([120, false]);
    stepTicks(world, 30);
    expect([body.vx, world.probe('load.vx')]).toEqual([expect.closeTo(30, 6), expect.closeTo(30, 6)]);
    world.find('load').destroy();
    stepTicks(world, 2);
    expect(object.has(Rope)).toBe(false);
  });

  test('to a world position ends when its body teleports', () => {
    const { world, object } = createRun(EMPTY, [[createActorPrefab({}, Rope()), 0, 100]]);
    world.step();
    object.teleport(500, 0);
    stepTicks(world, 5);
    expect([object.x, object.has(Rope)]).toEqual([500, false]);
  });

  test('that is shortened lifts its body without flinging it', () => {
    const { world, object } = createRun(EMPTY, [[createActorPrefab({}, Rope()), 0, 100]]);
    stepTicks(world, 10);
    object.get(Rope).length = 40;
    stepTicks(world, 10);
    expect(object.y).toBeCloseTo(40, 3);
  });

  test('in a chain of eight stretches by under 1%, and gains no energy', () => {
    const world = createTestWorld(
      EMPTY,
      Array.from({ length: 8 }, (_, index) => [
        prefab('link', Body({ radius: 1, gravity: 900, mask: 0 })),
        10 * index + 10,
        0,
      ]),
    );
    const links = world.objects.filter(({ name }) => name === 'link');
    for (const [index, link] of links.entries()) link.add(Rope({ anchor: links[index - 1] }));
    stepTicks(world, 600, () => expect(Math.hypot(links[7].x, links[7].y)).toBeLessThan(80.8));
    const getEnergy = (link) => (getBody(link).vx ** 2 + getBody(link).vy ** 2) / 2 - 900 * link.y;
    expect(links.reduce((sum, link) => sum + getEnergy(link), 0)).toBeLessThan(0);
  });
});
