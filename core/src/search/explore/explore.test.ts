import { expect, test } from 'vitest';
import { Body, explore, formatLog, parseLog, Player, prefab, setTile } from '../../index.ts';
import { comboGame, listInputLines, createLog, onTouch, createPlatformGame, Score } from '../testing/games.ts';

const replay = (game, log) => new Player(game, parseLog(formatLog(log))).run();
const ROWS = ['x....P....y', '###########'];

test('explore finds a bug that needs three particular moves, and writes a short log that throws it', () => {
  const { failures } = explore(comboGame, createLog(), { budget: { ticks: 80_000 } });
  expect(failures).toHaveLength(1);
  expect(listInputLines(failures[0].log).length).toBeLessThan(10);
  expect(() => replay(comboGame, failures[0].log)).toThrow(/The combo overflowed/);
});

test('each distinct failure is reported once, and its log fails under replay until the bug is fixed', () => {
  const x = onTouch('Thief', (_self, _other, world) => void world.get(Score).coins--);
  const y = onTouch('Mine', (_self, _other, world) => {
    throw new Error(`Bang at tick ${world.tick}`);
  });
  const invariants = { 'coins are never negative': (world) => world.get(Score).coins >= 0 };
  const game = createPlatformGame(ROWS, { invariants }, { x, y });
  const reported = [];
  const { failures } = explore(game, createLog(), {
    budget: { ticks: 60_000 },
    onFailure: (failure) => reported.push(failure),
  });
  expect(reported).toEqual(failures);
  const [exception, violation] = failures.toSorted((a, b) => (a.thrown ? -1 : b.thrown ? 1 : 0));
  expect(failures).toHaveLength(2);
  expect(violation.message).toBe('broken invariant: coins are never negative');
  expect([listInputLines(violation.log), listInputLines(exception.log)].join()).toMatch(/^\d+ left,\d+ right$/);
  expect(replay(game, violation.log)[0].message).toContain('coins are never negative');
  expect(() => replay(game, exception.log)).toThrow(/Bang/);
  const fixed = createPlatformGame(ROWS, { invariants }, { x: [], y: [] });
  expect([...replay(fixed, violation.log), ...replay(fixed, exception.log)]).toEqual([]);
});

test('a body that is left inside a solid is a failure', () => {
  const largeSolid = prefab(Body({ type: 'static', width: 20_000, height: 20_000 }));
  const x = onTouch('Trap', ({ object }, _other, world) => void world.spawn(largeSolid, object.x, object.y));
  const game = createPlatformGame(ROWS, { prefabs: [largeSolid] }, { x, y: [] });
  const { failures } = explore(game, createLog(), { budget: { ticks: 20_000 } });
  expect(failures.map(({ message }) => message)).toEqual(['player is inside a solid']);
  expect(replay(game, failures[0].log)).toHaveLength(1);
});

test('a crush is no failure, and nor is a tile that appears on a body and lets it out', () => {
  const V = prefab('crusher', Body({ type: 'kinematic', width: 200, height: 40, vy: 60 }));
  const x = onTouch('Builder', (_self, _other, world) => setTile(world, 0, 1, 'solid'));
  const game = createPlatformGame(['.....V.....', ...ROWS], {}, { V, x, y: [] });
  expect(explore(game, createLog(), { budget: { ticks: 20_000 } }).failures).toEqual([]);
});

test('an invariant that is false from the start gives a log with no input, at once', () => {
  const game = createPlatformGame(['P', '#'], { invariants: { never: () => false } });
  const { failures, ticks } = explore(game, createLog('10 jump'), { budget: { ticks: 1e9 } });
  expect(failures.map(({ log }) => log.ticks)).toEqual([0]);
  expect(ticks).toBeLessThan(10_000);
});

test('an invariant that changes the world is reported as an error', () => {
  const mutating = (world) => world.find('player').x < 60 || world.get(Score).coins++ >= 0;
  const game = createPlatformGame(['P..', '###'], { invariants: { sly: mutating } });
  const { failures } = explore(game, createLog(), { budget: { ticks: 10_000 } });
  expect(failures.map(({ thrown }) => thrown.error.name)).toEqual(['GameError']);
  expect(() => replay(game, failures[0].log)).toThrow(failures[0].message);
});
