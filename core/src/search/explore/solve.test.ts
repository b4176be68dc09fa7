import { describe, expect, test } from 'vitest';
import {
  aim,
  bool,
  button,
  component,
  formatLog,
  parseLog,
  Player,
  prefab,
  singleton,
  solve,
  textLevel,
} from '../../index.ts';
import {
  listInputLines,
  createLog,
  onTouch,
  createPlatformGame,
  createRunnerPrefab,
  Score,
  createTopDownGame,
  createWalkerPrefab,
} from '../testing/games.ts';

const WON = 'score.won = true';
const budget = { ticks: 600_000 };

/** Solves, and plays the written log from the start. */
function solveAndReplay(game, until = WON, start = createLog()) {
  const { log } = solve(game, start, { until, budget });
  expect(log).toBeDefined();
  const player = new Player(game, parseLog(formatLog(log)));
  expect(player.run()).toEqual([]);
  return { log, world: player.world };
}

describe('solve finishes', () => {
  test.each(
    Object.entries({
      'pits and a climb': ['..............F.', '..P.......#...##', '####...####...##'],
      'a level whose goal is to the left': ['F..........P', '###...######'],
      'a level whose goal is straight up': ['.F..', '.==.', '....', '==..', '....', '..==', '.P..', '####'],
      'a detour away from the goal': ['F.........', '#######...', '........==', 'P.........', '##########'],
      'a gap that only a raft crosses': ['P...........F', '##........-##'],
      'a door whose key the game does not declare': ['############', 'k......P.D.F', '############'],
    }),
  )('%s, with no death', (_, rows) => {
    const { world } = solveAndReplay(createPlatformGame(rows));
    expect([world.probe('score.won'), world.probe('score.deaths')]).toEqual([true, 0]);
  });

  test('a top-down maze', () => {
    const game = createTopDownGame(['#########', '#F#.....#', '#.#.###.#', '#...#P..#', '#########']);
    expect(solveAndReplay(game).world.probe('score.won')).toBe(true);
  });

  test('a level that needs a teleporter', () => {
    const T = onTouch('Portal', (_self, other) => other.teleport(300, 62));
    expect(
      solveAndReplay(createPlatformGame(['#########', 'P..T#...F', '#########'], {}, { T })).world.probe('score.won'),
    ).toBe(true);
  });

  test('a room in which two players must each stand at a different position', () => {
    const Plates = singleton(
      'plates',
      { both: bool() },
      {
        update: (self, world) => void (self.both = world.find('player').x < 80 && world.find('friend').x > 240),
      },
    );
    const rows = ['########', '#..P...#', '#...Q..#', '########'];
    const game = createTopDownGame(rows, { players: 2, singletons: [Score, Plates] }, { Q: createWalkerPrefab(2) });
    expect(listInputLines(solveAndReplay(game, 'plates.both = true').log).join()).toContain('p2.x=');
  });

  test('a game of aiming, in which nothing moves', () => {
    const Target = component('Target', {
      update({ object }, { input }) {
        const miss = Math.abs(input.axis('aimX') - object.x) + Math.abs(input.axis('aimY') - object.y);
        if (input.pressed('fire') && miss < 2) object.world.get(Score).won = true;
      },
    });
    const actions = { ...aim('aimX', 'aimY'), fire: button() };
    const { log } = solveAndReplay(createPlatformGame(['...', '..t'], { actions }, { t: prefab(Target()) }));
    expect(listInputLines(log).at(-1)).toBe('1 aimX=100 aimY=60 fire');
  });
});

test('solve collects every coin, on both sides', () => {
  const game = createPlatformGame(['o.......o..', '==.....==..', '..o..P....o', '###########']);
  expect(solveAndReplay(game, 'score.coins >= 4').world.probe('score.coins')).toBe(4);
});

test('solve dies when that is the condition', () => {
  expect(solveAndReplay(createPlatformGame(['P...', '##..']), 'score.deaths = 2').world.probe('score.deaths')).toBe(2);
});

test('a straight run comes out as one line, ending in the condition, the outcomes and a hash', () => {
  const { log } = solveAndReplay(createPlatformGame(['P.........F', '###########']));
  expect(formatLog(log)).toMatch(/\n\n\d+ right\nexpect score.won = true\nexpect score.deaths = 0\ncheck \w{16}\n$/);
});

