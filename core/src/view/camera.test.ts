import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  Animator,
  Body,
  burst,
  Camera,
  clip,
  component,
  fitView,
  flash,
  KeepInView,
  paint,
  particles,
  Platformer,
  prefab,
  Quad,
  shake,
  Sprite,
  SquashAndStretch,
  Stage,
} from '../index.ts';
import { createPlatformerPrefab, stepWithInput, createTestWorld, stepTicks } from '../testing/test-world.ts';

const VIEW = { width: 800, height: 440 };
const OPEN = Array.from({ length: 300 }, () => '.'.repeat(300));
const createArt = () => paint(12, 16, (ctx) => ctx.fillRect(0, 0, 12, 16));

function createFollowedWorld(settings = {}, start = [2000, 2000], ...parts) {
  const player = prefab('player', Body({ radius: 4 }), ...parts);
  const world = createTestWorld(OPEN, [[player, ...start]], {
    singletons: [Camera(settings)],
    world: { cosmetics: true, view: VIEW },
  });
  return { world, camera: world.get(Camera), player: world.find('player'), playerPrefab: player };
}

test('the camera starts on its target, with that at 60% of the height', () => {
  const { camera } = createFollowedWorld();
  expect([camera.x, camera.y]).toEqual([2000, expect.closeTo(2000 - 44, 9)]);
});

test.each([1, -1])('it has a horizontal dead zone of 20%, and eases by 1 - exp(-k dt) (%i)', (direction) => {
  const { world, camera, player } = createFollowedWorld();
  player.x += 80 * direction;
  stepTicks(world, 30);
  expect(camera.x).toBe(2000);
  player.x += 100 * direction;
  player.y += 100 * direction;
  stepTicks(world, 30);
  expect((camera.x - 2000) * direction).toBeCloseTo(100 * (1 - Math.exp(-8 / 4)), 6);
  expect((camera.y - 1956) * direction).toBeCloseTo(100 * (1 - Math.exp(-4 / 4)), 6);
});

test('it looks ahead in the direction that the target faces', () => {
  const { world, camera, player } = createFollowedWorld({ lookAhead: 60, deadZoneX: 0, easeX: 0 });
  player.get(Body).vx = -120;
  world.step();
  player.get(Body).vx = 0;
  world.step();
  expect(camera.x).toBe(1999 - 60);
});

test('it stays inside the level, or a room, at any zoom', () => {
  expect(createFollowedWorld({}, [5, 4790]).camera).toMatchObject({ x: 400, y: 4800 - 220 });
  expect(createFollowedWorld({ zoom: 2 }, [5, 5]).camera).toMatchObject({ x: 200, y: 110 });
  const { world, camera } = createFollowedWorld();
  Object.assign(camera, { roomLeft: 1900, roomTop: 1900, roomWidth: 1000, roomHeight: 200, cut: true });
  world.step();
  expect([camera.x, camera.y]).toEqual([2300, 2000]);
});

