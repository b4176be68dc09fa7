// A frame is a function of the snapshot alone, and drawing leaves the simulation as it was.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  Animator,
  Body,
  burst,
  Camera,
  clip,
  component,
  createWorld,
  fitView,
  flash,
  KeepInView,
  MovingPlatform,
  paint,
  parallaxLayer,
  particles,
  prefab,
  Quad,
  setTile,
  shake,
  Sprite,
  SquashAndStretch,
  Stage,
  tile,
} from '../index.ts';
import { createPlatformerPrefab, createPlatformPrefab, createTestWorld } from '../testing/test-world.ts';

const createArt = (size) => paint(size, size, () => {});
const [small, large, grass, earth] = [7, 11, 16, 16].map(createArt);
const spin = clip([small, large], { fps: 50 });
const sparks = particles({ count: 3 });
const brick = tile({ art: (cell) => (cell.neighbour(0, -1) ? earth : grass) });
const pebble = prefab(
  'pebble',
  Body({ radius: 3, gravity: 900, bounce: 0.5, vx: 30 }),
  Sprite(spin, { sortByY: true }),
);
const ROWS = [...Array(7).fill('.'.repeat(60)), `..../${'.'.repeat(55)}`, '#'.repeat(30) + 'B'.repeat(30)];

const EFFECTS = [
  (world) => shake(world, 4, 0.05),
  (world, object) => burst(world, sparks, object.x, object.y),
  (_world, object) => flash(object),
  (world) => world.time.hitStop(0.03),
  (world) => (world.time.scale = world.time.scale === 1 ? 0.4 : 1),
  (world, object) => world.spawn(pebble, object.x, object.y - 30),
  (world) => world.find('pebble')?.destroy(),
  (_world, object) => object.teleport(object.x + 9, object.y - 9),
  (world) => setTile(world, 31, 7, world.tick % 2 ? brick : undefined),
  (world) => (world.find('pebble') ?? world.find('platform')).add(KeepInView()),
];
const Effects = component('Effects', {
  update({ object }, world) {
    if (world.input.pressed('dash')) world.random.pick(EFFECTS)(world, object);
  },
  draw({ object: { x, y } }, draw) {
    draw.sprite(small, x, y, { angle: x });
    draw.outlineCircle(x, y, 9, 0xff);
    draw.text('label', x, y - 20, { align: 'centre' });
    // Left set on purpose: it must not reach the next hook or frame.
    draw.space = 'screen';
    draw.order = 5;
  },
});

function createGame(isGroup) {
  const player = createPlatformerPrefab(
    {},
    Sprite(),
    Animator({ idle: large, run: spin }),
    SquashAndStretch(),
    Effects(),
    ...(isGroup ? [KeepInView()] : []),
  );
  const objects = [
    [createPlatformPrefab(60, 8, {}, MovingPlatform({ path: [40, -10], speed: 23 }), Sprite(createArt(61))), 480, 100],
    [{ ...player, name: 'player' }, 480.3, 88],
    [pebble, 500, 40],
  ];
  const singletons = [Camera({ lookAhead: 10, deadZoneX: 0.01 })];
  return createTestWorld(ROWS, objects, { legend: { B: brick }, components: [KeepInView], singletons }).game;
}
const games = [false, true].map(createGame);

/** Everything that a renderer reads from a draw list. */
function copyFrame({ quads, count, textures, textureCount, background, scale }) {
  const textureIds = textures.slice(0, textureCount).map(({ art, width, height }) => `${art.width} ${width}x${height}`);
  return `${background} ${scale} ${textureIds.join()} ${quads.subarray(0, count * Quad.SIZE).join()}`;
}

const anyInput = fc.record({ left: fc.boolean(), right: fc.boolean(), jump: fc.boolean(), dash: fc.boolean() });
const anyRun = fc.record({
  gameIndex: fc.constantFrom(0, 1),
  seed: fc.nat(),
  pixelArt: fc.boolean(),
  width: fc.integer({ min: 300, max: 400 }),
  segments: fc.array(
    fc.record({
      input: fc.oneof(anyInput, fc.constant({})),
      mispredictedInput: anyInput,
      tickCount: fc.integer({ min: 1, max: 12 }),
      options: fc.record({ alpha: fc.constantFrom(0, 0.3, 1), debug: fc.boolean() }),
      seekOrder: fc.nat(),
    }),
    { minLength: 12, maxLength: 20 },
  ),
});

test('frames are the same straight, after a rollback, after a seek and in a new world, and drawing changes no state', () =>
  fc.assert(
    fc.property(anyRun, ({ gameIndex, seed, pixelArt, width, segments }) => {
      const view = {
        height: 100,
        pixelArt,
        parallax: [parallaxLayer({ name: 'sky', factor: 0.5, drift: 3, art: createArt(90) })],
      };
      const startWorld = () =>
        createWorld(games[gameIndex], { seed, cosmetics: true, view: fitView(view, width, 211) });
      const createStage = () => new Stage(view, width, 211);
      const [undrawn, straight, rolledBack] = [startWorld(), startWorld(), startWorld()];
      const [straightStage, rolledBackStage] = [createStage(), createStage()];

      const keyframes = segments.map(({ input, mispredictedInput, tickCount, options, seekOrder }) => {
        const before = rolledBack.snapshot();
        for (let tick = 0; tick < 5; tick++) rolledBack.step(mispredictedInput);
        rolledBackStage.draw(rolledBack, options);
        rolledBack.restore(before);
        for (const world of [undrawn, straight, rolledBack])
          for (let tick = 0; tick < tickCount; tick++) world.step(input);

        const frame = copyFrame(straightStage.draw(straight, options));
        expect(copyFrame(rolledBackStage.draw(rolledBack, options))).toBe(frame);
        const snapshot = undrawn.snapshot();
        expect(straight.snapshot().words.join()).toBe(snapshot.words.join());
        return { snapshot, frame, options, seekOrder, ownSnapshot: straight.snapshot() };
      });

      for (const { snapshot, ownSnapshot, frame, options } of keyframes.toSorted((a, b) => a.seekOrder - b.seekOrder)) {
        straight.restore(ownSnapshot);
        expect(copyFrame(straightStage.draw(straight, options))).toBe(frame);
        const newWorld = startWorld();
        newWorld.restore(snapshot);
        expect(copyFrame(createStage().draw(newWorld, options))).toBe(frame);
        expect(newWorld.snapshot().words.join()).toBe(snapshot.words.join());
      }
    }),
    { numRuns: 15, endOnFailure: true },
  ));
