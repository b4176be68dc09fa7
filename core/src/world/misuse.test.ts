import { describe, expect, test } from 'vitest';
import {
  axis,
  Body,
  burst,
  button,
  choice,
  chunkLevel,
  component,
  createWorld,
  float,
  int,
  list,
  parseLog,
  particles,
  Platformer,
  Player,
  prefab,
  Recorder,
  ref,
  singleton,
  Sprite,
  stick,
  textLevel,
  tile,
  TopDown,
  trigger,
  tunable,
} from '../index.ts';
import { EMPTY, createTestWorld } from '../testing/test-world.ts';

const Score = singleton('score', { coins: int() });
const Enemy = component('Enemy', { fields: { stunned: int(), items: list(int(), 4), target: ref() } });

function createScene(options = {}) {
  const world = createTestWorld(EMPTY, [[prefab('player', Body({ radius: 4 }), Enemy({ items: [1] })), 0, 0]], {
    singletons: [Score],
    ...options,
  });
  const object = world.find('player');
  return { world, object, self: object.get(Enemy) };
}

describe('a write to an undeclared property', () => {
  test.each([
    [({ self }) => (self.isStunned = true), 'player.Enemy has no field "isStunned". Did you mean "stunned"?'],
    [({ self }) => (self.vx = 3), 'Did you mean object.get(Body).vx?'],
    [({ self }) => (self.x = 3), 'Did you mean self.object.x?'],
    [({ object }) => (object.vx = 3), 'player has no property "vx". Did you mean object.get(Body).vx?'],
    [({ object }) => (object.angel = 3), 'Did you mean "angle"?'],
    [({ object }) => (object.destroy = true), 'destroy'],
    [({ world }) => (world.score = 3), 'world has no property "score"'],
    [({ world }) => (world.coins = 3), 'Did you mean world.get(score).coins?'],
    [({ world }) => (world.get(Score).coin = 3), 'score has no field "coin". Did you mean "coins"?'],
    [({ self }) => (self.items[0] = 7), 'player.Enemy.items has no property "0". Use set(0, value)'],
    [({ self }) => (self.items[3] = 7), 'Use set(3, value)'],
    [({ world }) => (world.input.jump = true), 'world.input has no property "jump"'],
    [({ world }) => (world.time.scal = 0.5), 'world.time has no property "scal". Did you mean "scale"?'],
    [({ world }) => (world.random.state = 1), 'Random has no property "state"'],
    [({ world }) => (world.random.seed = 1), 'seed'],
  ])('throws: %#', (write, message) => {
    const scene = createScene();
    expect(() => write(scene)).toThrow(message);
  });

  test('has the writing function in its stack', () => {
    const { self } = createScene();
    const stunEnemy = () => (self.isStunned = true);
    expect(stunEnemy).toThrow(
      expect.objectContaining({ name: 'GameError', stack: expect.stringContaining('stunEnemy') }),
    );
  });
});

const chunkOptions = { cells: 4, cellSize: 25, radius: 200, pools: [] };

test.each([
  [() => component('Odd', { onUpdate() {} }), 'Odd has no option "onUpdate". Did you mean "update"?'],
  [() => component('Odd', { onTriggerEntered() {} }), 'Did you mean "onTriggerEnter"?'],
  [() => component('Odd', { saved: true }), 'Odd has no option "saved"'],
  [() => singleton('odd', {}, { save: true }), 'Did you mean "saved"?'],
  [() => float(0, { mx: 1 }), 'float has no option "mx". Did you mean "max"?'],
  [() => int(0, { mim: 1 }), 'Did you mean "min"?'],
  [() => tunable(0, { step: 1 }), 'tunable has no option "step"'],
  [() => stick('x', 'y', { left: [], rihgt: [], up: [], down: [] }), 'Did you mean "right"?'],
  [() => particles({ color: 0 }), 'particles has no option "color". Did you mean "colour"?'],
  [() => tile({ colision: 'oneWay' }), 'Did you mean "collision"?'],
  [() => textLevel(['.'], {}, { edges: { botom: 'wall' } }), 'Did you mean "bottom"?'],
  [() => chunkLevel({ ...chunkOptions, folow: 'ship' }), 'Did you mean "follow"?'],
  [() => chunkLevel({ ...chunkOptions, starters: [{ allwaysActive: true }] }), 'starters[0] has no option'],
  [() => createScene({ attract: { bot: () => ({}), resumeAftr: 1 } }), 'Did you mean "resumeAfter"?'],
  [() => createScene({ saves: { verison: 2 } }), 'Did you mean "version"?'],
  [() => createScene({ invariant: {} }), 'defineGame has no option "invariant". Did you mean "invariants"?'],
  [() => createScene({ world: { sead: 1 } }), 'createWorld has no option "sead". Did you mean "seed"?'],
  [() => textLevel(['.'], {}, { tilesize: 16 }), 'textLevel has no option "tilesize". Did you mean "tileSize"?'],
  [
    () => new Player(createScene().world.game, parseLog('retick-replay 1\ngame room'), { seekabel: true }),
    'Did you mean "seekable"?',
  ],
  [() => new Recorder(createScene().world.game, { sead: 1 }), 'Did you mean "seed"?'],
  [() => createScene().world.spawn(prefab(), 0, 0, Enemy({ stuned: 1 })), 'Did you mean "stunned"?'],
])('an unknown option throws: %#', (define, message) => {
  expect(define).toThrow(message);
});

