import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  Body,
  component,
  createWorld,
  int,
  isInsideSolid,
  MovingPlatform,
  overlapBox,
  Platformer,
  prefab,
  ref,
  Segment,
  setTile,
  Trigger,
} from '../index.ts';
import { createTestWorld, findActor } from '../testing/test-world.ts';

const COLUMNS = 14;
const ROWS = 10;
const RUN_COUNT = Number(process.env.RETICK_RUNS ?? 60);
const MIRRORED = { '/': '\\', '\\': '/', a: 'd', b: 'c', c: 'b', d: 'a' };
const floatBetween = (min, max) => fc.integer({ min: min * 97, max: max * 97 }).map((value) => value / 97);
const position = { x: floatBetween(24, 16 * COLUMNS - 24), y: floatBetween(24, 16 * ROWS - 24) };
const zeroOr = (value) => fc.constantFrom(0, value);

const cell = fc.constantFrom(...'.'.repeat(36), ...'####==/\\abcdH');
const scenes = fc.record({
  inside: fc.array(fc.array(cell, { minLength: COLUMNS - 2, maxLength: COLUMNS - 2 }), {
    minLength: ROWS - 2,
    maxLength: ROWS - 2,
  }),
  start: fc.record({
    column: fc.integer({ min: 1, max: COLUMNS - 4 }),
    row: fc.integer({ min: 1, max: ROWS - 4 }),
    offset: floatBetween(-3, 3),
  }),
  size: fc.oneof(
    fc.record({ width: floatBetween(4, 24), height: floatBetween(4, 24) }),
    fc.record({ radius: floatBetween(2, 12) }),
  ),
  tuning: fc.record({
    maxRun: fc.constantFrom(37, 120, 480, 3000),
    accel: fc.constantFrom(900, 1e5),
    gravity: fc.constantFrom(300, 900, 9000),
    jumpSpeed: fc.constantFrom(150, 400, 4000),
    maxFall: fc.constantFrom(300, 12_000),
    cornerCorrection: zeroOr(5),
    airJumps: zeroOr(2),
    wallSlideSpeed: zeroOr(40),
    wallJumpSpeed: zeroOr(300),
    dashSpeed: zeroOr(2000),
  }),
  segments: fc.array(
    fc.record({ ...position, x2: floatBetween(1, 50), y2: floatBetween(-60, 60), oneWay: fc.boolean() }),
    {
      maxLength: 3,
    },
  ),
  rocks: fc.array(fc.record({ ...position, radius: floatBetween(2, 14) }), { maxLength: 2 }),
  crates: fc.array(fc.record({ ...position, side: floatBetween(4, 14), isRound: fc.boolean(), bounce: zeroOr(0.5) }), {
    maxLength: 6,
  }),
  lifts: fc.array(
    fc.record({
      ...position,
      toX: floatBetween(-60, 60),
      toY: floatBetween(-60, 60),
      speed: floatBetween(20, 400),
      oneWay: fc.boolean(),
    }),
    { maxLength: 2 },
  ),
  zones: fc.array(fc.record({ ...position, radius: floatBetween(1, 30) }), { maxLength: 4 }),
  moves: fc.array(
    fc.tuple(
      fc.integer({ min: 1, max: 30 }),
      fc.subarray(['left', 'right', 'up', 'down', 'jump', 'dash'], { maxLength: 3 }),
    ),
    { minLength: 10, maxLength: 30 },
  ),
});

