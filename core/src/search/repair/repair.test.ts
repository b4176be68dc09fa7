import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  aim,
  Body,
  bool,
  button,
  component,
  defineGame,
  formatLog,
  int,
  MovingPlatform,
  parseLog,
  Persistent,
  Platformer,
  Player,
  prefab,
  singleton,
  textLevel,
  Trigger,
} from '../../index.ts';
import { repair } from './repair.ts';

const Score = singleton('score', { coins: int(), won: bool(), bought: int() });
const Coin = component('Coin', {
  onTriggerEnter(self, _other, world) {
    world.get(Score).coins++;
    self.object.destroy();
  },
});
const Flag = component('Flag', { onTriggerEnter: (_self, _other, world) => void (world.get(Score).won = true) });
const Bell = component('Bell', { onTriggerEnter: ({ object }, _other, world) => world.emit('rang', object) });
const Door = component('Door', { onTriggerEnter: (_self, _other, world) => world.goTo('second', { x: 8, y: 40 }) });

//            0123456789012345678901234567890
const AIR = '...............................';
const ROW = 'P......o.........o..........F..';
const LOW = '##########...########...#######';

function createGame({ tuning = {}, rows = [AIR, AIR, ROW, LOW], legend = {}, players = 1 } = {}) {
  const createHero = (name, player) =>
    prefab(
      name,
      Body({ width: 12, height: 16, layer: 2, mask: 1 }),
      Platformer({ maxRun: 120, gravity: 900, jumpSpeed: 260, player, ...tuning }),
      Persistent(),
    );
  const fullLegend = {
    '#': 'solid',
    P: createHero('player', 1),
    Q: createHero('partner', 2),
    o: prefab(Trigger({ radius: 5 }), Coin()),
    b: prefab(Trigger({ radius: 5 }), Bell()),
    D: prefab(Trigger({ width: 16, height: 64 }), Door()),
    F: prefab(Trigger({ width: 16, height: 16 }), Flag()),
    ...legend,
  };
  return defineGame({
    id: 'course',
    players,
    actions: { left: button(), right: button(), jump: button(), ...aim('aimX', 'aimY') },
    singletons: [Score],
    outcomes: ['score.won', 'score.coins'],
    commands: { buy: (world) => void world.get(Score).bought++ },
    levels: {
      first: textLevel(rows, fullLegend, { tileSize: 16 }),
      second: textLevel([AIR, AIR, ROW.replace('P', '.'), LOW], fullLegend, { tileSize: 16 }),
    },
  });
}

const SEQUENCE = ['155 right', '60 right jump', '116 right', '60 right jump', '64 right'];
const ENDING = ['expect score.won = true', 'expect score.coins = 2'];
const createLog = (...lines) => parseLog(['retick-replay 1', 'game course', ...lines.flat()].join('\n'), 'win.replay');
const WIN = createLog(SEQUENCE, ENDING);
const reference = createGame();

function expectRepaired(game, log, options = { reference }) {
  expect(new Player(options.reference, log).run().filter(({ mark }) => mark.kind === 'expect')).toEqual([]);
  expect(new Player(game, log).run()).not.toEqual([]);
  const result = repair(game, log, options);
  expect(result.blocked).toBeUndefined();
  expect(new Player(game, parseLog(formatLog(result.log))).run()).toEqual([]);
  return result;
}

test('retimes a log after a retune, and presses nothing new', async () => {
  const getInputs = ({ entries }) => entries.flatMap(({ held }) => held ?? []);
  await fc.assert(
    fc.property(fc.constantFrom(108, 110, 112, 130, 134, 140), (maxRun) => {
      const { log, changes } = expectRepaired(createGame({ tuning: { maxRun } }), WIN);
      expect([getInputs(log), changes]).toEqual([getInputs(WIN), []]);
    }),
    { numRuns: 6 },
  );
});

test('leaves the input of a log whose expect lines hold, and refreshes its checks', () => {
  const game = createGame({ tuning: { maxRun: 120.01 } });
  const { log, editCount } = expectRepaired(game, createLog(SEQUENCE, ENDING, 'check 0123456789abcdef'));
  expect([editCount, log.ticks]).toEqual([0, WIN.ticks]);
});

test('keeps set, do and expect lines, and keeps a frame at the same point of the route', () => {
  const middle = ['frame leap', 'expect player.grounded = false', 'do buy', 'set player.airAccel 900', '30 right jump'];
  const original = createLog(
    '155 right',
    '30 right jump',
    middle,
    SEQUENCE.slice(2),
    ENDING,
    'expect score.bought = 1',
  );
  const game = createGame({ tuning: { maxRun: 110 } });
  const { log } = expectRepaired(game, original);
  const getOtherLines = ({ entries }) => entries.flatMap(({ kind, line }) => (kind === 'input' ? [] : [[kind, line]]));
  expect(getOtherLines(log)).toEqual(getOtherLines(original));
  const [before, after] = [new Player(reference, original), new Player(game, log)].map((player) => {
    player.seek(player.log.entries.find(({ kind }) => kind === 'frame').tick);
    return player.world.find('player');
  });
  expect(Math.hypot(before.x - after.x, before.y - after.y)).toBeLessThan(4);
});

