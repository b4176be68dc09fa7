import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  Body,
  Camera,
  component,
  fitView,
  KeepInView,
  MovingPlatform,
  paint,
  prefab,
  Quad,
  Sprite,
  Stage,
} from '../index.ts';
import {
  createPlatformerPrefab,
  createPlatformPrefab,
  createTestWorld,
  stepTicks,
  createWallPrefab,
} from '../testing/test-world.ts';

const START = 6000;
const RUNS = { numRuns: 40 };
const createArt = (size) => paint(size, size, () => {});
const createVelocity = (axis, speed) => (axis === 0 ? { vx: speed } : { vy: speed });

/** A 12,000 px level, and a stage for it. */
function createScene(objects, { screen: [width, height, view], camera = {} }) {
  const world = createTestWorld(['...', '...', '...'], objects, {
    tileSize: 4000,
    singletons: [Camera(camera)],
    world: { cosmetics: true, view: fitView(view, width, height) },
  });
  return { world, stage: new Stage(view, width, height) };
}

/** For each tint, the left (axis 0) or top pixel of its quad on every frame. `onTick` runs before each tick. */
function recordPixels({ world, stage }, { axis, hertz, frameCount, onTick }) {
  const pixelsByTint = {};
  const firstTick = world.tick;
  for (let frame = 1; frame <= frameCount; frame++) {
    const time = firstTick + (frame * 120) / hertz;
    while (world.tick < time) {
      onTick?.(world.tick);
      world.step();
    }
    const { quads, count } = stage.draw(world, { alpha: 1 - (world.tick - time) });
    for (let offset = 0; offset < count * Quad.SIZE; offset += Quad.SIZE)
      (pixelsByTint[quads[offset + Quad.TINT]] ??= []).push(quads[offset + Quad.X + axis]);
  }
  return pixelsByTint;
}

const getSteps = (pixels) => pixels.slice(1).map((pixel, frame) => pixel - pixels[frame]);
const countBackwardSteps = (pixels, direction) => getSteps(pixels).filter((step) => step * direction < 0).length;
function countReversals(pixels) {
  const signs = getSteps(pixels)
    .filter((step) => Math.abs(step) > 1e-9)
    .map(Math.sign);
  return getSteps(signs).filter(Boolean).length;
}
const getDistinctOffsets = (pixels, others) => new Set(pixels.map((pixel, frame) => pixel - others[frame]));

/** Draws an object as a `Sprite` or from a draw hook. */
function createVisual(kind, size, tint) {
  const art = createArt(size);
  if (kind === 'sprite' || kind === 'flipped')
    return Sprite(art, { tint, flipX: kind === 'flipped', flipY: kind === 'flipped' });
  return component(`Visual${tint}`, {
    cosmetic: true,
    draw({ object: { x, y } }, draw) {
      if (kind === 'hook') draw.sprite(art, x, y, { tint });
      else draw.rect(x - size / 2, y - size / 2, size, size, tint);
    },
  })();
}

const SCALE_1 = [800, 440, {}];
const anyScreen = fc.oneof(
  fc.constantFrom(SCALE_1, [960, 540, {}], [1920, 1080, {}], [1280, 720, { height: 240, pixelArt: true }]),
  fc.tuple(
    fc.integer({ min: 700, max: 2000 }),
    fc.integer({ min: 440, max: 1200 }),
    fc.record({ height: fc.constantFrom(360, 440), pixelArt: fc.boolean() }),
  ),
);
const anyFraction = fc.integer({ min: 0, max: 99 }).map((percent) => percent / 100);
const anySettings = {
  screen: anyScreen,
  axis: fc.constantFrom(0, 1),
  direction: fc.constantFrom(1, -1),
  hertz: fc.constantFrom(60, 75, 120, 144),
  speed: fc.oneof(fc.integer({ min: 5, max: 60 }), fc.integer({ min: 60, max: 250 })),
  size: fc.integer({ min: 7, max: 32 }),
  kind: fc.constantFrom('sprite', 'flipped', 'hook', 'rect'),
  phase: anyFraction,
  zoom: fc.constantFrom(1, 1, 0.75, 1.5, 2),
  ease: fc.constantFrom(0, 4, 8, 20),
  deadZone: fc.constantFrom(0, 0.013, 0.05),
};
const createCamera = ({ zoom, ease, deadZone }) => ({
  zoom,
  easeX: ease,
  easeY: ease,
  deadZoneX: deadZone,
  deadZoneY: deadZone,
});