test('solve preserves the input log, and applies a set line at its very end', () => {
  const start = createLog('30 jump', 'expect player.x = 20', 'set maxRun 100');
  const { log } = solveAndReplay(createPlatformGame(['P....F', '######']), WON, start);
  expect(log.entries.slice(0, 3)).toEqual(start.entries);
  // The finish is 200 px off, less the two half widths.
  expect(log.ticks - 30).toBeGreaterThan((172 / 100) * 120);
});

test('a condition that already holds adds no input', () => {
  expect(solveAndReplay(createPlatformGame(['P.F', '###']), 'score.won = false', createLog('5 -')).log.ticks).toBe(5);
});

test('a seed and a budget in ticks decide the result', () => {
  const game = createPlatformGame(['P.......F', '###...###']);
  const run = () => solve(game, createLog(), { until: WON, budget, seed: 3 });
  const [first, second] = [run(), run()];
  expect([second.ticks, second.log]).toEqual([first.ticks, first.log]);
});

test('with the goal behind a wall, solve returns no log, respects its budget and reports the positions reached', () => {
  const game = createPlatformGame(['######', 'P..#.F', '######']);
  const { log, ticks, reach } = solve(game, createLog(), { until: WON, budget: { ticks: 10_000 } });
  expect(log).toBeUndefined();
  expect(ticks).toBeLessThan(11_000);
  // The hero's centre stops 14 px short of the wall at 120, in the square from 104 to 112.
  expect(Math.max(...reach.pointsIn('only').map(({ x }) => x))).toBe(108);
});

describe('with a player that falls without end', () => {
  let tickCount = 0;
  const TickCounter = component('TickCounter', { update: () => void tickCount++ });
  const only = textLevel(['.P.'], { P: createRunnerPrefab(TickCounter()) }, { edges: { bottom: 'open' } });
  const game = createPlatformGame(['.'], { levels: { only }, progress: ['player.y'] });

  // The budgets end while it finds the player, while it watches the idle world, and in the main search.
  test.each([50, 400, 5000, 20_000])('solve plays at most 16 ticks more than a budget of %i', (ticks) => {
    tickCount = 0;
    expect(solve(game, createLog(), { until: WON, budget: { ticks } }).log).toBeUndefined();
    expect(tickCount).toBeLessThanOrEqual(ticks + 16);
  });

  test('a solution adds only its two verification replays', () => {
    const ticks = 30_000;
    tickCount = 0;
    const { log } = solve(game, createLog(), { until: 'player.y > 20000', budget: { ticks } });
    expect(tickCount).toBeLessThanOrEqual(ticks + 16 + 2 * log.ticks);
  });
});

test('a budget in seconds is read from budget.now, and progress is reported', () => {
  let time = 0;
  const spent = [];
  solve(createPlatformGame(['####', 'P.#F', '####']), createLog(), {
    until: WON,
    budget: { seconds: 1, now: () => (time += 1) },
    onProgress: (progress) => spent.push(progress.spent),
  });
  expect(time).toBe(1001);
  expect(spent.length).toBeGreaterThan(1);
  expect(spent).toEqual(spent.toSorted((a, b) => a - b));
});

test.each([{}, { ticks: 0 }, { seconds: 1 }, { ticks: NaN }])('the budget %o is rejected', (invalidBudget) => {
  expect(() => solve(createPlatformGame(['P']), createLog(), { until: WON, budget: invalidBudget })).toThrow(
    /budget\.(ticks|seconds)/,
  );
});

test('solve avoids a position where the game throws, and returns the error', () => {
  const x = onTouch('Mine', () => {
    throw new Error('Bang');
  });
  const { log, thrown } = solve(createPlatformGame(['Px.....F', '########'], {}, { x }), createLog(), {
    until: WON,
    budget,
  });
  expect(log).toBeDefined();
  expect(thrown.error.message).toBe('Bang');
});

test('a win that depends on state outside the world is rejected', () => {
  let arrivals = 0;
  const Cheat = component('Cheat', {
    update: (self, world) => void (world.get(Score).won = self.object.x > 100 && arrivals++ === 0),
  });
  const game = createPlatformGame(['P..', '###'], {}, { P: createRunnerPrefab(Cheat()) });
  expect(() => solve(game, createLog(), { until: WON, budget })).toThrow(/not deterministic/);
});
