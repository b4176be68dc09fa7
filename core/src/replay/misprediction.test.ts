import { expect, test } from 'vitest';
import { aim, axis, button, defineGame, int, parseLog, Player, singleton, stick, textLevel } from '../index.ts';
import { Mispredictor } from './index.ts';

const ACTIONS = {
  jump: button('Space'),
  turn: axis(['KeyQ'], ['KeyE']),
  ...stick('x', 'y', { left: ['KeyA'], right: ['KeyD'], up: ['KeyW'], down: ['KeyS'] }),
  ...aim('aimX', 'aimY'),
};

function createPlayer(onUpdate, { actions = ACTIONS, lines = '200 jump x=1 aimX=50' } = {}) {
  const Counter = singleton('counter', { value: int() }, { update: (self, world) => onUpdate(world, self) });
  const game = defineGame({
    id: 'test',
    players: 2,
    actions,
    singletons: [Counter],
    commands: { add: (world) => void (world.get(Counter).value += 100) },
    levels: { first: textLevel(['#'], { '#': 'solid' }) },
  });
  return new Player(game, parseLog(`retick-replay 1\ngame test\n${lines}\n`));
}

/** For each tick of the log, the input frames of its misprediction. */
function collectMispredictions(seed) {
  let frames = [];
  const player = createPlayer(({ input, game }) => frames.push(game.actions.labels.map((label) => input.axis(label))));
  const mispredictor = new Mispredictor(player, { seed });
  const mispredictions = [];
  while (!player.done) {
    frames = [];
    mispredictor.mispredictAndRestore();
    mispredictions.push([...frames]);
    player.step();
  }
  return mispredictions;
}

test('a misprediction lasts 1 to 16 ticks, and starts with input that differs from the log', () => {
  const mispredictions = collectMispredictions(1);
  expect(new Set(mispredictions.map(({ length }) => length))).toEqual(
    new Set(Array.from({ length: 16 }, (_, index) => index + 1)),
  );
  for (const [firstFrame] of mispredictions) expect(firstFrame).not.toEqual([1, 0, 1, 0, 50, 0, 0, 0, 0, 0, 0, 0]);
});

test('wrong input varies every action, within what a device can produce', () => {
  const frames = collectMispredictions(1).flat();
  for (let index = 0; index < 12; index++) expect(new Set(frames.map((frame) => frame[index])).size).toBeGreaterThan(1);
  const isValid = ([jump, turn, x, y]) => [0, 1].includes(jump) && Math.abs(turn) <= 1 && Math.hypot(x, y) <= 1;
  expect(frames.filter((frame) => !isValid(frame) || !isValid(frame.slice(6)))).toEqual([]);
  expect(frames.flat().filter((value) => value !== Math.round(value * 1000) / 1000)).toEqual([]);
});

test('wrong input depends only on the seed', () => {
  expect(collectMispredictions(1)).toEqual(collectMispredictions(1));
  expect(collectMispredictions(1)).not.toEqual(collectMispredictions(2));
});

test('an error is returned, and the world is restored', () => {
  const player = createPlayer(() => {
    throw new Error('expected');
  });
  const hash = player.world.hash();
  expect(new Mispredictor(player).mispredictAndRestore()).toEqual(new Error('expected'));
  expect(player.world.hash()).toBe(hash);
});

test('a game with no actions runs each logged command exactly once', () => {
  const player = createPlayer((_world, self) => self.value++, { actions: {}, lines: '20 -\ndo add\n10 -' });
  const mispredictor = new Mispredictor(player);
  do expect(mispredictor.mispredictAndRestore()).toBeUndefined();
  while (player.step());
  expect(player.world.probe('counter.value')).toBe(130);
});
