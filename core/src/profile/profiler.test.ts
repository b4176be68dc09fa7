import { expect, it } from 'vitest';
import { guard } from '../guard/index.ts';
import { Body, component, createWorld, defineGame, int, prefab, Stage, textLevel, Trigger } from '../index.ts';
import { Profiler } from './index.ts';

/** A fake clock, which only hooks advance. */
let time = 0;
const advanceClock = (milliseconds) => void (time += milliseconds);

const Unlisted = component('Unlisted', { update: () => advanceClock(0.5), destroy: () => advanceClock(7) });
const Enemy = component('Enemy', {
  fields: { roll: int() },
  update(self, world) {
    self.roll = world.random.int(0, 99);
    advanceClock(world.tick === 6 ? 100 : 1);
    if (world.tick === 2) self.object.add(Unlisted());
    if (world.tick === 4) self.object.remove(Unlisted);
  },
  onTriggerEnter: () => advanceClock(3),
});
const Glow = component('Glow', { cosmetic: true, lateUpdate: () => advanceClock(0.25), draw: () => advanceClock(2) });
const enemy = prefab('enemy', Body({ width: 8, height: 8 }), Enemy(), Glow());
const zone = prefab('zone', Trigger({ width: 400, height: 400 }));
const game = defineGame({ id: 'profiled', levels: { room: textLevel(['EZE'], { E: enemy, Z: zone }) } });

function runTicks(world, tickCount) {
  for (let tick = 0; tick < tickCount; tick++) world.step();
}

function profileTicks(tickCount) {
  const world = createWorld(game, { cosmetics: true });
  const profiler = new Profiler(world, () => time);
  runTicks(world, tickCount);
  return { world, profiler };
}

const findRow = (profiler, name) => profiler.createProfile().rows.find((row) => row.name === name);

it('ranks sections by self time, and counts nested time once', () => {
  const startTime = time;
  const { ticks, milliseconds, rows } = profileTicks(10).profiler.createProfile();
  expect([ticks, milliseconds]).toEqual([10, time - startTime]);
  expect(rows.filter((row) => row.milliseconds > 0).map((row) => [row.name, row.kind, row.milliseconds])).toEqual([
    ['Enemy.update', 'gameplay', 2 * (9 + 100)],
    ['Unlisted.destroy', 'gameplay', 2 * 7],
    ['Enemy.onTriggerEnter', 'gameplay', 2 * 3],
    ['Glow.lateUpdate', 'cosmetic', 2 * 10 * 0.25],
    ['Unlisted.update', 'gameplay', 2 * 0.5],
  ]);
  expect(rows[0]).toMatchObject({ calls: 10, share: 218 / 244 });
  expect(rows).toContainEqual({ name: 'body movement', kind: 'physics', milliseconds: 0, share: 0, calls: 10 });
});

it('lists the five slowest ticks with their dominant sections', () => {
  const { slowestTicks } = profileTicks(10).profiler.createProfile();
  expect(slowestTicks).toHaveLength(5);
  expect(slowestTicks.slice(0, 2)).toEqual([
    { tick: 6, milliseconds: 200.5, dominant: { name: 'Enemy.update', milliseconds: 200 } },
    { tick: 4, milliseconds: 16.5, dominant: { name: 'Unlisted.destroy', milliseconds: 14 } },
  ]);
});

it('times only its own world, and nothing after detach', () => {
  const { world, profiler } = profileTicks(0);
  const stage = new Stage(game.view);
  stage.draw(world);
  expect(findRow(profiler, 'Glow.draw')).toMatchObject({ kind: 'drawing', milliseconds: 4 });
  const expected = profiler.createProfile();
  const otherWorld = createWorld(game, { cosmetics: true });
  runTicks(otherWorld, 3);
  stage.draw(otherWorld);
  profiler.detach();
  runTicks(world, 3);
  stage.draw(world);
  expect(profiler.createProfile()).toEqual(expected);
});

it('reads a real clock under the determinism guard, and changes no hash', () => {
  const [world, referenceWorld] = [createWorld(game), createWorld(game)];
  const profiler = new Profiler(world, () => performance.now());
  guard(() => runTicks(world, 10));
  runTicks(referenceWorld, 10);
  expect(world.hash()).toBe(referenceWorld.hash());
  expect(findRow(profiler, 'Enemy.update').calls).toBe(10);
  expect(findRow(profiler, 'Glow.lateUpdate')).toBeUndefined();
});
