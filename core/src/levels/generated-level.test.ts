import { expect, test } from 'vitest';
import {
  Body,
  component,
  createWorld,
  defineGame,
  formatLog,
  generatedLevel,
  levelOf,
  parseLog,
  Persistent,
  Player,
  prefab,
  setTile,
  solve,
  stick,
  textLevel,
  tileAt,
  TopDown,
  Trigger,
} from '../index.ts';

const Stairs = component('Stairs', {
  onTriggerEnter(_self, other, world) {
    if (other.name === 'player') world.goTo('maze', { args: [(world.levelArgs[0] ?? 1) + 1] });
  },
});
const LEGEND = {
  '#': 'solid',
  P: prefab('player', Body({ radius: 5 }), TopDown(), Persistent()),
  S: prefab(Trigger({ radius: 6 }), Stairs()),
};

/** `floor` walls between the player and the stairs, each with one gap. */
function generateMaze(random, floor = 1) {
  const createWall = () => '#'.repeat(random.int(0, 11)).concat('.').padEnd(12, '#');
  return ['P', ...Array.from({ length: floor }, () => [createWall(), '.']).flat(), 'S'];
}

function createGame(generateRows = generateMaze) {
  const edges = { top: 'wall', bottom: 'wall' };
  return defineGame({
    id: 'maze',
    actions: stick('x', 'y', { left: ['KeyA'], right: ['KeyD'], up: ['KeyW'], down: ['KeyS'] }),
    levels: {
      maze: generatedLevel(generateRows, LEGEND, { tileSize: 20, edges, once: 'P' }),
      town: textLevel(['P'], LEGEND),
    },
  });
}

const getCells = (world) => levelOf(world).cells.join('');

function goTo(world, ...destination) {
  world.goTo(...destination);
  world.step();
  return world;
}

test('a level depends on the seed and its arguments, and not on how it was reached', () => {
  const start = (seed, level) => createWorld(createGame(), { seed, level });
  const visited = start(1, 'town');
  visited.random.int(0, 9);
  goTo(goTo(visited, 'maze', { args: [9] }), 'maze', { args: [6] });
  expect([visited.level, visited.levelArgs, levelOf(visited).rows]).toEqual(['maze(6)', [6], 14]);
  expect(getCells(visited)).toBe(getCells(start(1, 'maze(6)')));
  expect(getCells(visited)).not.toBe(getCells(start(2, 'maze(6)')));
  expect(getCells(goTo(visited, visited.level))).toBe(getCells(start(1, 'maze(6)')));
});

test('arguments and an arrival combine', () => {
  const world = goTo(createWorld(createGame()), 'maze', { args: [3], x: 70, y: 50 });
  expect([world.level, world.probe('player.x'), world.probe('player.y')]).toEqual(['maze(3)', 70, 50]);
});

test("a snapshot holds no tiles, and restores into another seed's world with its changes", () => {
  const [small, large] = [1, 500].map((floor) => createWorld(createGame(), { seed: 3, level: `maze(${floor})` }));
  expect(large.snapshot().words.length).toBe(small.snapshot().words.length);
  setTile(large, 4, 2, 'solid');
  const other = createWorld(createGame(), { seed: 4 });
  other.restore(large.snapshot());
  expect([other.hash(), getCells(other)]).toEqual([large.hash(), getCells(large)]);
  expect(tileAt(other, 4, 2).collision).toBe('solid');
});

test('a saved game resumes on the same floor, whatever the seed of the new run', () => {
  const world = createWorld(createGame(), { seed: 5, level: 'maze(8)' });
  const resumed = createWorld(createGame(), { seed: 6, save: JSON.parse(JSON.stringify(world.save())) });
  expect([resumed.level, getCells(resumed)]).toEqual(['maze(8)', getCells(world)]);
});

test('solve crosses two floors, and its log replays', () => {
  const start = parseLog('retick-replay 1\ngame maze\nlevel maze(2)\nseed 11');
  const { log } = solve(createGame(), start, { until: 'world.level = "maze(4)"', budget: { ticks: 1_000_000 } });
  const player = new Player(createGame(), parseLog(formatLog(log)));
  player.seek(log.ticks);
  expect(player.world.level).toBe('maze(4)');
});

test.each([
  [
    () =>
      createWorld(
        createGame(() => 'P'),
        { seed: 2 },
      ),
    /level maze of seed 2 must return an array of strings/,
  ],
  [() => createWorld(createGame(() => ['P?'])), /maze of seed 0.*column 2 has "\?"/],
  [() => createWorld(createGame(() => ['#'])), /needs one "P"/],
  [() => goTo(createWorld(createGame()), 'town', { args: [1] }), /town is not a generatedLevel/],
  [() => goTo(createWorld(createGame()), 'maze', { args: [0.5] }), /args must be an array of integers/],
  [() => createWorld(createGame(), { save: { $seed: 'x' } }), /\$seed must be an integer/],
])('a mistake is named (%#)', (run, error) => {
  expect(run).toThrow(error);
});
