import { describe, expect, test } from 'vitest';
import {
  aim,
  axis,
  Body,
  button,
  Camera,
  component,
  createWorld,
  defineGame,
  float,
  int,
  list,
  loadGame,
  loadLevelFile,
  prefab,
  readSave,
  singleton,
  Sprite,
  Stage,
  textLevel,
} from '../index.ts';
import {
  createActorPrefab,
  findActor,
  EMPTY,
  createPlatformerPrefab,
  stepWithInput,
  createTestWorld,
  stepTicks,
} from '../testing/test-world.ts';

describe('time', () => {
  test('hit-stop pauses gameplay for its duration, and buffers a press', () => {
    const world = createTestWorld(['#'], [[createPlatformerPrefab(), 8, -8]]);
    world.time.hitStop(0.1);
    stepWithInput(world, 3);
    stepWithInput(world, 1, 'jump');
    stepWithInput(world, 8);
    expect([world.tick, world.time.steps, world.probe('actor.y')]).toEqual([12, 0, -8]);
    stepWithInput(world, 1);
    expect(world.probe('actor.jumped')).toBe(true);
  });

  test('slow motion follows the same trajectory, is drawn evenly, and is in snapshots', () => {
    const drawnXs = [];
    const Trail = component('Trail', { draw: ({ object }) => void drawnXs.push(object.x) });
    const createScene = () =>
      createTestWorld(EMPTY, [[createActorPrefab({ vx: 120, vy: -300 }, Trail()), 0, 0]], {
        world: { cosmetics: true },
      });
    const [slow, normal] = [createScene(), createScene()];
    slow.time.scale = 0.25;
    stepTicks(slow, 162);
    stepTicks(normal, 40);
    expect(slow.probe('actor.y')).toBe(normal.probe('actor.y'));
    normal.restore(slow.snapshot());
    const stage = new Stage({});
    stepTicks(normal, 8, () => stage.draw(normal, { alpha: 0 }));
    expect(drawnXs).toEqual([39.5, 39.75, 40, 40.25, 40.5, 40.75, 41, 41.25]);
  });
});

describe('cosmetic code cannot change gameplay', () => {
  const Score = singleton('score', { coins: int() });
  const stepWith = (options) => {
    const world = createTestWorld(EMPTY, [[prefab('thing', Sprite(), component('C', options)()), 0, 0]], {
      singletons: [Score],
      world: { cosmetics: true },
    });
    world.step();
    new Stage({}).draw(world);
  };

  test.each([
    [{ update: (self) => self.object.get(Sprite).alpha }, 'Gameplay cannot read the cosmetic field Sprite.alpha'],
    [{ update: (_, world) => world.get(Camera).viewWidth }, 'Gameplay cannot read the cosmetic field camera.viewWidth'],
    [{ cosmetic: true, update: (_, world) => world.get(Score).coins++ }, 'Cosmetic code cannot change score.coins'],
    [{ cosmetic: true, start: (self) => self.object.destroy() }, 'Cosmetic code cannot destroy an object'],
    [{ draw: (self) => self.object.x++ }, 'cannot move an object'],
    [{ draw: (self) => (self.object.get(Sprite).alpha = 0) }, 'cannot change thing.Sprite.alpha'],
    [{ draw: (_self, _draw, world) => world.random.next() }, 'cannot draw random numbers'],
  ])('case %# is rejected', (options, message) => {
    expect(() => stepWith(options)).toThrow(message);
  });

  test('cosmetic code has its own random stream, and is skipped when nothing is drawn', () => {
    const Sparkle = component('Sparkle', {
      cosmetic: true,
      fields: { value: float() },
      update: (self, { random }) => void (self.value = random.next()),
    });
    const Dice = component('Dice', {
      fields: { value: float() },
      update: (self, { random }) => void (self.value = random.next()),
    });
    const [shown, headless] = [true, false].map((cosmetics) =>
      createTestWorld(EMPTY, [[prefab('thing', Sparkle(), Dice()), 0, 0]], { world: { cosmetics, seed: 7 } }),
    );
    stepTicks(shown, 9, () => headless.step());
    expect(shown.hash()).toBe(headless.hash());
    expect([shown, headless].map((world) => world.find('thing').get(Sparkle).value > 0)).toEqual([true, false]);
  });
});

test('a world that threw cannot step until it is restored', () => {
  const Bomb = component('Bomb', { update: (_, world) => world.input.held('jump') && world.goTo('nowhere') });
  const world = createTestWorld(EMPTY, [[createActorPrefab({}, Bomb()), 0, 0]]);
  const start = world.snapshot();
  expect(() => stepWithInput(world, 1, 'jump')).toThrow('The game has no level "nowhere"');
  expect(() => world.step()).toThrow('Tick 1 threw an error and is incomplete');
  world.restore(start);
  stepWithInput(world, 12);
  expect(findActor(world).body.vy).toBe(90);
});

test('a snapshot of another game is rejected', () => {
  expect(() =>
    createTestWorld(EMPTY, []).restore(createTestWorld(EMPTY, [[createPlatformerPrefab(), 0, 0]]).snapshot()),
  ).toThrow('from another game');
});

test('four players have their own buttons, axes and aim, quantised to thousandths', () => {
  const actions = { fire: button(), turn: axis([], []), ...aim('aimX', 'aimY') };
  const world = createWorld(defineGame({ id: 'four', players: 4, actions, levels: { only: textLevel(EMPTY, {}) } }));
  world.step({ 'p4.fire': true, turn: 0.12345, 'p2.turn': -7, 'p3.aimX': -1234.5678 });
  const { input } = world;
  expect([
    input.pressed('fire', 4),
    input.held('fire'),
    input.axis('turn'),
    input.axis('turn', 2),
    input.axis('aimX', 3),
  ]).toEqual([true, false, 0.123, -1, -1234.568]);
  world.step();
  expect(input.released('fire', 4)).toBe(true);
  expect(() => input.held('fier')).toThrow('Did you mean "fire"?');
});

