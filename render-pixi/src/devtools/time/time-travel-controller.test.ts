import { describe, expect, test } from 'vitest';
import { parseLog, Platformer, Player } from '#core';
import { createTimeTravel } from '../testing/fake-session.ts';
import { createLogText, createRunnerGame, START_X } from '../testing/runner-game.ts';
import { Arcs } from '../tuning/arcs.ts';
import { parseCommentedLog } from './commented-log.ts';
import { getComponentValues, listChangedValues } from './tuned-values.ts';

function createFixture() {
  const game = createRunnerGame();
  const fixture = createTimeTravel(game);
  const { timeTravel } = fixture;
  const tune = (field, value) =>
    timeTravel.tune(
      game.tunables.find(({ name }) => name === `player.${field}`),
      value,
    );
  async function seek(tick) {
    timeTravel.seek(tick);
    await timeTravel.scrubber.waitForPrescan();
  }
  const exportText = async () => (await timeTravel.exportLog()).text;
  return { ...fixture, game, tune, seek, exportText };
}

describe('resetTuning', () => {
  test.each(['live', 'paused'])('leaves the log of an untuned run, when %s', async (mode) => {
    const { timeTravel, play, tune, seek, exportText } = createFixture();
    play(10, { right: true });
    tune('maxRun', 240);
    play(200, { right: true });
    if (mode === 'paused') await seek(210);
    await timeTravel.resetTuning();
    const untuned = createFixture();
    untuned.play(210, { right: true });
    expect(await exportText()).toBe(await untuned.exportText());
    expect([timeTravel.scrubber === undefined, timeTravel.world.probe('player.x')]).toEqual([
      mode === 'live',
      START_X + 210,
    ]);
    expect(timeTravel.history.items[0].text).toContain('set player.maxRun 240');
  });

  test.each([0, 5])(
    'removes a change that no tick has applied, at tick %i, and a new run does not inherit it',
    async (tick) => {
      const { timeTravel, play, tune, exportText } = createFixture();
      play(tick);
      tune('maxRun', 240);
      await timeTravel.resetTuning();
      play(3);
      expect(await exportText()).not.toContain('set ');
      await timeTravel.startNewRun();
      expect(listChangedValues(timeTravel.tuning)).toEqual([]);
    },
  );

  test('the arcs match the sliders before the world has applied them', async () => {
    const { timeTravel, play, tune, seek } = createFixture();
    const arcs = new Arcs();
    const measureHeight = () => {
      arcs.update(timeTravel.world, undefined, (target) =>
        getComponentValues(timeTravel.tuning, target, Platformer.definition),
      );
      return arcs.full.height;
    };
    play(5);
    tune('jumpSpeed', 600);
    play(5);
    await seek(10);
    // v² / 2g.
    expect(measureHeight()).toBeCloseTo(200, 0);
    tune('jumpSpeed', 300);
    expect(measureHeight()).toBeCloseTo(50, 0);
  });

  test('a slider that returns to its value leaves no line', async () => {
    const { play, tune, seek, exportText } = createFixture();
    play(20);
    await seek(10);
    tune('maxRun', 240);
    tune('maxRun', 120);
    expect(await exportText()).not.toContain('set ');
  });
});

describe('the ghost', () => {
  test.each(['live', 'paused'])('is replaced only by a reload that changes the path, when %s', async (mode) => {
    const { timeTravel, play, seek } = createFixture();
    play(100, { right: true });
    if (mode === 'paused') await seek(0);
    for (const [maxRun, ghostDistance] of [
      [240, 100],
      [240, 100],
      [360, 200],
    ]) {
      await timeTravel.reload({ game: createRunnerGame({ maxRun }) });
      expect(timeTravel.ghost.path.getX(100)).toBe(START_X + ghostDistance);
    }
  });

  test('is the path before the latest series of slider changes, not an earlier branch', async () => {
    const { timeTravel, play, tune, seek } = createFixture();
    play(100, { right: true });
    await seek(20);
    await timeTravel.resumeLivePlay();
    expect(timeTravel.ghost.path.getX(100)).toBe(START_X + 100);
    const groundY = timeTravel.world.probe('player.y');
    play(80, { jump: true });
    await seek(10);
    for (const jumpSpeed of [400, 500]) tune('jumpSpeed', jumpSpeed);
    // The apex of the untuned jump is 40 ticks after take-off.
    expect(groundY - timeTravel.ghost.path.getY(60)).toBeCloseTo(50, 0);
  });
});

test('leave resumes live play from the displayed tick, and archives the later ticks', async () => {
  const { timeTravel, play, seek, messages } = createFixture();
  play(100, { right: true });
  await seek(40);
  await timeTravel.leave();
  play(5, { right: true });
  expect([timeTravel.scrubber, timeTravel.ghost.path, timeTravel.world.tick]).toEqual([undefined, undefined, 45]);
  expect([timeTravel.history.items[0].ticks, messages]).toEqual([100, [expect.stringContaining('from tick 40')]]);
});

test('a build that cannot continue the recording is pending until a new run', async () => {
  const { timeTravel, play } = createFixture();
  play(5, { jump: true });
  await expect(timeTravel.reload({ game: createRunnerGame({ jumpAction: 'hop' }) })).rejects.toThrow(
    'no action "jump"',
  );
  expect(timeTravel.isRunningLatestBuild).toBe(false);
  await timeTravel.startNewRun();
  expect(timeTravel.isRunningLatestBuild).toBe(true);
});

test('an opened log keeps its comments and inequalities through a mark, a reload and a takeover', async () => {
  const { timeTravel, game, play, seek, exportText } = createFixture();
  const source = createLogText('# Run up.', '400 right # to the coin', 'expect score.coins >= 1 # at least');
  await timeTravel.open(parseCommentedLog(source, 'coin.replay'));
  timeTravel.addMark({ kind: 'frame', tick: 30, name: 'early', debug: false });
  await timeTravel.reload({ game });
  const text = await exportText();
  expect(text).toContain(
    '# Run up.\n30 right # to the coin\nframe early\n370 right\nexpect score.coins >= 1 # at least\nexpect score.coins = 1\ncheck ',
  );
  expect(new Player(game, parseLog(text)).run()).toEqual([]);
  await seek(400);
  await timeTravel.resumeLivePlay();
  play(5);
  expect(await exportText()).toContain('expect score.coins >= 1 # at least\n5 -\n');
});
