import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  asset,
  Body,
  bool,
  choice,
  component,
  createWorld,
  defineGame,
  float,
  int,
  list,
  Platformer,
  prefab,
  ref,
  singleton,
  Sprite,
  states,
  textLevel,
  timer,
  toTicks,
  Trigger,
  tunable,
} from '../index.ts';
import { EMPTY, createTestWorld, stepTicks } from '../testing/test-world.ts';

function createLoggingComponent(name, calls, options = {}) {
  const createHook = (hook) => (self) => void calls.push(`${hook} ${name} ${self.object.name}`);
  return component(name, {
    start: createHook('start'),
    update: createHook('update'),
    destroy: createHook('destroy'),
    ...options,
  });
}

describe('object lifecycle', () => {
  test('hooks run in declared component order, then creation order, even in a reused slot', () => {
    const calls = [];
    const [A, B] = [createLoggingComponent('A', calls), createLoggingComponent('B', calls)];
    const [one, two, three] = ['one', 'two', 'three'].map((name) => prefab(name, A(), B()));
    const world = createTestWorld(
      EMPTY,
      [
        [one, 0, 0],
        [two, 0, 0],
      ],
      { components: [B], prefabs: [three] },
    );
    world.find('one').destroy();
    world.step();
    world.spawn(three);
    calls.length = 0;
    world.step();
    expect(calls).toEqual([
      'start B three',
      'start A three',
      'update B two',
      'update B three',
      'update A two',
      'update A three',
    ]);
  });

  test('a spawn starts on the next tick, and a destroyed object stops immediately', () => {
    const calls = [];
    const Later = createLoggingComponent('Later', calls);
    const child = prefab('child', Later());
    const First = component('First', {
      update(self, world) {
        if (world.tick === 1) world.spawn(child);
        if (world.tick === 3) world.find('child').destroy();
        calls.push(`tick ${world.tick}`);
      },
    });
    stepTicks(createTestWorld(EMPTY, [[prefab(First()), 0, 0]], { prefabs: [child] }), 4);
    expect(calls).toEqual([
      'tick 1',
      'start Later child',
      'tick 2',
      'update Later child',
      'tick 3',
      'destroy Later child',
      'tick 4',
    ]);
  });

  test('a component that is added to an older object runs in that object’s creation order, and can be removed and added again', () => {
    const calls = [];
    const Tag = createLoggingComponent('Tag', calls, { fields: { value: int(1) } });
    const world = createTestWorld(EMPTY, [
      [prefab('old'), 0, 0],
      [prefab('young', Tag()), 0, 0],
    ]);
    const old = world.find('old');
    old.add(Tag({ value: 7 }));
    world.step();
    expect(calls.slice(1)).toEqual(['start Tag old', 'update Tag old', 'update Tag young']);
    old.remove(Tag);
    expect([calls.at(-1), old.has(Tag), old.maybe(Tag)]).toEqual(['destroy Tag old', false, undefined]);
    old.add(Tag());
    world.step();
    expect([old.get(Tag).value, world.count(Tag)]).toEqual([1, 2]);
  });

  test('a reference reads as undefined once its object is destroyed, even when the slot is reused', () => {
    const Holder = component('Holder', { fields: { target: ref() } });
    const thing = prefab('thing');
    const world = createTestWorld(EMPTY, [
      [prefab('holder', Holder()), 0, 0],
      [thing, 0, 0],
    ]);
    const holder = world.find('holder').get(Holder);
    holder.target = world.find('thing');
    expect(world.probe('holder.target')).toBe('thing');
    holder.target.destroy();
    expect(holder.target).toBeUndefined();
    world.step();
    world.spawn(thing);
    expect(holder.target).toBeUndefined();
  });

  test('any mix of spawns, additions, removals, destructions and restores keeps each object’s own values', async () => {
    const [A, B] = ['A', 'B'].map((name) => component(name, { fields: { mark: int() } }));
    const operation = fc.tuple(
      fc.constantFrom('spawn', 'spawn', 'add', 'remove', 'destroy', 'step', 'save', 'restore'),
      fc.nat(),
      fc.boolean(),
    );
    await fc.assert(
      fc.property(fc.array(operation, { minLength: 40, maxLength: 120 }), (operations) => {
        const world = createTestWorld(EMPTY, [], { components: [A, B] });
        let model = new Map();
        let saved = { snapshot: world.snapshot(), model: new Map() };
        for (const [kind, number, isA] of operations) {
          const [Type, key] = isA ? [A, 'a'] : [B, 'b'];
          const objects = world.objects.filter(({ isTerrain }) => !isTerrain);
          const object = objects[number % objects.length];
          if (kind === 'spawn') model.set(world.spawn(prefab(Type({ mark: number }))).id, { [key]: number });
          else if (kind === 'step') world.step();
          else if (kind === 'save') saved = { snapshot: world.snapshot(), model: structuredClone(model) };
          else if (kind === 'restore') [, model] = [world.restore(saved.snapshot), structuredClone(saved.model)];
          else if (object && kind === 'add')
            [, model.get(object.id)[key]] = [object.add(Type({ mark: number })), number];
          else if (object && kind === 'remove') [, model.get(object.id)[key]] = [object.remove(Type), undefined];
          else if (object && model.delete(object.id)) object.destroy();
          const actual = world.objects
            .filter(({ isTerrain }) => !isTerrain)
            .map((entity) => [entity.id, { a: entity.maybe(A)?.mark, b: entity.maybe(B)?.mark }]);
          expect(actual).toEqual([...model]);
        }
        world.step();
        const order = [];
        world.each(A, ({ object }) => order.push(object.id));
        expect(order).toEqual([...model].filter(([, { a }]) => a !== undefined).map(([id]) => id));
      }),
    );
  });

  test('snapshot size depends on the living objects, not on the peak object count', () => {
    const world = createTestWorld(EMPTY, []);
    const initialLength = world.snapshot().words.length;
    const bodies = Array.from({ length: 5000 }, (_, index) => world.spawn(prefab(Body({ radius: 1 })), 9 * index, 0));
    world.step();
    for (const object of bodies) object.destroy();
    world.step();
    expect(world.snapshot().words.length).toBe(initialLength);
  });
});

