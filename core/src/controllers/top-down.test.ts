import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { axis, Body, button, ease, EASE_NAMES, knockBack, prefab, TopDown } from '../index.ts';
import { EMPTY, createTestWorld, createWallPrefab } from '../testing/test-world.ts';

const ACTIONS = { x: axis([], []), y: axis([], []), dash: button() };
// In ticks: 24 to full speed, 12 to stop, a dash of 18, a wait of 12 and a recharge of 120.
const TUNING = {
  maxSpeed: 240,
  accelTime: 0.2,
  stopTime: 0.1,
  dashSpeed: 600,
  dashTime: 0.15,
  dashCooldown: 0.1,
  rechargeTime: 1,
};

function createWalker(values = {}, options = {}, others = []) {
  const part = TopDown({ ...TUNING, ...values });
  const world = createTestWorld(EMPTY, [[prefab('actor', Body({ width: 12, height: 12 }), part), 0, 0], ...others], {
    actions: ACTIONS,
    ...options,
  });
  const object = world.find('actor');
  /** Steps with a constant input, and returns the speed on each tick. */
  const recordSpeeds = (tickCount, input = {}) =>
    Array.from({ length: tickCount }, () => (world.step(input), 120 * Math.hypot(object.movedX, object.movedY)));
  return { world, object, controller: object.get(TopDown), recordSpeeds };
}

const toApproximate = (values) => values.map((value) => expect.closeTo(value, 6));
const listTicks = (count) => Array.from({ length: count }, (_, index) => index + 1);

describe('walking', () => {
  test.each(EASE_NAMES)('reaches full speed in accelTime along %s, and never exceeds it', (curve) => {
    const expected = listTicks(30).map((tick) => 240 * Math.min(1, ease[curve](Math.min(1, tick / 24))));
    expect(createWalker({ curve }).recordSpeeds(30, { x: 1 })).toEqual(toApproximate(expected));
  });

  test('decelerates linearly, and stops in stopTime', () => {
    const { recordSpeeds, controller } = createWalker();
    recordSpeeds(24, { y: -1 });
    expect(recordSpeeds(14)).toEqual(toApproximate(listTicks(14).map((tick) => Math.max(0, 240 - 20 * tick))));
    expect([controller.state, controller.stateTicks, controller.facingX, controller.facingY]).toEqual([
      'idle',
      2,
      0,
      -1,
    ]);
  });

  test('starts and stops instantly when both times are 0', () => {
    const { recordSpeeds } = createWalker({ accelTime: 0, stopTime: 0 });
    expect([...recordSpeeds(1, { x: 1 }), ...recordSpeeds(1)]).toEqual([240, 0]);
  });

  test('is no faster on a diagonal, from axes or from buttons', () => {
    const straight = toApproximate(createWalker().recordSpeeds(30, { x: 1 }));
    const actions = Object.fromEntries(['left', 'right', 'up', 'down'].map((name) => [name, button()]));
    expect(createWalker().recordSpeeds(30, { x: -1, y: 1 })).toEqual(straight);
    expect(createWalker({}, { actions }).recordSpeeds(30, { left: true, up: true })).toEqual(straight);
  });

  test('moves at half speed on an input of length 0.5', () => {
    expect(createWalker().recordSpeeds(40, { x: 0.3, y: 0.4 }).at(-1)).toBeCloseTo(120);
  });

  test('accelerates by at most the largest step of its curve, and decelerates within stopTime’s rate', () => {
    const anyAxisValue = fc.constantFrom(-1, -0.4, 0, 0, 0.7, 1);
    const anySegments = fc.array(
      fc.tuple(fc.integer({ min: 1, max: 30 }), fc.record({ x: anyAxisValue, y: anyAxisValue })),
    );
    return fc.assert(
      fc.property(fc.constantFrom(...EASE_NAMES), anySegments, (curve, segments) => {
        const maxStep = Math.max(
          ...listTicks(24).map((tick) => 240 * (ease[curve](tick / 24) - ease[curve]((tick - 1) / 24))),
        );
        const { recordSpeeds } = createWalker({ curve });
        const speeds = [0, ...segments.flatMap(([count, input]) => recordSpeeds(count, input))];
        const changes = speeds.slice(1).map((speed, tick) => speed - speeds[tick]);
        expect(Math.max(0, ...changes)).toBeLessThan(maxStep + 1e-6);
        expect(Math.min(0, ...changes)).toBeGreaterThan(-20 - 1e-6);
        expect(Math.max(...speeds)).toBeLessThan(240 + 1e-6);
      }),
      { numRuns: 50 },
    );
  });

  test('slides along a wall', () => {
    const { recordSpeeds, object } = createWalker({ accelTime: 0 }, {}, [[createWallPrefab(20, 2000), 16, 0]]);
    recordSpeeds(120, { x: 1, y: 1 });
    expect([object.x, object.y]).toEqual(toApproximate([0, 240 / Math.SQRT2]));
  });
});

