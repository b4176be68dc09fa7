import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  aim,
  axis,
  button,
  component,
  defineGame,
  FixedClock,
  float,
  formatLog,
  InputError,
  int,
  parseLog,
  Player,
  prefab,
  Recorder,
  seededRandom,
  singleton,
  textLevel,
  tunable,
} from '../index.ts';
import { AttractSwitch, InputLatch } from '../input/index.ts';

const Score = singleton('score', { presses: int(), coins: int(), sum: float() }, { saved: true });
const Walker = component('Walker', {
  fields: { speed: tunable(2) },
  update({ object, speed }, world) {
    const { input } = world;
    object.x += speed * (input.axis('right') + input.axis('x') + input.axis('x', 2));
    world.get(Score).sum += input.axis('aimX') + world.random.next();
    if (input.pressed('jump')) world.get(Score).presses++;
    if (input.held('boom')) throw new Error('Boom.');
  },
});
const game = defineGame({
  id: 'walk',
  players: 2,
  actions: { right: button(), jump: button(), boom: button(), x: axis([], []), ...aim('aimX', 'aimY') },
  singletons: [Score],
  commands: { buy: (world, item, count = 1) => void (world.get(Score).coins += String(item).length * count) },
  outcomes: ['score.presses'],
  levels: { first: textLevel(['P'], { P: prefab('player', Walker()) }) },
});
const HEADER = 'retick-replay 1\ngame walk\n';

function playText(text) {
  const player = new Player(game, parseLog(text, 'a.replay'));
  return { failures: player.run().map(({ message }) => message), world: player.world };
}

test('a player applies each kind of line as the format specifies', () => {
  const { world, failures } = playText(`${HEADER}seed 7
ticks 103
set speed 1          # from the start
view 782x440
load {"coins":12}

60 right
12 right jump
set player.speed 10
30 -
do buy "a # b" 2
1 x=0.5 p2.x=-0.125 jump
expect player.x = 95.75
expect score.coins >= 22
expect score.presses != 1
frame landing 480x270 debug`);
  expect([failures, world.tick, world.seed, world.probe('score.coins')]).toEqual([[], 103, 7, 22]);
});

