import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  button,
  component,
  defineGame,
  formatLog,
  int,
  parseLog,
  Player,
  prefab,
  Recorder,
  singleton,
  textLevel,
  tunable,
} from '#core';
import { withEntry, withTuning, dropStaleOverrides } from './edit-log.ts';
import { ReplayScrubber } from './replay-scrubber.ts';
import { formatAsCode, getValuesAfterTick } from './tuned-values.ts';

/** A game whose player moves `speed` pixels and scores `points` on each tick that `go` is held. */
function createWalkerGame({ speed = 1, points = 1, onUpdate = (_self, _world) => {} } = {}) {
  const Score = singleton('score', { steps: int() });
  const Walk = component('Walk', {
    fields: { speed: tunable(speed) },
    update(self, world) {
      onUpdate(self, world);
      if (!world.input.held('go')) return;
      self.object.x += self.speed;
      world.get(Score).steps += points;
      world.emit('stepped');
    },
  });
  const levels = { room: textLevel(['P'], { P: prefab('player', Walk()) }) };
  return defineGame({ id: 'walk', actions: { go: button() }, singletons: [Score], outcomes: ['score.steps'], levels });
}

const START_X = 20;

function recordLog(game, runs) {
  const recorder = new Recorder(game);
  for (const [count, go] of runs) for (let tick = 0; tick < count; tick++) recorder.step({ go });
  return recorder.log;
}

async function createPrescannedScrubber(game, log, events = []) {
  const scrubber = new ReplayScrubber(
    { guard: (work) => work(), announce: (world) => events.push(...world.events) },
    game,
    log,
  );
  await scrubber.waitForPrescan();
  return scrubber;
}

const getFailures = (game, text) => new Player(game, parseLog(text)).run().map(({ message }) => message);