describe('a followed sprite', () => {
  function recordFollowed({ screen, camera, axis, direction, speed, size, kind, phase, hertz, frameCount, onTick }) {
    const body = Body({ radius: 2, ...createVelocity(axis, direction * speed) });
    const player = prefab('player', body, createVisual(kind, size, 1));
    const scene = createScene([[player, START + phase, START + phase]], { screen, camera });
    return recordPixels(scene, { axis, hertz, frameCount, onTick: (tick) => onTick?.(tick, scene.world) })[1];
  }

  test.each([
    [11, SCALE_1],
    [28, [1920, 1080, {}]],
    [12, [961, 541, {}]],
  ])('of %i px never moves backwards at 23 px/s on %j, and comes to a fixed pixel', (size, screen) => {
    const settings = { axis: 0, direction: 1, speed: 23, kind: 'sprite', phase: 0, hertz: 60, frameCount: 600 };
    const pixels = recordFollowed({ ...settings, size, screen });
    expect(countBackwardSteps(pixels, 1)).toBe(0);
    expect(new Set(pixels.slice(-180)).size).toBe(1);
  });

  test('never moves backwards, from the dead zone to steady following', () =>
    fc.assert(
      fc.property(fc.record(anySettings), (settings) => {
        const pixels = recordFollowed({ ...settings, camera: createCamera(settings), frameCount: 2 * settings.hertz });
        expect(pixels).toHaveLength(2 * settings.hertz);
        expect(countBackwardSteps(pixels, settings.direction)).toBe(0);
      }),
      RUNS,
    ));

  test('never moves backwards as the camera leaves one side of a room and stops at the other', () =>
    fc.assert(
      fc.property(fc.record(anySettings), (settings) => {
        const { width, height } = fitView(settings.screen[2], settings.screen[0], settings.screen[1]);
        const [roomWidth, roomHeight] = [width, height].map((side) => side / settings.zoom + settings.speed / 3);
        const [roomLeft, roomTop] = [START - roomWidth / 2, START - roomHeight / 2];
        const onTick = (tick, world) =>
          tick === 0 && Object.assign(world.get(Camera), { roomLeft, roomTop, roomWidth, roomHeight, cut: true });
        const camera = { ...createCamera(settings), anchorY: 0.5 };
        const phase = settings.phase - (settings.direction * settings.speed) / 3;
        const pixels = recordFollowed({ ...settings, camera, phase, onTick, frameCount: 2 * settings.hertz });
        expect(countBackwardSteps(pixels.slice(1), settings.direction)).toBe(0);
      }),
      RUNS,
    ));

  test('reverses at most once when it stops and the camera catches up, and never if the camera is exact', () =>
    fc.assert(
      fc.property(fc.record(anySettings), (settings) => {
        const onTick = (tick, world) => tick === 100 && Object.assign(world.find('player').get(Body), { vx: 0, vy: 0 });
        const pixels = recordFollowed({
          ...settings,
          camera: createCamera(settings),
          onTick,
          frameCount: 2 * settings.hertz,
        });
        expect(countReversals(pixels)).toBeLessThanOrEqual(settings.ease === 0 ? 0 : 1);
      }),
      RUNS,
    ));

  test('and a second player under KeepInView both keep their direction on screen', () =>
    fc.assert(
      fc.property(fc.record(anySettings), fc.constantFrom(1, 0, 0.5), anyFraction, (settings, speedRatio, gap) => {
        const { axis, direction, size, kind, phase, hertz } = settings;
        const speed = direction * Math.min(settings.speed, 50);
        const createPlayer = (name, tint, ratio) =>
          prefab(
            name,
            Body({ radius: 2, mask: 0, ...createVelocity(axis, speed * ratio) }),
            KeepInView(),
            createVisual(kind, size + tint, tint),
          );
        const objects = [
          [createPlayer('player', 1, 1), START + phase, START + phase],
          [createPlayer('second', 2, speedRatio), START + 20 + gap, START + 20 + gap],
        ];
        const scene = createScene(objects, { screen: settings.screen, camera: createCamera(settings) });
        const pixels = recordPixels(scene, { axis, hertz, frameCount: hertz });
        expect(scene.world.get(Camera).zoom).toBe(settings.zoom);
        expect(countBackwardSteps(pixels[1], direction)).toBe(0);
        // At half the speed, the second player leads the camera and is then overtaken by it.
        if (speedRatio === 0.5) expect(countReversals(pixels[2])).toBeLessThanOrEqual(1);
        else expect(countBackwardSteps(pixels[2], speedRatio === 1 ? direction : -direction)).toBe(0);
      }),
      RUNS,
    ));

  test('that runs, turns and jumps reverses no more often than its exact position does', () =>
    fc.assert(
      fc.property(
        fc.record(anySettings),
        fc.constantFrom(0, 30),
        fc.array(fc.constantFrom({}, { left: true }, { right: true }, { right: true, jump: true }), {
          minLength: 5,
          maxLength: 5,
        }),
        (settings, lookAhead, inputs) => {
          const { axis, hertz, size, speed, phase, screen } = settings;
          const objects = [
            [createWallPrefab(4000, 16), START, START + 16],
            [createPlatformerPrefab({ maxRun: speed }, Sprite(createArt(size))), START + phase, START],
          ];
          const { world, stage } = createScene(objects, { screen, camera: { ...createCamera(settings), lookAhead } });
          const [camera, actor] = [world.get(Camera), world.find('actor')];
          Object.assign(camera, { target: actor, cut: true });
          const [pixels, exactPositions] = [[], []];
          for (let time = 2; time < 300; time += 120 / hertz) {
            while (world.tick < time) world.step(inputs[Math.floor(world.tick / 60)]);
            const lag = world.tick - time;
            pixels.push(stage.draw(world, { alpha: 1 - lag }).quads[Quad.X + axis]);
            exactPositions.push(
              axis === 0
                ? actor.x - camera.x - lag * (actor.movedX - camera.x + camera.previousX)
                : actor.y - camera.y - lag * (actor.movedY - camera.y + camera.previousY),
            );
          }
          expect(countReversals(pixels)).toBeLessThanOrEqual(countReversals(exactPositions));
        },
      ),
      RUNS,
    ));

  test('is within 2.5 px of its exact position', () =>
    fc.assert(
      fc.property(fc.record(anySettings), (settings) => {
        const { axis, direction, speed, size, phase } = settings;
        const player = prefab(
          'player',
          Body({ radius: 2, ...createVelocity(axis, direction * speed) }),
          Sprite(createArt(size)),
        );
        const { world, stage } = createScene([[player, START + phase, START]], {
          ...settings,
          camera: createCamera(settings),
        });
        stepTicks(world, 100, () => {
          const pixel = stage.draw(world).quads[Quad.X + axis];
          const { x, y } = world.find('player');
          const exact = axis === 0 ? stage.viewport.toPixelX(x - size / 2) : stage.viewport.toPixelY(y - size / 2);
          expect(Math.abs(pixel - exact)).toBeLessThan(2.5);
        });
      }),
      RUNS,
    ));

  test('does not offset what its hook draws elsewhere in the world', () => {
    const Marker = component('Marker', {
      cosmetic: true,
      draw: (_self, draw) => draw.rect(START + 200.3, START, 4, 4, 1),
    });
    const objects = [
      [prefab('player', Body({ radius: 2, vx: 23 }), Marker()), START, START],
      [prefab(Sprite(createArt(4), { tint: 2 })), START + 202.3, START],
    ];
    const scene = createScene(objects, { screen: [1920, 1080, {}], camera: { deadZoneX: 0 } });
    const pixels = recordPixels(scene, { axis: 0, hertz: 60, frameCount: 120 });
    expect(pixels[1]).toEqual(pixels[2]);
  });
});