describe('framing', () => {
  const member = prefab(KeepInView());
  const createGroupWorld = (positions, settings = {}, view = VIEW, rows = OPEN) =>
    createTestWorld(
      rows,
      positions.map((position) => [member, ...position]),
      { singletons: [Camera(settings)], world: { cosmetics: true, view } },
    );
  const screen = fc.record({
    width: fc.integer({ min: 300, max: 2500 }),
    height: fc.integer({ min: 300, max: 1500 }),
    pixelArt: fc.boolean(),
  });
  // 1600x640 px.
  const ARENA = Array.from({ length: 40 }, () => '.'.repeat(100));

  test('two objects span 70% of the view when apart, and the requested zoom returns when they converge or are destroyed', () => {
    const world = createGroupWorld(
      [
        [1000, 2000],
        [2120, 2100],
      ],
      { zoom: 2 },
    );
    const camera = world.get(Camera);
    const [left, right] = world.objects.filter((object) => object.has(KeepInView));
    expect([camera.x, camera.y, camera.zoom]).toEqual([1560, 2050, expect.closeTo((0.7 * 800) / 1120)]);
    right.x = 1010;
    stepTicks(world, 40);
    expect(camera.zoom).toBeCloseTo(2 - 1.5 / Math.E);
    stepTicks(world, 300);
    expect([camera.x, camera.zoom]).toEqual([expect.closeTo(1005), 2]);
    right.y = 1e6;
    world.step();
    expect(camera.zoom).toBe(440 / 4800);
    for (const object of [left, right]) object.destroy();
    world.step();
    expect(camera.zoom).toBe(2);
  });

  test('a group is in view on every tick and every screen, under any teleports', async () => {
    const position = fc.tuple(fc.integer({ min: 2, max: 1598 }), fc.integer({ min: 2, max: 638 }));
    const moves = fc.array(fc.tuple(position, position, position), { minLength: 2 });
    await fc.assert(
      fc.property(screen, moves, ({ width, height, pixelArt }, [first, ...later]) => {
        const view = { height: 180, pixelArt };
        const world = createGroupWorld(first, {}, fitView(view, width, height), ARENA);
        const stage = new Stage(view, width, height);
        const members = world.objects.filter((object) => object.has(KeepInView));
        for (const positions of later) {
          for (const [index, object] of members.entries()) object.teleport(...positions[index]);
          world.step();
          stage.draw(world);
          const { left, right, top, bottom } = stage.viewport;
          expect(positions.filter(([x, y]) => x < left || x > right || y < top || y > bottom)).toEqual([]);
        }
      }),
      { numRuns: 40 },
    );
  });

  test('wholeLevel shows every corner on any screen, and fills it along one axis', async () => {
    await fc.assert(
      fc.property(screen, ({ width, height, pixelArt }) => {
        const view = { height: 180, pixelArt };
        const stage = new Stage(view, width, height);
        stage.draw(createGroupWorld([[5, 5]], { wholeLevel: true }, fitView(view, width, height), ARENA));
        const { viewport } = stage;
        const [left, top] = [viewport.toPixelX(0), viewport.toPixelY(0)];
        const [right, bottom] = [width - viewport.toPixelX(1600), height - viewport.toPixelY(640)];
        expect(Math.min(left, top, right, bottom)).toBeGreaterThan(-0.51);
        if (!pixelArt) expect(Math.min(left, top)).toBeLessThan(0.51);
      }),
      { numRuns: 40 },
    );
  });

  test('wholeLevel shows the room if there is one, and can be switched off', () => {
    const { world, camera } = createFollowedWorld({ zoom: 1.5 });
    Object.assign(camera, { wholeLevel: true, roomLeft: 1900, roomTop: 1900, roomWidth: 200, roomHeight: 100 });
    world.step();
    expect([camera.x, camera.y, camera.zoom]).toEqual([2000, 1950, 4]);
    camera.wholeLevel = false;
    world.step();
    expect(camera.zoom).toBe(1.5);
  });
});

describe('at an interpolation alpha of 0.5', () => {
  const drawnPositions = [];
  const Spy = component('Spy', {
    draw: ({ object }, draw) => void drawnPositions.push([object.x, Math.round(draw.viewport.centreX)]),
  });
  const Jump = component('Jump', {
    update: ({ object }, { input }) =>
      input.held('jump') && object.teleport(object.x + (input.held('dash') ? 1000 : 10), object.y),
  });
  const drawMidpoint = (world) => (new Stage({}, 800, 440).draw(world, { alpha: 0.5 }), drawnPositions.at(-1));
  const createSpyWorld = () => createFollowedWorld({}, [2000, 2000], Spy(), Jump());

  test('a moving object is at its midpoint', () => {
    const { world, player } = createSpyWorld();
    player.get(Body).vx = 1200;
    world.step();
    expect([drawMidpoint(world)[0], player.x]).toEqual([2005, 2010]);
  });

  test.each([
    [['jump'], 2010],
    [['jump', 'dash'], 3000],
  ])('a teleport interpolates neither the object nor the camera', (buttons, x) => {
    const { world } = createSpyWorld();
    stepWithInput(world, 1, ...buttons);
    expect(drawMidpoint(world)).toEqual([x, x]);
  });

  test('a spawn into a reused slot and a restore are not interpolated', () => {
    const { world, player, playerPrefab } = createSpyWorld();
    const start = world.snapshot();
    player.destroy();
    world.step();
    expect(world.spawn(playerPrefab, 3000, 2000)).toBe(player);
    world.step();
    expect(drawMidpoint(world)).toEqual([3000, 3000]);
    world.restore(start);
    expect(drawMidpoint(world)).toEqual([2000, 2000]);
  });
});

test('pixels convert to the world and back, with zoom', () => {
  const { world } = createFollowedWorld({ zoom: 2, anchorY: 0.5 });
  const stage = new Stage({}, 1600, 880);
  stage.draw(world);
  expect([stage.viewport.toPixelX(2010), stage.viewport.toWorldY(400)]).toEqual([840, 1990]);
});