describe('a callback that would run after its tick', () => {
  test.each([
    [() => component('Odd', { async start() {} }), 'Odd.start cannot be async'],
    [() => component('Odd', { *update() {} }), 'Odd.update cannot be a generator'],
    [() => component('Odd', { async *onTriggerEnter() {} }), 'Odd.onTriggerEnter cannot be a generator'],
    [() => singleton('odd', {}, { draw: async () => {} }), 'odd.draw cannot be async'],
    [() => createScene({ commands: { async buy() {} } }), 'commands.buy cannot be async'],
    [() => createScene({ invariants: { alive: async () => false } }), 'invariants.alive cannot be async'],
    [() => createScene({ attract: { *bot() {} } }), 'attract.bot cannot be a generator'],
  ])('is rejected where it is defined: %#', (define, message) => {
    expect(define).toThrow(message);
  });

  test.each(['start', 'update', 'lateUpdate', 'destroy'])('is rejected when %s returns a promise', (hook) => {
    const Odd = component('Odd', { [hook]: () => Promise.resolve() });
    expect(() => {
      const world = createTestWorld(EMPTY, [[prefab('odd', Odd()), 0, 0]]);
      world.step();
      world.find('odd').remove(Odd);
    }).toThrow(/Odd.* returned a promise/);
  });

  test('is rejected when a command, an invariant or a visitor returns one', () => {
    const defer = () => Promise.resolve(false);
    const { world } = createScene({ commands: { buy: defer }, invariants: { alive: defer } });
    expect(() => world.fault).toThrow('invariants.alive returned a promise');
    expect(() => world.each(Enemy, function* () {})).toThrow('world.each returned a promise or a generator');
    expect(() => world.step({}, [['buy']])).toThrow('commands.buy returned a promise');
  });
});