describe('fields', () => {
  const All = component('All', {
    fields: {
      speed: float(1.5, { min: 0 }),
      count: int(2),
      on: bool(),
      mood: choice(['calm', 'angry']),
      keys: list(choice(['red', 'blue']), 2),
      wait: timer(),
      mode: states(['idle', 'chase']),
    },
  });
  const createScene = (values) => {
    const world = createTestWorld(EMPTY, [[prefab('thing', All(values)), 0, 0]]);
    return { world, self: world.find('thing').get(All) };
  };

  test('reject a name that is not among their choices', () => {
    const { self } = createScene();

    expect(() => (self.mood = 'sad')).toThrow('thing.All.mood must be one of calm, angry, got "sad"');
  });

  test.each([
    ['speed', NaN, 'must be a finite number, got NaN'],
    ['speed', Infinity, 'must be a finite number, got Infinity'],
    ['speed', -1, 'must be at least 0, got -1'],
    ['count', 0.5, 'must be a 32-bit integer, got 0.5'],
    ['count', 2 ** 31, 'must be a 32-bit integer'],
  ])('reject %s = %s, naming tick, object and field', (field, value, message) => {
    const { world, self } = createScene();
    stepTicks(world, 3);
    expect(() => (self[field] = value)).toThrow(`At tick 3, thing.All.${field} ${message}`);
  });

  test('a position must be finite too', () => {
    expect(() => (createScene().self.object.x = NaN)).toThrow('At tick 0, thing.x must be a number');
  });

  test('a list is bounded, and removed items do not affect the hash', () => {
    const { world, self } = createScene({ keys: ['blue', 'blue'] });
    expect(() => self.keys.push('red')).toThrow('thing.All.keys is full at 2 items');
    self.keys.removeAt(0);
    expect([[...self.keys], self.keys.includes('red'), world.probe('thing.keys')]).toEqual([['blue'], false, ['blue']]);
    expect(world.probe('thing.keys.length')).toBe(1);
    expect(world.hash()).toBe(createScene({ keys: ['blue'] }).world.hash());
  });

  test('a timer counts down to 0, and a state machine counts from its last change', () => {
    const { world, self } = createScene({ wait: toTicks(0.05) });
    stepTicks(world, 5);
    self.mode = 'idle';
    expect([self.wait, self.modeTicks]).toEqual([1, 5]);
    self.mode = 'chase';
    stepTicks(world, 3);
    expect([self.wait, self.modeTicks]).toEqual([0, 3]);
  });
});

test.each([
  [() => prefab('crate', Body({ width: -4, height: 4 })), 'crate.Body.width must be at least 0, got -4'],
  [() => prefab('crate', Body({ width: 4 })), 'crate.Body needs a width and a height above 0, or a radius'],
  [() => prefab('hero', Platformer()), 'hero has Platformer, which requires Body'],
  [
    () => prefab('hero', Body({ radius: 4 }), Platformer({ gravity: NaN })),
    'hero.Platformer.gravity must be a finite number, got NaN',
  ],
  [() => prefab('hero', Body({ raduis: 4 })), 'hero.Body has no field "raduis". Did you mean "radius"?'],
  [() => prefab('hero', Body), 'Call it: Body()'],
  [() => prefab(Trigger({ radius: 1 }), Trigger({ radius: 2 })), 'has Trigger twice. For a second shape'],
  [() => component('Odd', { fields: { size: 4 } }), 'Odd.size must be declared with a field type'],
  [() => component('Odd', { fields: { size: tunable(NaN) } }), 'Odd.size must be a finite number'],
  [() => component('Odd', { fields: { art: asset() } }), 'only a cosmetic component can hold'],
  [
    () => createTestWorld(EMPTY, [], { components: [component('Twin'), component('Twin')] }),
    'Two different components or singletons are named Twin',
  ],
  [
    () => createTestWorld(EMPTY, [], { outcomes: ['score.won'] }),
    'In outcomes: The game has no object or singleton named "score"',
  ],
])('an invalid definition throws immediately: %#', (define, message) => {
  expect(define).toThrow(message);
});

