import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  Body,
  bool,
  cancel,
  component,
  float,
  int,
  parseLog,
  Platformer,
  play,
  prefab,
  sequence,
  singleton,
  solve,
  Sprite,
  Trigger,
} from '../index.ts';
import { crate, createPlatformerPrefab, createTestWorld, EMPTY, stepTicks } from '../testing/test-world.ts';

const TICK = 1 / 120;

/** Runs steps on one object. `mark(name)` makes a step that records the number of ticks that have elapsed. */
function createRun(createSteps, fields = {}, ...parts) {
  const marks = [];
  const Script = sequence('Script', { fields }, (steps) =>
    createSteps({ ...steps, mark: (name) => steps.call((_self, { tick }) => void marks.push(`${name}${tick - 1}`)) }),
  );
  const world = createTestWorld(EMPTY, [[prefab('actor', Script(), ...parts), 0, 0]], { world: { cosmetics: true } });
  const object = world.find('actor');
  const run = (tickCount) => (stepTicks(world, tickCount), marks.join(' '));
  return { world, object, self: object.get(Script), Script, run };
}

describe('timing', () => {
  test('waits add up with no tick lost between steps', () => {
    const { run, self } = createRun(({ wait, mark }) => [
      mark('a'),
      wait(0.5),
      mark('b'),
      wait(0),
      wait(0.25),
      mark('c'),
    ]);
    expect([run(90), self.finished]).toEqual(['a0 b60', false]);
    expect([run(1), self.finished, self.playing]).toEqual(['a0 b60 c90', true, false]);
  });

  test('parallel takes the longest branch, race the shortest, and repeat the sum, however they nest', async () => {
    const { tree } = fc.letrec((tie) => ({
      tree: fc.oneof(
        { maxDepth: 3 },
        fc.nat(5),
        fc.tuple(fc.constantFrom('parallel', 'race', 'repeat'), fc.array(tie('tree'), { minLength: 1, maxLength: 3 })),
      ),
    }));
    const reducers = { parallel: Math.max, race: Math.min, repeat: (...all) => 2 * all.reduce((a, b) => a + b) };
    const countTicks = (node) => (typeof node === 'number' ? node : reducers[node[0]](...node[1].map(countTicks)));
    const build = (steps, node) =>
      typeof node === 'number'
        ? steps.wait(node * TICK)
        : steps[node[0]](...(node[0] === 'repeat' ? [2] : []), ...node[1].map((child) => build(steps, child)));
    await fc.assert(
      fc.property(tree, (node) => {
        const { run } = createRun((steps) => [steps.repeat(2, build(steps, node), steps.mark('t'))]);
        expect(run(2 * countTicks(node) + 2)).toBe(`t${countTicks(node)} t${2 * countTicks(node)}`);
      }),
      { seed: 1, numRuns: 150 },
    );
  });

  test('waitUntil ends in the tick that sees its condition, and when chooses once', () => {
    const { run, self } = createRun(
      ({ waitUntil, when, wait, mark }) => [
        waitUntil(({ open }) => open),
        when(({ open }) => open, [mark('yes'), wait(2 * TICK), mark('still')], mark('no')),
      ],
      { open: bool() },
    );
    run(5);
    self.open = true;
    run(1);
    self.open = false;
    expect(run(5)).toBe('yes5 still7');
  });

  test('an endless repeat that never waits is an error', () => {
    const { run } = createRun(({ repeat, call }) => [
      repeat(
        Infinity,
        call(() => {}),
      ),
    ]);
    expect(() => run(1)).toThrow(/endless repeat in Script never waits/);
  });
});