describe('saved games', () => {
  const createGame = (fields, saves) =>
    defineGame({
      id: 'saver',
      singletons: [singleton('bag', fields, { saved: true }), singleton('run', { time: int(9) })],
      saves,
      levels: { only: textLevel(EMPTY, {}) },
    });
  const first = createGame({ coins: int(), keys: list(int(), 4), old: int(1) });
  const save = createWorld(first, { save: { coins: 12, 'bag.keys': [3] } }).save();

  test('hold only saved singletons, by field name, with versions', () => {
    expect(save).toEqual({
      $format: 1,
      $game: 'saver',
      $version: 1,
      $level: 'only',
      'bag.coins': 12,
      'bag.keys': [3],
      'bag.old': 1,
    });
  });

  test('start in the level that they were made in, if the game still has it', () => {
    const game = defineGame({ id: 'two', levels: { first: textLevel(EMPTY, {}), second: textLevel(EMPTY, {}) } });
    const secondLevelSave = createWorld(game, { level: 'second' }).save();
    expect(
      [secondLevelSave, { ...secondLevelSave, $level: 'gone' }].map((data) => createWorld(game, { save: data }).level),
    ).toEqual(['second', 'first']);
  });

  test('survive added, removed and renamed fields', () => {
    const migrate = (fields) => ({ ...fields, 'bag.gold': fields['bag.coins'] * 10 });
    const world = createWorld(
      createGame({ fresh: int(5), keys: list(int(), 8), gold: int() }, { version: 2, migrate }),
      {
        save,
      },
    );
    expect(['bag.gold', 'bag.fresh', 'bag.keys'].map((probe) => world.probe(probe))).toEqual([120, 5, [3]]);
  });

  test.each([
    [[], 'must be a JSON object'],
    [{ ...save, $version: 2 }, 'has version 2, and the game is at version 1'],
    [{ ...save, $game: 'other' }, 'is for "other"'],
    [{ ...save, 'bag.coins': '12' }, 'bag.coins must be a finite number, got "12"'],
    [{ ...save, 'bag.keys': [1, 2, 3, 4, 5] }, 'a list of at most 4 items'],
    [{ coin: 1 }, 'Did you mean "coins"?'],
  ])('reject invalid save %#', (invalidSave, message) => {
    expect(() => readSave(first, invalidSave)).toThrow(message);
  });
});

describe('a text level from a file', () => {
  const legend = {
    '#': 'solid',
    P: prefab('player', Body({ width: 28, height: 36, gravity: 900 })),
    o: prefab('coin'),
  };
  const game = defineGame({ id: 'files', levels: { first: textLevel('./first.txt', legend, { once: 'P' }) } });
  const createReader = (text) => async () => (typeof text === 'string' ? new TextEncoder().encode(text) : text);
  const loadWorld = async (text, level = './a.txt') =>
    createWorld(await loadLevelFile(game, level, createReader(text)), { level });
  const CLEAN = '....\nP.o.\n####\n';

  test('aligns a body with gravity to the bottom of its cell, and centres other objects', async () => {
    const world = createWorld(await loadGame(game, createReader(CLEAN)));
    expect(['player.x', 'player.y', 'player.grounded', 'coin.x', 'coin.y'].map((probe) => world.probe(probe))).toEqual([
      20,
      62,
      true,
      100,
      60,
    ]);
    expect(() => createWorld(game)).toThrow('Call loadGame first');
  });

  test.each(['\ufeff....\r\nP.o.\r\n####\r\n', '\nP o\n####', '....  \nP.o.\t\n####   \n\n \n', '....\rp.O.\r####'])(
    'gives the same hash when saved as %j',
    async (text) => {
      expect((await loadWorld(text, './été 2.txt')).hash()).toBe((await loadWorld(CLEAN)).hash());
    },
  );

  test.each([
    ['P\n#?', './a.txt:2: column 2 has "?", which is not in the legend'],
    ['\tP', './a.txt:1: column 1 has a tab'],
    ['P\nP', './a.txt:2: a second "P". The first is on line 1'],
    ['##', 'needs one "P"'],
    [' \n', 'the level is empty'],
    [Uint8Array.of(0xff, 0xfe, 0x50, 0), 'is not UTF-8 text'],
    [`${'#'.repeat(8001)}${'\n#'.repeat(8000)}`, 'over the limit'],
  ])('rejects invalid file %# with location and cause', async (text, message) => {
    await expect(loadWorld(text)).rejects.toThrow(message);
  });
});

test('probes count objects and name tiles', () => {
  const world = createTestWorld(
    ['#H'],
    [
      [createActorPrefab(), 8, -8],
      [createActorPrefab(), 40, -8],
    ],
  );
  const probes = ['world.count(Body)', 'world.count(actor)', 'world.tile(0,0)', 'world.tile(1,0)', 'world.tile(5,5)'];
  expect(probes.map((probe) => world.probe(probe))).toEqual([2, 2, 'solid', 'ladder', 'empty']);
  expect(() => world.probe('world.count(Bodi)')).toThrow('Did you mean "Body"?');
});

test('a controller whose actions the game lacks is an error, not a player who never moves', () => {
  expect(() => createTestWorld(EMPTY, [[createPlatformerPrefab(), 0, 0]], { actions: { hop: button() } })).toThrow(
    'actor.Platformer reads the actions left',
  );
  expect(() => createTestWorld(EMPTY, [[createPlatformerPrefab({ player: 2 }), 0, 0]])).toThrow(
    'actor.Platformer is for player 2',
  );
});