test.each([
  [({ world }) => world.count('player'), 'world.count: component must be a component, such as Body, got "player".'],
  [({ world }) => world.all(undefined), 'world.all: component must be a component, such as Body, got undefined.'],
  [({ world }) => world.each(prefab('bat'), () => {}), 'got the prefab bat'],
  [({ world }) => world.each(Enemy), 'world.each: visit must be a function, got undefined.'],
  [({ world }) => world.get('score'), 'world.get: singleton must be a singleton, got "score".'],
  [({ world }) => world.find(Enemy), "world.find: name must be a prefab's name, got the component Enemy."],
  [({ world }) => world.spawn('player'), 'world.spawn: prefab must be the result of prefab(), got "player".'],
  [
    ({ world }) => world.spawn(prefab(), { x: 1, y: 1 }),
    'x must be a number from -1000000000 to 1000000000, got an object',
  ],
  [({ world }) => world.goTo(1), "world.goTo: level must be a level's name, got 1."],
  [({ world }) => world.goTo('room', [1, 2]), 'destination must be an object, such as { args: [2] }, got an array'],
  [({ world }) => world.emit('coin', 5), 'world.emit: source must be a game object, got 5.'],
  [({ world }) => world.input.held(1), 'action must be a string, got 1'],
  [({ world }) => world.input.axis('left', '1'), 'player must be an integer, got "1"'],
  [({ world }) => world.step('left'), 'step: input must be an object such as { right: true }, got "left".'],
  [({ world }) => world.step(new Float64Array(1)), 'input.length must be 6, got 1'],
  [({ world }) => world.step({}, ['buy']), 'commands must be an array of arrays'],
  [({ world }) => world.restore(), 'world.restore: snapshot must be a snapshot, got undefined.'],
  [({ world }) => world.probe(Enemy), 'world.probe: name must be a string'],
  [({ world }) => world.tune({ speed: 1 }), 'tune: name must be a string, got an object.'],
  [({ world }) => burst(world, { count: 1 }, 0, 0), 'burst: effect must be the result of particles()'],
  [({ object }) => object.get('Body'), 'object.get: component must be a component, such as Body, got "Body".'],
  [({ object }) => object.has(null), 'object.has: component must be a component, such as Body, got null.'],
  [({ object }) => object.maybe('Body'), 'object.maybe: component'],
  [({ object }) => object.remove('Body'), 'object.remove: component'],
  [({ object }) => object.add('Body'), 'player expected a part such as Body(), got "Body".'],
  [({ self }) => (self.target = 'player'), 'target must be an object of the same world, got "player"'],
  [({ self }) => (self.items = 3), 'items must be an array or a list, got 3'],
  [({ world }) => createWorld(world.game.options), 'createWorld: game must be the result of defineGame'],
  [({ world }) => new Player(world.game, 'game room'), 'Player: log must be the result of parseLog'],
  [() => new Player('room', parseLog('retick-replay 1\ngame room')), 'Player: game must be the result of defineGame'],
  [() => axis('KeyA', 'KeyD'), 'axis: negative must be an array of strings, got "KeyA".'],
  [() => button(['KeyA']), 'got an array'],
  [() => choice('idle'), 'options must be an array of strings, got "idle"'],
  [() => list(int, 4), 'list: item must be a field type such as int(), got a function.'],
  [() => Sprite('hero.png'), 'Sprite: art must be art or a clip'],
  [() => component({ update() {} }), 'component: name must be a string, got an object.'],
])('an argument of the wrong type is named: %#', (call, message) => {
  const scene = createScene();
  expect(() => call(scene)).toThrow(message);
});

test.each([[[Platformer]], [[]]])('a probe reads the component that the object has now: %#', (components) => {
  const world = createTestWorld(EMPTY, [[prefab('player', Body({ radius: 4 }), TopDown()), 0, 0]], { components });
  const player = world.find('player');
  expect(world.probe('player.state')).toBe('idle');
  player.remove(TopDown);
  expect(world.probe('player.state')).toBe(null);
  player.add(Platformer());
  for (let tick = 0; tick < 30; tick++) world.step();
  expect(world.probe('player.state')).toBe('fall');
  expect(world.probe('player.TopDown.state')).toBe(null);
});

test.each([
  [
    (_self, _other, _world, contact) => (contact.normalx = 1),
    'A contact has no property "normalx". Did you mean "normalX"?',
  ],
  [() => Promise.resolve(), 'Odd.onCollisionEnter returned a promise'],
])('misuse in a contact hook throws: %#', (onCollisionEnter, message) => {
  const ball = prefab(Body({ radius: 4, vy: 600 }), component('Odd', { onCollisionEnter })());
  expect(() => createTestWorld(['.', '#'], [[ball, 8, 10]]).step()).toThrow(message);
});

test.each([
  [(world) => world.probe('player.zzzzzzzz'), 'Known: health, armour, '],
  [(world) => world.probe('player.Zzzz.zzzzzzzz'), 'Known: Stats.health, Stats.armour, '],
  [(world) => world.probe('object@1.zzzzzzzz'), 'Known: health, armour, '],
  [(world) => world.probe('world.count(zzzzzzzz)'), 'Known: Stats, '],
  [(world) => world.tune('zzzzzzzz', 1), 'Known: armour, '],
])("a suggestion lists the game's own names before the built-in ones: %#", (call, message) => {
  const Stats = component('Stats', { fields: { health: int(), armour: tunable(1) } });
  const player = prefab('player', Body({ radius: 4 }), Platformer(), Stats(), trigger('Feet')({ radius: 2 }));
  expect(() => call(createTestWorld(EMPTY, [[player, 0, 0]]))).toThrow(message);
});