test('failed marks report the file, line, tick and actual value', () => {
  expect(
    playText(`${HEADER}5 right\nexpect player.x < 30\nexpect player.x != 30\n1 -\ncheck 0000000000000000`).failures,
  ).toEqual([
    'a.replay:4: at tick 5, expected player.x < 30, but it is 30',
    'a.replay:5: at tick 5, expected player.x != 30, but it is 30',
    expect.stringMatching(/^a.replay:7: at tick 6, the state's hash is [\da-f]{16}, not 0{16}$/),
  ]);
});

test('letter case, CRLF, a byte-order mark, tabs and blank lines change nothing', () => {
  const irregularText =
    '\ufeffRETICK-REPLAY\t1\r\n\r\nGame  walk \r\nSET speed 3\r\n\t6\tRight   JUMP#hop\r\nDo Buy ab\r\n2 P2.X = .5\r\n\r\n';
  expect(playText(irregularText).world.hash()).toBe(
    playText(`${HEADER}set speed 3\n6 right jump\ndo buy ab\n2 p2.x=0.5`).world.hash(),
  );
  expect(parseLog(new TextEncoder().encode(irregularText)).ticks).toBe(8);
});

test.each([
  ['', '1: the log is empty'],
  ['hello', '1: this is not a Retick log'],
  ['retick-replay 2', '1: the log has format version "2"'],
  ['retick-replay 1\n5 -', '1: the log has no "game" line'],
  ['retick-replay 1\ngame ../evil.ts', `2: "game" takes a game's id, never a path`],
  ['retick-replay 1\ngame other', '2: the log is for the game "other", not "walk"'],
  [`${HEADER}ticks 10\n5 right`, '3: "ticks" says 10, but the log has 5. The file may be truncated'],
  [`${HEADER}level ../up.txt`, "3: A level file must start with ./ and be in or below the log's directory"],
  [`${HEADER}level ./a/../../up.txt`, '3: A level file must start with ./'],
  [`${HEADER}level frist`, '3: The game has no level "frist". Did you mean "first"?'],
  [`${HEADER}1 -\nseed 3`, '4: "seed" must come before the first line of input'],
  [`${HEADER}seed 1\nseed 2`, '4: a second "seed" line'],
  [`${HEADER}5 rihgt`, '3: The game has no action "rihgt". Did you mean "right"?'],
  [`${HEADER}5 p3.jump`, '3: The game has no action "p3.jump"'],
  [`${HEADER}5`, '3: The tick count 5 must be followed by actions'],
  [`${HEADER}1.5 right`, '3: The tick count must be an integer'],
  [`${HEADER}-4 right`, '3: The tick count must be at least 1'],
  [`${HEADER}43200001 -`, '3: the log is over the limit of 43200000 ticks'],
  [`${HEADER}1 x`, '3: x is an axis and needs a value'],
  [`${HEADER}1 x=0.0005`, '3: x must be a multiple of 0.001 from -1 to 1'],
  [`${HEADER}1 x=2`, '3: x must be a multiple of 0.001 from -1 to 1'],
  [`${HEADER}1 x=0,5`, '3: x must be a number, got "0,5". The decimal separator is a point'],
  [`${HEADER}1 x=1 x=-1`, '3: x has two different values'],
  [`${HEADER}expcet player.x = 1`, '3: "expcet" is neither a tick count nor a keyword. Did you mean "expect"?'],
  [`${HEADER}expect player.sped = 1`, '3: player has no field "sped". Did you mean "speed"?'],
  [`${HEADER}expect player.x = process.exit()`, '3: "process.exit()" is not a number'],
  [`${HEADER}set sped 1`, '3: The game has no tunable "sped". Did you mean "speed"?'],
  [`${HEADER}set speed NaN`, '3: speed must be a number'],
  [`${HEADER}do constructor\n1 -`, '3: The game has no command "constructor"'],
  [`${HEADER}do buy x`, '3: "do" runs at the start of the next tick, and there is none'],
  [`${HEADER}load {"coins":`, '3: The saved game is not valid JSON'],
  [`${HEADER}frame ../up`, "3: A frame's name must be"],
  [`${HEADER}frame a\nframe A`, '4: a second frame named "A"'],
  [`${HEADER}check 12ab`, '3: "check" takes a hash of 16 hex digits'],
])('%j is rejected', (text, message) => {
  expect(() => playText(text)).toThrow(InputError);
  expect(() => playText(text)).toThrow(`a.replay:${message}`);
});

const inputSegment = fc.record({
  ticks: fc.integer({ min: 1, max: 90 }),
  input: fc.record({
    right: fc.boolean(),
    jump: fc.boolean(),
    x: fc.double(),
    'p2.x': fc.double({ min: -1, max: 1 }),
    aimX: fc.double(),
  }),
  command: fc.option(
    fc.oneof(
      fc.string({ unit: 'binary' }),
      fc.constantFrom('true', '12', 'heal', '#'),
      fc.double({ noNaN: true, noDefaultInfinity: true }),
    ),
  ),
  speed: fc.option(fc.double({ min: -9, max: 9, noNaN: true })),
  width: fc.option(fc.double({ min: 1, max: 2000, noNaN: true })),
});

function recordSegments(segments, recorder = new Recorder(game, { seed: 5, view: { width: 782.2, height: 440 } })) {
  const hashes = [recorder.world.hash()];
  for (const { ticks, input, command, speed, width } of segments) {
    if (command !== null) recorder.command('buy', command);
    if (speed !== null) recorder.tune('speed', speed);
    if (width !== null) recorder.resize({ width, height: 440 });
    for (let tick = 0; tick < ticks; tick++) {
      recorder.step(input);
      hashes.push(recorder.world.hash());
    }
  }
  return { recorder, hashes };
}

test('any recording replays from its text to the same hash on every tick, in any order of seeking', async () => {
  await fc.assert(
    fc.property(
      fc.array(inputSegment, { maxLength: 12 }),
      fc.array(fc.nat(), { maxLength: 9 }),
      (segments, seekTicks) => {
        const { recorder, hashes } = recordSegments(segments);
        const log = parseLog(String(recorder));
        expect(formatLog(log)).toBe(String(recorder));
        const player = new Player(game, log, { seekable: true });
        const replayed = [player.world.hash()];
        while (player.step()) replayed.push(player.world.hash());
        expect(replayed).toEqual(hashes);
        for (const seekTick of seekTicks) {
          player.seek(seekTick % hashes.length);
          expect(player.world.hash()).toBe(hashes[seekTick % hashes.length]);
        }
        // Taking over branches the log, and the branch is a passing test too.
        expect(playText(String(recordSegments(segments.slice(0, 2), new Recorder(player)).recorder)).failures).toEqual(
          [],
        );
      },
    ),
    { numRuns: 40 },
  );
});

test('a recorder checks every second, and ends with the outcomes and a check', () => {
  const recorder = new Recorder(game);
  for (let tick = 0; tick < 250; tick++) recorder.step({ jump: tick >= 100 });
  expect(String(recorder).replaceAll(/[\da-f]{16}/g, 'H')).toBe(
    `${HEADER}ticks 250\n\n100 -\n20 jump\ncheck H\n120 jump\ncheck H\n10 jump\nexpect score.presses = 1\ncheck H\n`,
  );
});

test('the tick that throws is in the log, so its replay throws too', () => {
  const recorder = new Recorder(game);
  recorder.step();
  expect(() => recorder.step({ boom: true })).toThrow('Boom.');
  expect(String(recorder)).toBe(`${HEADER}ticks 2\n\n1 -\n1 boom\n`);
  expect(() => playText(String(recorder))).toThrow('Boom.');
});

test.each(['99 right\n1 jump\n300 right', '250 right\nset speed 5\n150 right', 'seed 3\n400 right'])(
  'with keyframes cached, a switch to %j and a seek equal a replay',
  (body) => {
    const player = new Player(game, parseLog(`${HEADER}400 right`), { seekable: true });
    player.run();
    player.switchLog(parseLog(HEADER + body));
    player.seek(300);
    const referencePlayer = new Player(game, parseLog(HEADER + body));
    while (referencePlayer.world.tick < 300) referencePlayer.step();
    expect(player.world.hash()).toBe(referencePlayer.world.hash());
  },
);

test.each([30, 59.94, 60, 144, 240])(
  'ten seconds of jittery frames at %f Hz are 1,200 ticks, and a stall is at most 12',
  (rate) => {
    const clock = new FixedClock();
    const random = seededRandom(rate);
    let ticks = 0;
    for (let frame = 1, last = 0; last < 10; frame++) {
      const now = Math.min(10, frame / rate + random.range(-0.001, 0.001));
      ticks += clock.advance(now - last);
      last = now;
      expect(clock.alpha >= 0 && clock.alpha < 1).toBe(true);
    }
    expect(Math.abs(ticks - 1200)).toBeLessThanOrEqual(1);
    expect(clock.advance(5)).toBeLessThanOrEqual(12);
  },
);

describe('input sampling', () => {
  const jump = game.actions.findActionIndex('jump');

  test.each([0, 1, 8])('a 3 ms tap before a frame of %i ticks is one press and one release in the log', (ticks) => {
    const latch = new InputLatch(game.actions);
    const recorder = new Recorder(game);
    latch.set(jump, 1);
    latch.set(jump, 0);
    for (let tick = 0; tick < ticks + 2; tick++) recorder.step(latch.sample());
    expect(String(recorder)).toContain(`\n1 jump\n${ticks + 1} -\nexpect score.presses = 1`);
  });

  test('a release and a new press between two ticks are both kept, and an axis keeps only its latest value', () => {
    const latch = new InputLatch(game.actions);
    const x = game.actions.findActionIndex('x');
    latch.set(jump, 1);
    latch.sample();
    for (const value of [0, 1]) latch.set(jump, value);
    for (const value of [0.2, 0.4, 0.6]) latch.set(x, value);
    expect([0, 1, 2].map(() => [...latch.sample()]).map((frame) => [frame[jump], frame[x]])).toEqual([
      [0, 0.6],
      [1, 0.6],
      [1, 0.6],
    ]);
  });

  test('a key takes over from the bot on the same tick, aiming does not, and the bot resumes after the idle timeout', () => {
    const attract = new AttractSwitch(game.actions, 2);
    const inputs = [{}, { aimX: 50 }, { jump: true }, {}, {}, {}];
    expect(
      inputs.map((input) => attract.shouldBotPlay(game.actions.fillFrame(game.actions.emptyFrame(), input))),
    ).toEqual([true, true, false, false, false, true]);
  });
});

test('a recorder stops before its log exceeds the parser length limit', () => {
  const recorder = new Recorder(game);
  const item = 'x'.repeat(1_000_000);
  const recordCommands = () => {
    for (let tick = 0; tick < 200; tick++) {
      recorder.command('buy', item, 0);
      recorder.step();
    }
  };
  expect(recordCommands).toThrow('The log is full.');
  expect(parseLog(String(recorder)).ticks).toBe(recorder.world.tick);
});
