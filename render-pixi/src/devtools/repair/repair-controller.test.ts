import { expect, test, vi } from 'vitest';
import { parseLog, Player } from '#core';
import { createTimeTravel } from '../testing/fake-session.ts';
import { createLogText, createRunnerGame, START_X } from '../testing/runner-game.ts';
import { parseCommentedLog } from '../time/commented-log.ts';
import { describeRepair } from './describe-repair.ts';
import { RepairController } from './repair-controller.ts';

/** The player touches the coin after 310 px, so the log has 5 ticks to spare. */
const COIN_LOG = createLogText('315 right # to the coin', '20 -', 'expect score.coins = 1');

async function createFixture(text?) {
  const fixture = createTimeTravel(createRunnerGame());
  const { timeTravel, host } = fixture;
  const repair = new RepairController(timeTravel, host.guard);
  if (text) await timeTravel.open(parseCommentedLog(text, 'coin.replay'));
  async function reload(options) {
    const previous = timeTravel.scrubber;
    const game = createRunnerGame(options);
    await timeTravel.reload({ game });
    await Promise.all([previous?.waitForPrescan(), timeTravel.scrubber?.waitForPrescan()]);
    await new Promise((resolve) => setTimeout(resolve));
    return game;
  }
  return { ...fixture, repair, reload };
}

test('a log that a series of edits breaks is repaired against the game before them', async () => {
  const { timeTravel, repair, reload } = await createFixture(COIN_LOG);
  await reload({ maxRun: 119 });
  expect(repair.state.status).toBe('idle');
  await reload({ maxRun: 116 });
  const game = await reload({ maxRun: 115 });
  expect(describeRepair(repair.state)[1]).toContain('score.coins = 1 fails at tick 335: it is 0');
  await repair.run();
  expect(describeRepair(repair.state).slice(0, 2)).toEqual([
    'Repaired, with 1 edit to the input',
    'No event or contact is gained or lost.',
  ]);
  const { text } = await timeTravel.exportLog();
  expect(text).toMatch(/^3[23]\d right # to the coin\n20 -\nexpect score.coins = 1\ncheck \w+\n$/m);
  expect(new Player(game, parseLog(text)).run()).toEqual([]);
  expect(timeTravel.ghost.path.getX(120)).toBeCloseTo(START_X + 119, 2);
  expect(timeTravel.history.items[0]).toMatchObject({ why: 'before the repair', ticks: 335 });
});

test("a live run is repaired to the earlier game's outcomes, and gains no expect line", async () => {
  const { timeTravel, repair, reload, play } = await createFixture();
  play(315, { right: true });
  await reload({ maxRun: 115 });
  play(30);
  await repair.run();
  timeTravel.seek(Infinity);
  await timeTravel.scrubber.waitForSeek();
  expect(timeTravel.world.probe('score.coins')).toBe(1);
  expect(timeTravel.log.entries.filter(({ kind }) => kind === 'expect')).toEqual([]);
});

test('a wall is reported as a blocked route with both paths, and the log is unchanged', async () => {
  const { timeTravel, repair, reload } = await createFixture(COIN_LOG);
  await reload({ row: 'P.........#.........o' });
  const { log } = timeTravel;
  await repair.run();
  const { paths, referencePaths } = repair.state.result;
  expect(describeRepair(repair.state)[0]).toMatch(/^Not repaired: the route is blocked at tick \d+, line \d/);
  // The wall's face is at x = 160, and the player is 12 px wide.
  expect([Math.max(...paths[0].map(({ x }) => x)), referencePaths[0].at(-1).x]).toEqual([154, START_X + 315]);
  expect([timeTravel.log, timeTravel.world.probe('player.x')]).toEqual([log, 154]);
});

test.each([
  ['cancel', 'available', ({ repair }) => repair.cancel()],
  [
    'a new mark',
    'available',
    ({ timeTravel }) => timeTravel.addMark({ kind: 'frame', tick: 0, name: 'a', debug: false }),
  ],
  ['a new run', 'idle', ({ timeTravel }) => timeTravel.startNewRun()],
])('%s stops a running repair', async (_name, expectedStatus, interrupt) => {
  const fixture = await createFixture(COIN_LOG);
  const { timeTravel, repair, reload } = fixture;
  await reload({ maxRun: 115 });
  const showRepairedLog = vi.spyOn(timeTravel, 'showRepairedLog');
  const running = repair.run();
  expect(repair.state.status).toBe('running');
  await Promise.all([interrupt(fixture), running]);
  expect([repair.state.status, showRepairedLog.mock.calls]).toEqual([expectedStatus, []]);
});

test('no repair is offered once the edit is reverted, or for a log that already failed', async () => {
  const reverted = await createFixture(COIN_LOG);
  await reverted.reload({ maxRun: 115 });
  await reverted.reload({ maxRun: 120 });
  const failing = await createFixture(COIN_LOG.replace('= 1', '= 2'));
  await failing.reload({ maxRun: 115 });
  expect([reverted.repair.state.status, failing.repair.state.status]).toEqual(['idle', 'idle']);
});

test('a result lists what was gained and lost', () => {
  const changes = [
    { change: 'lost', kind: 'destroyed', name: 'slime', tick: 90 },
    { change: 'gained', kind: 'event', name: 'jumped', tick: 95 },
  ];
  expect(describeRepair({ status: 'finished', result: { editCount: 2, changes } }).slice(1, 3)).toEqual([
    'Lost: destroyed slime, at tick 90',
    'Gained: event jumped, at tick 95',
  ]);
});