/** A level that is enclosed by walls. With `direction` -1 it is mirrored about x = 0. */
function buildWorld(scene, { direction = 1, parts = [], options = {} } = {}) {
  const { column, row, offset } = scene.start;
  const isNearStart = (x, y) => x >= column && x < column + 3 && y >= row && y < row + 3;
  const inside = scene.inside.map((cells, y) => [
    '#',
    ...cells.map((item, x) => (isNearStart(x + 1, y + 1) ? '.' : item)),
    '#',
  ]);
  const border = Array.from({ length: COLUMNS }, () => '#');
  const rows = [border, ...inside, border].map((cells) =>
    (direction > 0 ? cells : cells.toReversed().map((item) => MIRRORED[item] ?? item)).join(''),
  );
  const [startX, startY] = [16 * column + 24 + offset, 16 * row + 24];
  const isClear = ({ x, y }) => Math.abs(x - startX) > 70 || Math.abs(y - startY) > 80;
  const createCrateBody = ({ side, isRound, bounce }) =>
    Body({ ...(isRound ? { radius: side / 2 } : { width: side, height: side }), gravity: 900, bounce });
  const isOpen = ({ x, y }) =>
    [-7, 7].every((dx) => [-7, 7].every((dy) => inside[((y + dy) >> 4) - 1]?.[(x + dx) >> 4] === '.'));
  const objects = [
    [
      prefab('actor', Body({ ...scene.size, nudge: 2 }), Platformer({ ...scene.tuning, facing: direction }), ...parts),
      startX,
      startY,
    ],
    ...scene.segments
      .filter(isClear)
      .map(({ x, y, x2, y2, oneWay }) => [prefab(Segment({ x2: x2 * direction, y2, oneWay })), x, y]),
    ...scene.rocks.filter(isClear).map(({ x, y, radius }) => [prefab(Body({ type: 'static', radius })), x, y]),
    ...scene.crates
      .filter(isOpen)
      .map((item, index) => [prefab('crate', createCrateBody(item), ...parts), item.x + index * 0.0013, item.y]),
    ...scene.lifts
      .filter(isClear)
      .map(({ x, y, toX, toY, speed, oneWay }) => [
        prefab('lift', Body({ width: 30, height: 6, oneWay }), MovingPlatform({ path: [toX * direction, toY], speed })),
        x,
        y,
      ]),
    ...scene.zones.map(({ x, y, radius }) => [prefab('zone', Trigger({ radius }), ...parts), x, y]),
  ];
  const world = createTestWorld(
    rows,
    objects.map(([item, x, y]) => [item, x * direction, y]),
    { left: direction > 0 ? 0 : -16 * COLUMNS, ...options },
  );
  const swapped = direction > 0 ? {} : { left: 'right', right: 'left' };
  const inputs = scene.moves.flatMap(([ticks, held]) =>
    Array.from({ length: ticks }, () => Object.fromEntries(held.map((name) => [swapped[name] ?? name, true]))),
  );
  return { world, inputs, bodies: world.objects.filter(({ name }) => name === 'actor' || name === 'crate') };
}

test('a body is never inside a solid, and never leaves an enclosed level', async () => {
  await fc.assert(
    fc.property(scenes, (scene) => {
      // Only a solid lift may overlap a body, by crushing it.
      const { world, inputs, bodies } = buildWorld({
        ...scene,
        lifts: scene.lifts.map((lift) => ({ ...lift, oneWay: true })),
      });
      const freeBodies = bodies.filter(
        (body) =>
          !isInsideSolid(body) && body.x > 16 && body.y > 16 && body.x < 16 * COLUMNS - 16 && body.y < 16 * ROWS - 16,
      );
      for (const input of inputs) {
        world.step(input);
        const violations = freeBodies.filter(
          (body) => isInsideSolid(body) || Math.min(body.x, body.y, 16 * COLUMNS - body.x, 16 * ROWS - body.y) < 16,
        );
        if (violations.length > 0)
          expect.fail(`${violations[0].label} is at ${violations[0].x}, ${violations[0].y} on tick ${world.tick}`);
      }
    }),
    { numRuns: RUN_COUNT },
  );
});

test('solid lifts never push a body into tiles, and overlap one only after crushing it', async () => {
  await fc.assert(
    fc.property(scenes, (scene) => {
      const Crushed = component('Crushed', { fields: { times: int() }, onCrush: (self) => void self.times++ });
      const lifts = scene.lifts.slice(0, 1).map((lift) => ({ ...lift, oneWay: false }));
      const { world, inputs, bodies } = buildWorld(
        { ...scene, lifts, size: { width: 12, height: 16 } },
        { parts: [Crushed()] },
      );
      const { object } = findActor(world);
      for (const input of inputs) {
        world.step(input);
        const isInTiles =
          overlapBox(world, object.x, object.y, 11.99, 15.99, { dynamic: false }).some((item) => item.isTerrain) &&
          isInsideSolid(object) &&
          !overlapBox(world, object.x, object.y, 12, 16).some(({ name }) => name === 'lift');
        const violations = bodies.filter((body) => isInsideSolid(body) && body.get(Crushed).times === 0);
        if (isInTiles || violations.length > 0)
          expect.fail(`${(violations[0] ?? object).label} is inside a solid on tick ${world.tick}`);
      }
    }),
    { numRuns: RUN_COUNT },
  );
});