describe('the hash', () => {
  const computeHash = (fields, values = {}, ...parts) =>
    createTestWorld(EMPTY, [[prefab('thing', component('C', { fields })(values), ...parts), 1, 2]]).hash();

  test('is keyed by name, so the order of fields and a new unused field change nothing', () => {
    const baseline = computeHash({ a: int(1), b: float(2) });
    expect(computeHash({ unused: list(ref(), 3), b: float(2), flag: bool(), a: float(1), speed: tunable(9) })).toBe(
      baseline,
    );
    expect(computeHash({ a: int(2), b: float(1) })).not.toBe(baseline);
    expect(computeHash({ a: int(1), c: float(2) })).not.toBe(baseline);
    expect(computeHash({ a: int(1), b: float(2), zero: float(-0) }, {}, Sprite())).toBe(baseline);
  });

  test('changes with any one bit of any number', async () => {
    const bits = new DataView(new ArrayBuffer(8));
    await fc.assert(
      fc.property(fc.double({ min: 1e-9, max: 1e9, noNaN: true }), fc.bigInt(0n, 61n), (value, bit) => {
        bits.setFloat64(0, value);
        bits.setBigUint64(0, bits.getBigUint64(0) ^ (1n << bit));
        const [before, after] = [value, bits.getFloat64(0)].map((a) => computeHash({ a: float() }, { a }));
        expect([before.slice(0, 8) === after.slice(0, 8), before.slice(8) === after.slice(8)]).toEqual([false, false]);
      }),
    );
  });

  test('does not depend on which slots objects are in', () => {
    const runScenario = (isEarly) => {
      const world = createTestWorld(EMPTY, [[prefab('first'), 0, 0]]);
      if (isEarly) world.find('first').destroy();
      world.step();
      const second = world.spawn(prefab(Trigger({ radius: 3 })), 5, 5);
      world.find('first')?.destroy();
      world.step();
      return { slot: second.rowOffset, hash: world.hash() };
    };
    expect(runScenario(true).slot).not.toBe(runScenario(false).slot);
    expect(runScenario(true).hash).toBe(runScenario(false).hash);
  });
});

describe('tunables', () => {
  const Engine = component('Engine', { fields: { power: tunable(5, { min: 0 }) } });
  const Rules = singleton('rules', { wind: tunable(1) });
  const [car, van] = [prefab('car', Engine({ power: 7 })), prefab('van', Engine())];
  const createScene = (...prefabs) =>
    createTestWorld(
      EMPTY,
      prefabs.map((entry) => [entry, 0, 0]),
      { singletons: [Rules] },
    );

  test('are set by qualified or unqualified name, apply to later spawns, and are undone by a restore', () => {
    const world = createScene(car);
    const before = world.snapshot();
    const hash = world.hash();
    world.tune('power', 9);
    world.tune('rules.wind', 2);
    expect([world.probe('car.power'), world.spawn(car).get(Engine).power, world.get(Rules).wind]).toEqual([9, 9, 2]);
    world.restore(before);
    expect([world.hash(), world.spawn(car).get(Engine).power]).toEqual([hash, 7]);
  });

  test('list the candidates when an unqualified field is ambiguous, and check the value', () => {
    const world = createScene(car, van);
    expect(() => world.tune('power', 1)).toThrow('"power" could be car.power or van.power');
    expect(() => world.tune('van.power', -1)).toThrow('van.power must be at least 0');
    world.tune('van.power', 1);
    expect([world.probe('car.power'), world.probe('van.power')]).toEqual([7, 1]);
    world.tune('Engine.power', 2);
    expect([world.probe('car.power'), world.probe('van.power')]).toEqual([2, 2]);
  });
});

test('a change of level keeps only persistent objects, singletons and held input', () => {
  const calls = [];
  const Score = singleton('score', { coins: int() });
  const Door = createLoggingComponent('Door', calls, {
    update: (_, world) => world.input.held('go') && world.goTo('second'),
  });
  const Keep = component('Keep', {
    fields: { health: int(3) },
    start: ({ object }) => void (object.persistent = true),
  });
  const legend = { P: prefab('player', Keep()), D: prefab('door', Door()) };
  const game = defineGame({
    id: 'rooms',
    actions: { go: { kind: 'button', bindings: [] } },
    singletons: [Score],
    levels: { first: textLevel(['PD'], legend), second: textLevel(['..P'], legend) },
  });
  const world = createWorld(game);
  world.get(Score).coins = 4;
  world.find('player').get(Keep).health = 1;
  world.step({ go: true });
  expect(world.objects.map(({ name }) => name)).toEqual(['player', 'terrain']);
  expect(['world.level', 'player.x', 'player.health', 'score.coins'].map((probe) => world.probe(probe))).toEqual([
    'second',
    100,
    1,
    4,
  ]);
  expect(calls.at(-1)).toBe('destroy Door door');
  world.step({ go: true });
  expect([world.input.held('go'), world.input.pressed('go')]).toEqual([true, false]);
});