describe('a dash', () => {
  /** The ticks on which dashes begin, when the button is pressed on every other tick. */
  const findDashTicks = (values, length) => {
    const { world } = createWalker(values);
    return listTicks(length).filter(
      (tick) => (world.step({ dash: tick % 2 }), world.events.some(({ name }) => name === 'dashed')),
    );
  };

  test('covers dashSpeed times dashTime in a straight line, whatever is held, and ends at full speed', () => {
    const { recordSpeeds, object, controller } = createWalker();
    recordSpeeds(1, { x: -1, dash: true });
    recordSpeeds(17, { y: 1 });
    expect([object.x, object.y, controller.state]).toEqual([-90, 0, 'dash']);
    expect(recordSpeeds(1, { y: 1 })).toEqual([240]);
  });

  test('uses the facing direction when there is no input', () => {
    const { recordSpeeds, object } = createWalker();
    recordSpeeds(1, { y: -1 });
    recordSpeeds(10);
    recordSpeeds(18, { dash: true });
    expect([object.x, Math.round(object.y)]).toEqual([0, -90]);
  });

  test('needs a new press', () => {
    expect(
      createWalker()
        .recordSpeeds(200, { dash: true })
        .filter((speed) => speed > 241),
    ).toHaveLength(18);
  });

  test('respects the cooldown, consumes charges, and restores one every rechargeTime', () => {
    expect(findDashTicks({ dashCharges: 3 }, 300)).toEqual([1, 31, 61, 121, 241]);
  });

  test.each([{ dashSpeed: 0 }, { dashTime: 0 }, { dashCharges: 0 }])('is disabled by %o', (values) => {
    expect(findDashTicks(values, 10)).toEqual([]);
  });

  test('is interrupted by a knock-back, which keeps its velocity and ignores input', () => {
    const { recordSpeeds, object, controller } = createWalker();
    recordSpeeds(2, { dash: true });
    knockBack(object, 0, 120, 10 / 120);
    recordSpeeds(10, { x: 1 });
    expect([object.x, object.y, controller.state]).toEqual([10, 10, 'idle']);
    expect(recordSpeeds(1)).toEqual([0]);
  });
});

test('with player 0, its input fields have the same effect as player input', () => {
  const { recordSpeeds, controller } = createWalker({ player: 0 });
  Object.assign(controller, { moveX: 1, dash: true });
  expect(recordSpeeds(60, { x: -1 })).toEqual(createWalker().recordSpeeds(60, { x: 1, dash: true }));
});

test('with player 2, it reads only that player’s input', () => {
  const { recordSpeeds, object } = createWalker({ player: 2, accelTime: 0 }, { players: 2 });
  recordSpeeds(10, { x: 1, 'p2.y': 1 });
  expect([object.x, object.y]).toEqual([0, 20]);
});