describe('tweens', () => {
  test('follow their easing, round integers, and end exactly', () => {
    const { run, self, object } = createRun(
      ({ parallel, tween, moveTo }) => [
        parallel(
          tween('glow', 0.3, 1, { ease: 'inQuad' }),
          tween('count', 7, 1),
          tween([Sprite, 'alpha'], 0, 1, { from: 1 }),
          moveTo(100, ({ count }) => count - 40, 1, { ease: 'outQuad' }),
        ),
      ],
      { glow: float(0.1), count: int() },
      Sprite(),
    );
    const read = () => [self.glow, self.count, object.get(Sprite).alpha, object.x, object.y];
    run(61);
    expect(read()).toEqual([expect.closeTo(0.15, 12), 4, 0.5, 75, -30]);
    run(60);
    expect(read()).toEqual([0.3, 7, 0, 100, -40]);
  });

  test('carry a rider when they move a solid', () => {
    const Lift = sequence('Lift', {}, ({ wait, moveBy }) => [wait(0.1), moveBy(50, -30, 1, { ease: 'inOutQuad' })]);
    const world = createTestWorld(EMPTY, [
      [prefab(Body({ type: 'kinematic', width: 40, height: 8 }), Lift()), 0, 12],
      [crate, 0, 0],
    ]);
    stepTicks(world, 150);
    expect([world.probe('crate.x'), world.probe('crate.y')]).toEqual([expect.closeTo(50, 9), expect.closeTo(-30, 9)]);
  });

  test('by an offset add to each other and to other motion', () => {
    const createSteps = ({ parallel, moveBy }) => [
      parallel(moveBy(100, 0, 1), moveBy(-10, -50, 0.5, { ease: 'inQuad' })),
    ];
    const { run, object } = createRun(createSteps, {}, Body({ type: 'kinematic', vy: 120 }));
    run(121);
    expect([object.x, object.y]).toEqual([expect.closeTo(90, 9), expect.closeTo(71, 9)]);
  });

  test('move a dynamic body up to a floor, and build up no falling speed', () => {
    const Flight = sequence('Flight', {}, ({ moveTo }) => [moveTo(8, -100, 1), moveTo(8, 100, 1)]);
    const world = createTestWorld(['.', '#'], [[createPlatformerPrefab({}, Flight()), 8, 8]]);
    stepTicks(world, 121);
    expect(world.probe('actor.vy')).toBeLessThanOrEqual(900 / 120);
    stepTicks(world, 121);
    expect(world.probe('actor.y')).toBe(8);
  });

  test('resume exactly from a snapshot of any tick', () => {
    const createSteps = ({ repeat, race, moveBy, wait }) => [
      repeat(
        2,
        race(
          moveBy(9, 3, 0.1, { ease: 'outBack' }),
          wait((_self, { random }) => random.range(0, 0.2)),
        ),
      ),
    ];
    const { world } = createRun(createSteps);
    const snapshots = Array.from({ length: 30 }, () => [world.snapshot(), world.step()][0]);
    const hash = world.hash();
    for (const snapshot of snapshots) {
      world.restore(snapshot);
      stepTicks(world, 30 - world.tick);
      expect(world.hash()).toBe(hash);
    }
  });

  test.each([
    [({ tween }) => [tween('glwo', 1, 1)], /no number field "glwo"\. Did you mean "glow"/],
    [({ moveTo }) => [moveTo(1, 1, 1, { ease: 'outquad' })], /no ease "outquad"\. Did you mean "outQuad"/],
    [({ wait }) => [wait(NaN)], /wait.*seconds.*NaN/],
    [({ wait }) => [wait], /each step/],
    [({ wait }) => [wait(-1)], /at least 0/],
    [({ tween }) => [tween('x', 1, 1)], /use moveTo or moveBy/],
    [({ call }) => [call(async () => {})], /async/],
  ])('reject a mistake when the sequence is defined (%#)', (createSteps, error) => {
    expect(() => sequence('Mistake', { fields: { glow: float() } }, createSteps)).toThrow(error);
  });
});

describe('play and cancel', () => {
  test('stop and restart a sequence from outside', () => {
    const { run, object, Script } = createRun(({ mark, moveBy }) => [mark('a'), moveBy(10, 0, 10 * TICK), mark('b')]);
    run(5);
    cancel(object, Script);
    expect([run(20), object.x]).toEqual(['a0', 4]);
    play(object, Script);
    expect([run(20), object.x]).toEqual(['a0 a25 b35', 14]);
  });

  test.each([
    ['cancel', (object, type) => cancel(object, type), 'a0'],
    ['play', (object, type) => play(object, type), 'a0 a3 a6'],
    ['remove', (object, type) => object.remove(type), 'a0'],
    ['destroy', (object) => object.destroy(), 'a0'],
  ])('%s in a call step runs no later step of any branch', (_name, action, expected) => {
    const { run, Script } = createRun(({ parallel, wait, call, mark }) => [
      mark('a'),
      parallel([wait(2 * TICK), call(({ object }) => action(object, Script)), mark('b')], [wait(2 * TICK), mark('c')]),
    ]);
    expect(run(7)).toBe(expected);
  });

  test('let gameplay start a cosmetic sequence, which changes no hash', () => {
    const Blink = sequence('Blink', { cosmetic: true }, ({ tween }) => [tween([Sprite, 'alpha'], 0, 0.5)]);
    const Starter = component('Starter', {
      update: ({ object }, { tick }) => void (tick % 50 === 1 && play(object, Blink)),
    });
    const [drawn, headless] = [true, false].map((cosmetics) => {
      const world = createTestWorld(EMPTY, [[prefab('lamp', Sprite(), Starter()), 0, 0]], { world: { cosmetics } });
      stepTicks(world, 81);
      return world;
    });
    expect(drawn.hash()).toBe(headless.hash());
    // It begins in tick 2, so the restart in tick 51 finds 48 of its 60 ticks done. 30 more have passed since.
    expect(drawn.find('lamp').get(Sprite).alpha).toBeCloseTo((12 / 60) * 0.5, 9);
  });
});

test('solve waits through a cutscene that opens a gate', () => {
  const score = singleton('score', { won: bool() });
  const Cutscene = sequence('Cutscene', {}, ({ waitUntil, call, wait, moveBy }) => [
    waitUntil((_self, world) => world.find('actor').x > 80),
    call((_self, world) => void (world.find('actor').get(Platformer).maxRun = 0)),
    wait(3),
    moveBy(0, -200, 1),
    call((_self, world) => void (world.find('actor').get(Platformer).maxRun = 120)),
  ]);
  const Goal = component('Goal', {
    onTriggerEnter: (_self, other, world) => void (other.name === 'actor' && (world.get(score).won = true)),
  });
  const { game } = createTestWorld(
    ['#..............#', '################'],
    [
      [createPlatformerPrefab(), 30, 8],
      [prefab(Body({ type: 'kinematic', width: 16, height: 200 }), Cutscene()), 140, -84],
      [prefab(Trigger({ radius: 8 }), Goal()), 220, 8],
    ],
    { singletons: [score] },
  );
  const { log } = solve(game, parseLog('retick-replay 1\ngame room'), {
    until: 'score.won = true',
    budget: { ticks: 300_000 },
  });
  expect(log.ticks).toBeGreaterThan(4 * 120);
});