test('a sprite stretches on take-off, squashes on landing, eases back, and plays the clip of its state', () => {
  const artByState = { idle: createArt(), run: clip([createArt(), createArt()], { fps: 10 }), jump: createArt() };
  const world = createTestWorld(
    ['########'],
    [[createPlatformerPrefab({}, Sprite(), SquashAndStretch(), Animator(artByState)), 64, -8]],
    {
      world: { cosmetics: true },
    },
  );
  const sprite = world.find('actor').get(Sprite);
  stepWithInput(world, 13, 'left');
  expect([sprite.art, sprite.flipX, artByState.run.frameAt(sprite.clipTicks)]).toEqual([artByState.run, true, 1]);
  stepWithInput(world, 1, 'jump');
  expect([1 + sprite.squashX, 1 + sprite.squashY, sprite.art]).toEqual([0.75, 1.3, artByState.jump]);
  while (!world.find('actor').get(Platformer).landed) stepWithInput(world, 1, 'jump');
  expect([sprite.squashX > 0, sprite.squashY < 0]).toEqual([true, true]);
  stepWithInput(world, 60);
  expect([sprite.squashX + 0, sprite.squashY + 0, sprite.art]).toEqual([0, 0, artByState.idle]);
});

test('shake, flash and particles are drawn, decay, are restored by a snapshot, and do not change the hash', () => {
  const [{ world, camera, player }, { world: baseline }] = [0, 1].map(() =>
    createFollowedWorld({}, [2000, 2000], Sprite(createArt())),
  );
  const countQuads = () => new Stage({}, 800, 440).draw(world).count;
  shake(world, 8, 0.25);
  flash(player, 0.25);
  burst(world, particles({ count: 30, seconds: 0.25 }), 2000, 2000);
  stepTicks(world, 15, () => baseline.step());
  const snapshot = world.snapshot();
  expect([countQuads(), player.get(Sprite).flash, world.hash()]).toEqual([31, expect.closeTo(0.5), baseline.hash()]);
  expect(Math.abs(camera.shakeX)).toSatisfy((size) => size > 0 && size < 4.3);
  stepTicks(world, 17);
  expect([countQuads(), player.get(Sprite).flash, camera.shakeX]).toEqual([1, 0, 0]);
  world.restore(snapshot);
  expect(countQuads()).toBe(31);
});

test('sprites draw by order, and then by y with sortByY', () => {
  const createSprite = (width, y, values) => [
    prefab(
      Sprite(
        paint(width, 4, (ctx) => ctx.fillRect(0, 0, 9, 4)),
        values,
      ),
    ),
    2400,
    y,
  ];
  const sprites = [
    createSprite(4, 2400, { order: 1 }),
    createSprite(3, 2430, { sortByY: true }),
    createSprite(2, 2410, { sortByY: true }),
    createSprite(1, 2450, { order: -1 }),
  ];
  const list = new Stage({}, 800, 440).draw(createTestWorld(OPEN, sprites, { world: { cosmetics: true, view: VIEW } }));
  expect(Array.from({ length: list.count }, (_, quad) => list.quads[quad * Quad.SIZE + Quad.UX])).toEqual([1, 2, 3, 4]);
});

test('in a frame of another aspect ratio, screen space is the logged view, letterboxed', () => {
  const Hud = component('Hud', {
    draw(_self, draw) {
      draw.space = 'screen';
      draw.rect(0, 0, draw.viewWidth, 10, 0xffffff);
    },
  });
  const { quads, count } = new Stage({}, 2000, 880).draw(createFollowedWorld({}, [2000, 2000], Hud()).world);
  const spans = Array.from({ length: count }, (_, quad) => [
    quads[quad * Quad.SIZE + Quad.X],
    quads[quad * Quad.SIZE + Quad.UX],
  ]);
  expect(spans).toEqual([
    [200, 1600],
    [0, 200],
    [1800, 200],
  ]);
});

test('shake does not move what a player points at', () => {
  const { world } = createFollowedWorld({ anchorY: 0.5 });
  const stage = new Stage({}, 800, 440);
  shake(world, 20);
  world.step();
  stage.draw(world);
  expect(stage.viewport.toWorldX(500)).not.toBe(2100);
  expect(stage.viewport.pointedAt(500, 220)).toEqual({ x: 2100, y: 2000 });
});