describe('ReplayScrubber', () => {
  test('saves a change of tuning at its last tick, as a live run does', async () => {
    const game = createWalkerGame();
    const scrubber = await createPrescannedScrubber(
      game,
      withTuning(recordLog(game, [[5, true]]), 5, 'player.speed', 3),
    );
    const recorder = new Recorder(game);
    for (let tick = 0; tick < 5; tick++) recorder.step({ go: true });
    recorder.tune('player.speed', 3);
    for (const text of [await scrubber.toText(), String(recorder)]) {
      expect(text.match(/^(5 go|set .*)$/gm)).toEqual(['5 go', 'set player.speed 3']);
      expect(getFailures(game, text)).toEqual([]);
    }
    recorder.step({ go: true });
    expect(String(recorder).match(/^set /gm)).toHaveLength(1);
  });

  test('matches a linear playback of its saved log at any tick, after any tuning', async () => {
    const runs = fc.array(fc.tuple(fc.integer({ min: 1, max: 200 }), fc.boolean()), { minLength: 1, maxLength: 5 });
    const edits = fc.array(fc.tuple(fc.nat(600), fc.nat(5)), { maxLength: 4 });
    const property = fc.asyncProperty(runs, edits, fc.nat(600), async (runs, edits, targetTick) => {
      const game = createWalkerGame();
      const scrubber = await createPrescannedScrubber(game, recordLog(game, runs));
      for (const [tick, speed] of edits) {
        scrubber.seek(tick);
        await scrubber.waitForSeek();
        scrubber.edit(withTuning(scrubber.log, scrubber.world.tick, 'player.speed', speed));
      }
      scrubber.seek(targetTick);
      const text = await scrubber.toText();
      const linearPlayer = new Player(game, parseLog(text));
      while (linearPlayer.world.tick < targetTick && linearPlayer.step());
      expect([scrubber.world.tick, scrubber.world.hash()]).toEqual([
        linearPlayer.world.tick,
        linearPlayer.world.hash(),
      ]);
      expect([getFailures(game, text), scrubber.nondeterministicTick]).toEqual([[], undefined]);
    });
    await fc.assert(property, { numRuns: 40 });
  });

  test('dispatches events once for each played tick, and none during a seek', async () => {
    const events = [];
    const scrubber = await createPrescannedScrubber(
      createWalkerGame(),
      recordLog(createWalkerGame(), [[600, true]]),
      events,
    );
    for (const tick of [500, 3, 234]) scrubber.seek(tick);
    scrubber.isPlaying = true;
    scrubber.advance(1 / 20, 2);
    expect(events.map(({ tick }) => tick)).toEqual(Array.from({ length: 12 }, (_, index) => 235 + index));
  });

  test('opens a one-hour log without simulating a tick', async () => {
    let ticks = 0;
    const log = parseLog('retick-replay 1\ngame walk\n432000 go');
    const scrubber = new ReplayScrubber(
      { guard: (work) => work(), announce() {} },
      createWalkerGame({ onUpdate: () => ticks++ }),
      log,
    );
    scrubber.seek(400_000);
    expect([ticks, scrubber.isSeekComplete]).toEqual([0, false]);
    await scrubber.waitForSeek();
    scrubber.stop();
    ticks = 0;
    scrubber.seek(300_007);
    expect(scrubber.world.probe('player.x')).toBe(START_X + 300_007);
    expect(ticks).toBeLessThanOrEqual(240);
  });

  test("under changed code reports the first failing check, and saves that code's hashes and outcomes", async () => {
    const expectation = {
      kind: 'expect',
      tick: 200,
      condition: { probe: 'player.x', operator: '=', value: START_X + 70 },
    };
    const runs = [
      [130, false],
      [170, true],
    ];
    const game = createWalkerGame({ points: 2, onUpdate: (self, world) => world.tick === 150 && self.object.x++ });
    const scrubber = await createPrescannedScrubber(game, withEntry(recordLog(createWalkerGame(), runs), expectation));
    expect(scrubber.prescanResults.firstDivergentTick).toBe(240);
    expect(getFailures(game, await scrubber.toText())).toEqual([
      expect.stringContaining('player.x = 90, but it is 91'),
    ]);
    expect(scrubber.prescanResults.getWarnings(game, scrubber.log)).toEqual([
      'At tick 200, player.x = 90 fails: it is 91.',
      'At tick 300, score.steps = 170 is rewritten to 340.',
    ]);
  });

  test('stops before a tick that throws, and still saves all of the input', async () => {
    const game = createWalkerGame({ onUpdate: (_, world) => world.tick === 250 && world.goTo('nowhere') });
    const scrubber = await createPrescannedScrubber(game, recordLog(createWalkerGame(), [[400, true]]));
    scrubber.seek(300);
    expect([scrubber.prescanResults.error.tick, scrubber.world.probe('player.x'), scrubber.targetTick]).toEqual([
      250,
      START_X + 249,
      300,
    ]);
    const text = await scrubber.toText();
    expect(parseLog(text).ticks).toBe(400);
    expect(() => getFailures(game, text)).toThrow('no level "nowhere"');
  });

  test('detects state outside the world on a seek', async () => {
    let hidden = 0;
    const game = createWalkerGame({ onUpdate: (self) => (self.object.y = ++hidden) });
    const scrubber = await createPrescannedScrubber(game, parseLog('retick-replay 1\ngame walk\n400 go'));
    scrubber.seek(300);
    expect(scrubber.nondeterministicTick).toBe(240);
  });

  test('branches with the tuning of the branch tick', async () => {
    const game = createWalkerGame();
    const scrubber = await createPrescannedScrubber(game, withTuning(recordLog(game, [[300, true]]), 100, 'speed', 5));
    const recorder = scrubber.branch(100);
    recorder.step({ go: true });
    expect([recorder.world.probe('player.x'), getFailures(game, String(recorder))]).toEqual([START_X + 105, []]);
  });
});

describe('tuning in a log', () => {
  const log = withTuning(withTuning(parseLog('retick-replay 1\ngame walk\n10 go'), 4, 'speed', 2), 4, 'speed', 3);

  test('splits an input line, and keeps only the last value of a tick', () => {
    expect(formatLog(log)).toContain('\n4 go\nset speed 3\n6 go\n');
  });

  test('is formatted as code from its tick onward', () => {
    const game = createWalkerGame();
    const { tunables } = game;
    expect(formatAsCode(game, getValuesAfterTick(tunables, log, 3))).toBe('');
    expect(formatAsCode(game, getValuesAfterTick(tunables, log, 4))).toBe(
      '// In the prefab player\nWalk({\n  speed: 3,\n}),',
    );
  });

  test('is dropped only when the initial value of the tunable changes', () => {
    expect(formatLog(dropStaleOverrides(log, createWalkerGame(), createWalkerGame({ points: 2 })))).toContain(
      'set speed 3',
    );
    expect(formatLog(dropStaleOverrides(log, createWalkerGame(), createWalkerGame({ speed: 7 })))).not.toContain('set');
  });
});