test('a mirrored level and input give the mirrored path', async () => {
  await fc.assert(
    fc.property(scenes, (scene) => {
      const [left, right] = [buildWorld(scene, { direction: -1 }), buildWorld(scene)];
      const formatPositions = ({ bodies }, direction) => bodies.map(({ x, y }) => `${x * direction} ${y}`).join();
      fc.pre(formatPositions(left, -1) === formatPositions(right, 1));
      for (const [tick, input] of right.inputs.entries()) {
        left.world.step(left.inputs[tick]);
        right.world.step(input);
        if (formatPositions(left, -1) !== formatPositions(right, 1))
          expect(formatPositions(left, -1), `tick ${tick + 1}`).toBe(formatPositions(right, 1));
      }
    }),
    { numRuns: RUN_COUNT },
  );
});

test('enters and exits alternate for each pair, and balance in the end', async () => {
  await fc.assert(
    fc.property(scenes, (scene) => {
      const activeContacts = new Map();
      const createCountingHook = (kind, change) => (self, other) => {
        const key = `${kind} ${self.object.id} ${other.id}`;
        activeContacts.set(key, (activeContacts.get(key) ?? 0) + change);
        // Tiles touch a body on up to four sides.
        expect(activeContacts.get(key)).toBeOneOf(other.isTerrain && kind === 'solid' ? [0, 1, 2, 3, 4] : [0, 1]);
      };
      const ContactCounter = component('ContactCounter', {
        onTriggerEnter: createCountingHook('trigger', 1),
        onTriggerExit: createCountingHook('trigger', -1),
        onCollisionEnter: createCountingHook('solid', 1),
        onCollisionExit: createCountingHook('solid', -1),
      });
      const { world, inputs, bodies } = buildWorld(scene, { parts: [ContactCounter()] });
      for (const input of inputs) world.step(input);
      for (const [index, body] of bodies.entries()) body.teleport(1e4 * (index + 1), 0);
      for (const other of world.objects.filter(({ name }) => name === 'lift')) other.destroy();
      for (const zone of world.objects.filter(({ name }) => name === 'zone')) zone.get(Trigger).enabled = false;
      world.step();
      expect([...activeContacts].filter(([, depth]) => depth !== 0)).toEqual([]);
    }),
    { numRuns: RUN_COUNT / 2 },
  );
});

test('restoring at any tick of a dense scene with spawns and removals, into the same or a new world, gives the same hashes', async () => {
  const Checksum = component('Checksum', {
    fields: { sum: int(), last: ref() },
    onTriggerEnter: (self, other) => void ((self.sum = (self.sum * 31 + other.id) % 9973), (self.last = other)),
    onTriggerExit: (self, other) => void (self.sum = (self.sum * 17 + other.id) % 9973),
    onCollisionEnter: (self, other) => void (self.sum = (self.sum * 13 + other.id) % 9973),
    onCollisionExit: (self, other) => void (self.sum = (self.sum * 7 + other.id) % 9973),
    update(self, world) {
      if (self.object.name === 'rubble' && world.random.chance(0.01)) self.object.destroy();
      if (self.object.name !== 'actor') return;
      if (world.random.chance(0.15)) world.spawn(rubble, world.random.range(90, 130), 30);
      if (world.random.chance(0.03))
        setTile(world, world.random.int(1, 12), world.random.int(1, 8), world.random.pick([undefined, 'solid']));
    },
  });
  const rubble = prefab('rubble', Body({ width: 9, height: 7, gravity: 900 }), Trigger({ radius: 9 }), Checksum());
  await fc.assert(
    fc.property(scenes, fc.nat(), (scene, seed) => {
      const { world, inputs } = buildWorld(scene, {
        parts: [Checksum()],
        options: { prefabs: [rubble], world: { seed } },
      });
      const history = inputs.map((input) => {
        const snapshot = world.snapshot();
        world.step(input);
        return { snapshot, hash: world.hash() };
      });
      const other = createWorld(world.game);
      for (let from = inputs.length - 1 - (seed % 7); from >= 0; from -= 7) {
        const target = from % 2 ? world : other;
        target.restore(from % 3 ? history[from].snapshot : structuredClone(history[from].snapshot));
        for (let tick = from; tick < Math.min(inputs.length, from + 12); tick++) {
          target.step(inputs[tick]);
          if (target.hash() !== history[tick].hash)
            expect.fail(`Tick ${tick + 1} differs after restoring tick ${from}.`);
        }
      }
    }),
    { numRuns: RUN_COUNT / 4 },
  );
});
