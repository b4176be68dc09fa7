import { expect, test } from 'vitest';
import {
  Body,
  component,
  explore,
  int,
  knockBack,
  Platformer,
  prefab,
  Player,
  singleton,
  solve,
  timer,
} from '../../index.ts';
import { createLog, onTouch, createPlatformGame, createRunnerPrefab, Score } from '../testing/games.ts';

const CORRIDOR = ['######', 'P....F', '######'];
const COURSE = ['...............####', '..P.......#.....D.F', '####...####...#####'];

/** A player that ignores input while `isLocked(self, world)`. */
function createLockedPlayer(isLocked, fields = {}) {
  const Lock = component('Lock', {
    fields,
    update(self, world) {
      const moveX = Number(world.input.held('right')) - Number(world.input.held('left'));
      const isFree = !isLocked(self, world);
      Object.assign(self.object.get(Platformer), {
        player: 0,
        moveX: isFree ? moveX : 0,
        jump: isFree && world.input.held('jump'),
      });
    },
  });
  return createRunnerPrefab(Lock());
}

function createTimedDoor(isOpen) {
  const Timed = component('Timed', {
    update: ({ object }, { tick }) => void (object.get(Body).enabled = !isOpen(tick)),
  });
  return prefab('door', Body({ type: 'static', width: 40, height: 400 }), Timed());
}

const lockUntil = (endTick) => createLockedPlayer((_, { tick }) => tick <= endTick);
const cutscene = onTouch('Cutscene', (self, other) => {
  knockBack(other, 0, 0, 6);
  self.object.destroy();
});
const Charge = singleton(
  'charge',
  { heldTicks: int() },
  {
    update(self, world) {
      self.heldTicks = world.input.held('down') ? self.heldTicks + 1 : 0;
      if (self.heldTicks >= 720) world.get(Score).won = true;
    },
  },
);

const GAMES = {
  'a corridor whose controls are locked for 3 s by world.tick': createPlatformGame(CORRIDOR, {}, { P: lockUntil(360) }),
  'a corridor whose controls are locked for 3 s by a timer': createPlatformGame(
    CORRIDOR,
    {},
    { P: createLockedPlayer((self) => self.lockedTicks > 0, { lockedTicks: timer(360) }) },
  ),
  'a course whose controls are locked for 20 s': createPlatformGame(
    COURSE.map((row) => row.replace('D', '.')),
    {},
    { P: lockUntil(2400) },
  ),
  'a corridor with a cutscene of 6 s half way': createPlatformGame(
    ['########', 'P..c...F', '########'],
    {},
    { c: cutscene },
  ),
  'a course whose last door opens after 15 s': createPlatformGame(
    COURSE,
    {},
    { D: createTimedDoor((tick) => tick > 1800) },
  ),
  'a corridor whose door is open for 2 s in every 12': createPlatformGame(
    ['######', 'P..D.F', '######'],
    {},
    { D: createTimedDoor((tick) => tick % 1440 > 1200) },
  ),
  'a switch that must be held for 6 s': createPlatformGame(['###', 'P..', '###'], { singletons: [Score, Charge] }),
};

test.each(Object.entries(GAMES))('solve finishes %s', (_, game) => {
  const { log } = solve(game, createLog(), { until: 'score.won = true', budget: { ticks: 500_000 } });
  expect(log).toBeDefined();
  const player = new Player(game, log);
  expect([player.run(), player.world.probe('score.won')]).toEqual([[], true]);
});

test('solve trims a wait to about the time that it needs', () => {
  const game = createPlatformGame(CORRIDOR, {}, { P: lockUntil(360) });
  const { log } = solve(game, createLog(), { until: 'score.won = true', budget: { ticks: 500_000 } });
  // The lock, and then 172 px at 260 px/s, which is 80 ticks without acceleration.
  expect(log.ticks).toBeGreaterThan(440);
  expect(log.ticks).toBeLessThan(470);
});

test('explore finds an error that follows a lock of 5 s', () => {
  const F = onTouch('Mine', () => {
    throw new Error('Mine triggered');
  });
  const { failures } = explore(createPlatformGame(CORRIDOR, {}, { P: lockUntil(600), F }), createLog(), {
    budget: { ticks: 100_000 },
  });
  expect(failures.map(({ message }) => message)).toEqual(['Mine triggered']);
});