test('treats a pointer that moves on every tick as one span of input', () => {
  let aimX = 0;
  const lines = SEQUENCE.flatMap((line) => {
    const [count, ...held] = line.split(' ');
    return Array.from({ length: Number(count) }, () => `1 ${held.join(' ')} aimX=${++aimX}`);
  });
  for (const maxRun of [110, 134])
    expect(expectRepaired(createGame({ tuning: { maxRun } }), createLog(lines, ENDING)).editCount).toBeLessThan(6);
});

test('follows two players', () => {
  const options = { players: 2, rows: [AIR, 'Q' + AIR.slice(1), ROW, LOW] };
  const lines = SEQUENCE.map((line) => `${line} ${line.replace(/\d+ /, '').replaceAll(/\w+/g, 'p2.$&')}`);
  const log = createLog(lines, ENDING, 'expect partner.x > 440');
  const game = createGame({ ...options, tuning: { maxRun: 110 } });
  expect(expectRepaired(game, log, { reference: createGame(options) }).paths).toHaveLength(2);
});

test('follows a change of level', () => {
  const rows = [AIR, AIR, 'P.........D' + AIR.slice(11), '#'.repeat(31)];
  const log = createLog('298 right', SEQUENCE.slice(1), ENDING, 'expect world.level = second');
  expectRepaired(createGame({ rows, tuning: { maxRun: 110 } }), log, { reference: createGame({ rows }) });
});

test('waits for a platform whose phase has changed', () => {
  const createFerry = (wait) => ({
    rows: [AIR, AIR, 'P...................F' + AIR.slice(21), '######.=.........##############'],
    legend: {
      '=': prefab('ferry', Body({ width: 48, height: 16 }), MovingPlatform({ path: [128, 0], speed: 120, wait })),
    },
  });
  const log = createLog('380 -', '110 right', '140 -', '90 right', 'expect score.won = true');
  const { log: repaired } = expectRepaired(createGame(createFerry(2)), log, {
    reference: createGame(createFerry(1)),
  });
  // The player boards on the ferry's second trip, which ends after three crossings and two waits.
  expect(repaired.ticks).toBeGreaterThan(3 * 128 + 2 * 240);
});

test('lists an event that the new run loses', () => {
  const rows = [AIR, AIR, ROW.replace('P...', 'P..b'), LOW];
  const { changes } = expectRepaired(createGame({ tuning: { maxRun: 110 } }), WIN, { reference: createGame({ rows }) });
  expect(changes.map(({ change, kind, name }) => `${change} ${kind} ${name}`).sort()).toEqual([
    'lost contact Bell',
    'lost event rang',
  ]);
});

describe('does not repair', () => {
  test.each([
    ['a low wall that one more jump would clear', { rows: [AIR, AIR, ROW.replace('P....', 'P...#'), LOW] }, 3, /./],
    ['a missing coin', { rows: [AIR, AIR, ROW.replace(/o(?=\.+F)/, '.'), LOW] }, 5, /score.coins.*1/],
    ['a jump that is too weak', { tuning: { jumpSpeed: 90 } }, 4, /./],
    ['a flag that no longer works', { legend: { F: prefab(Trigger({ radius: 8 })) } }, 7, /score.won/],
  ])('%s', (_name, change, minLine, cause) => {
    const { log, blocked, paths, referencePaths } = repair(createGame(change), WIN, { reference });
    expect([log, blocked.isBudgetExhausted]).toEqual([undefined, false]);
    expect(blocked.line).toBeOneOf([minLine, minLine + 1]);
    expect(blocked.cause).toMatch(cause);
    expect([paths[0][0], referencePaths[0].length]).toEqual([referencePaths[0][0], WIN.ticks + 1]);
  });
});

test('reports a blocked route that has a do line after the obstacle', () => {
  const log = createLog(SEQUENCE, 'do buy', '1 -', ENDING);
  const { blocked } = repair(createGame({ tuning: { jumpSpeed: 90 } }), log, { reference });
  expect(blocked.line).toBeOneOf([4, 5]);
});

test('keeps a rare event that no expect line names', () => {
  // The bell is in the arc of the first jump, so only a jump that starts at nearly the same position rings it.
  const legend = { b: prefab(Trigger({ radius: 1 }), Bell()) };
  const rows = [AIR, AIR.slice(0, 10) + 'b' + AIR.slice(11), ROW, LOW];
  const options = { reference: createGame({ rows, legend }) };
  for (const maxRun of [108, 110, 134]) {
    const { log } = expectRepaired(createGame({ rows, legend, tuning: { maxRun } }), WIN, options);
    const player = new Player(createGame({ rows, legend, tuning: { maxRun } }), log);
    const eventNames = [];
    while (player.step()) eventNames.push(...player.world.events.map(({ name }) => name));
    expect(eventNames).toContain('rang');
  }
});

test('is deterministic, and stops at its budget', () => {
  const game = createGame({ tuning: { maxRun: 110 } });
  expect(repair(game, WIN, { reference })).toEqual(repair(game, WIN, { reference }));
  const { blocked, ticks } = repair(game, WIN, { reference, budget: { ticks: 2000 } });
  expect(blocked.isBudgetExhausted).toBe(true);
  expect(ticks).toBeLessThan(2000 + 2 * WIN.ticks);
});

test('rejects a reference on which the log fails too', () => {
  const game = createGame({ tuning: { maxRun: 100 } });
  expect(() => repair(game, WIN, { reference: game })).toThrow(/win.replay: .*reference.*score.won/);
});