describe('an idle rider', () => {
  /** Two riders, one of them on a crate, and a platform that goes along `path` and back. */
  function createRide(settings, path, followed) {
    const { kind, size, phase, speed } = settings;
    const visual = (tint, visualSize) => [
      createVisual(kind, visualSize, tint),
      ...(followed === 'group' && tint < 3 ? [KeepInView()] : []),
    ];
    const objects = [
      [
        createPlatformPrefab(
          60,
          60,
          {},
          MovingPlatform({ path, speed, wait: 0.1 }),
          ...visual(4, kind === 'rect' ? 60 : 61),
        ),
        START,
        START + 30,
      ],
      [createPlatformerPrefab({}, ...visual(1, size)), START - 20 + phase, START - 8],
      [
        prefab('stacked', Body({ width: 8, height: 8, gravity: 900 }), ...visual(2, size + 1)),
        START + 10.3,
        START - 20,
      ],
      [prefab(Body({ width: 16, height: 16, gravity: 900 }), ...visual(3, 16)), START + 11.6, START - 8],
    ];
    const scene = createScene(objects, { screen: settings.screen, camera: createCamera(settings) });
    if (followed === 'rider' || followed === 'platform')
      scene.world.get(Camera).target = scene.world.find(followed === 'rider' ? 'actor' : 'platform');
    return scene;
  }

  test('keeps its pixel offset at 23 px/s', () => {
    const settings = {
      screen: SCALE_1,
      kind: 'sprite',
      size: 11,
      phase: 0.3,
      speed: 23,
      zoom: 1,
      ease: 8,
      deadZone: 0.2,
    };
    const scene = createRide(settings, [100, 0], 'rider');
    stepTicks(scene.world, 10);
    const pixels = recordPixels(scene, { axis: 0, hertz: 60, frameCount: 120 });
    expect(pixels[4].at(-1) - pixels[4][0]).toBeGreaterThanOrEqual(45);
    expect(getDistinctOffsets(pixels[1], pixels[4]).size).toBe(1);
  });

  test('keeps it among other sprites of the same art, which are drawn in a batch', () => {
    const art = createArt(11);
    const scenery = [prefab(Sprite(art, { tint: 3 })), START, START - 50];
    const objects = [
      [createPlatformPrefab(60, 16, { vx: 23 }, Sprite(createArt(60), { tint: 2 })), START, START + 8],
      scenery,
      scenery,
      [createPlatformerPrefab({}, Sprite(art, { tint: 1 })), START + 0.3, START - 8],
      scenery,
    ];
    const scene = createScene(objects, { screen: SCALE_1 });
    stepTicks(scene.world, 10);
    const pixels = recordPixels(scene, { axis: 0, hertz: 60, frameCount: 60 });
    expect(getDistinctOffsets(pixels[1], pixels[2]).size).toBe(1);
    expect([pixels[3].length, new Set(pixels[3]).size]).toEqual([180, 1]);
  });

  test('keeps its pixel offset through reversals and stops, whatever the camera follows', () =>
    fc.assert(
      fc.property(
        fc.record(anySettings),
        fc.constantFrom([1, 0], [0, 1], [1, 0.6], [1, -0.6]),
        fc.constantFrom('nothing', 'rider', 'platform', 'group'),
        (settings, heading, followed) => {
          const path = heading.map((factor) => factor * settings.direction * Math.min(20, settings.speed * 0.4));
          const scene = createRide(settings, path, followed);
          stepTicks(scene.world, 60);
          const pixels = recordPixels(scene, { ...settings, frameCount: settings.hertz });
          for (const tint of [1, 2, 3]) {
            expect(pixels[tint]).toHaveLength(settings.hertz);
            expect(getDistinctOffsets(pixels[tint], pixels[4]).size).toBe(1);
          }
        },
      ),
      RUNS,
    ));

  test('that is followed never moves backwards on screen', () =>
    fc.assert(
      fc.property(fc.record(anySettings), fc.constantFrom('rider', 'group'), (settings, followed) => {
        const distance = 1000 * settings.direction;
        const scene = createRide(settings, settings.axis === 0 ? [distance, 0] : [0, distance], followed);
        const movingPlatform = scene.world.find('platform').get(MovingPlatform);
        movingPlatform.speed = 0;
        stepTicks(scene.world, 30);
        scene.world.get(Camera).cut = true;
        stepTicks(scene.world, 2);
        movingPlatform.speed = settings.speed;
        const pixels = recordPixels(scene, { ...settings, frameCount: 2 * settings.hertz });
        for (const tint of [1, 2, 4]) expect(countBackwardSteps(pixels[tint], settings.direction)).toBe(0);
      }),
      RUNS,
    ));
});
