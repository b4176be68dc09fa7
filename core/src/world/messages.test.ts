import { describe, expect, test } from 'vitest';
import { broadcast, component, float, int, message, on, prefab, ref, send, singleton, Sprite } from '../index.ts';
import { createTestWorld, EMPTY } from '../testing/test-world.ts';

const Hurt = message('Hurt', { amount: int(1), source: ref() });
const Died = message('Died', { victim: ref() });

const Health = component('Health', {
  fields: { points: int(3), attacker: ref() },
  messages: [
    on(Hurt, (self, { amount, source }, world) => {
      self.points -= amount;
      self.attacker = source;
      if (self.points <= 0) broadcast(world, Died, { victim: self.object });
    }),
  ],
});
const slime = prefab('slime', Health());
const rock = prefab('rock');

/** Runs `action` in an update hook of a world that has these objects. */
function runInTick(prefabs, action, options = {}) {
  const script = singleton('script', {}, { update: (_self, world) => void (world.tick === 1 && action(world)) });
  const world = createTestWorld(
    EMPTY,
    prefabs.map((entry) => [entry, 0, 0]),
    { ...options, singletons: [script, ...(options.singletons ?? [])] },
  );
  world.step();
  world.step();
  return world;
}

describe('send', () => {
  test('delivers before it returns, with defaults, and says whether the object handles the message', () => {
    const results = [];
    const world = runInTick([slime, rock], (self) => {
      const [target, source] = [self.find('slime'), self.find('rock')];
      results.push(send(target, Hurt), target.get(Health).points, send(source, Hurt));
      send(target, Hurt, { amount: 2, source });
    });
    expect(results).toEqual([true, 2, false]);
    expect(world.probe('slime.Health.points')).toBe(0);
    expect(world.find('slime').get(Health).attacker).toBe(world.find('rock'));
  });

  test('reaches an object that was spawned in the same tick, and not a destroyed one', () => {
    const results = [];
    runInTick([slime], (world) => {
      const [old, fresh] = [world.find('slime'), world.spawn(slime)];
      old.destroy();
      results.push(send(fresh, Hurt), fresh.get(Health).points, send(old, Hurt), old.get(Health).points);
    });
    expect(results).toEqual([true, 2, false, 3]);
  });

  test.each([
    [{ amuont: 1 }, /Hurt has no field "amuont"\. Did you mean "amount"/],
    [{ amount: 1.5 }, /Hurt\.amount .*1\.5/],
    [{ amount: '2' }, /Hurt\.amount/],
    [{ source: 7 }, /Hurt\.source/],
  ])('rejects %j', (values, error) => {
    expect(() => runInTick([slime], (world) => send(world.find('slime'), Hurt, values))).toThrow(error);
  });

  test('is refused in a cosmetic hook', () => {
    const Sender = component('Sender', { cosmetic: true, update: (self) => void send(self.object, Hurt) });
    const run = () => runInTick([prefab(Health(), Sender())], () => {}, { world: { cosmetics: true } });
    expect(run).toThrow(/send a message/);
  });
});

describe('delivery order', () => {
  test('is by component order and then by object, and a reply waits for the message in progress', () => {
    const calls = [];
    const Ping = message('Ping');
    const Pong = message('Pong');
    const createListener = (name, order) =>
      component(name, {
        order,
        messages: [
          on(Ping, ({ object }) => {
            calls.push(`${name} ping ${object.name}`);
            if (name === 'Early') send(object, Pong);
          }),
          on(Pong, ({ object }) => void calls.push(`${name} pong ${object.name}`)),
        ],
      });
    const parts = [createListener('Late', 1)(), createListener('Early', -1)()];
    runInTick([prefab('a', ...parts), prefab('b', ...parts)], (world) => broadcast(world, Ping));
    expect(calls.join(', ')).toBe(
      'Early ping a, Early ping b, Late ping a, Late ping b, Early pong a, Late pong a, Early pong b, Late pong b',
    );
  });

  test('includes singletons', () => {
    const score = singleton('score', { kills: int() }, { messages: [on(Died, (self) => void self.kills++)] });
    const world = runInTick([slime, slime], (self) => broadcast(self, Hurt, { amount: 3 }), { singletons: [score] });
    expect(world.probe('score.kills')).toBe(2);
  });

  test('skips an object that a handler spawns during the broadcast, whichever row it takes', () => {
    const Split = message('Split');
    const Splitter = component('Splitter', {
      messages: [on(Split, (_self, _data, world) => void world.spawn(cell))],
    });
    const cell = prefab('cell', Splitter());
    const world = createTestWorld(EMPTY, Array(4).fill([cell, 0, 0]), {
      commands: { split: (self) => broadcast(self, Split) },
    });
    world.step();
    world.objects.filter(({ name }) => name === 'cell')[2].destroy();
    world.step();
    broadcast(world, Split);
    expect(world.count(Splitter)).toBe(6);
  });
});

test('a cosmetic handler runs only with cosmetics, and changes neither the hash nor the result', () => {
  const Flinch = component('Flinch', {
    cosmetic: true,
    fields: { strength: float() },
    messages: [on(Hurt, (self, { amount }) => void (self.strength = amount))],
  });
  const results = [];
  const [headless, drawn] = [false, true].map((cosmetics) =>
    runInTick([prefab('bush', Sprite(), Flinch())], (world) => results.push(send(world.find('bush'), Hurt)), {
      world: { cosmetics },
    }),
  );
  expect(results).toEqual([false, false]);
  expect([headless, drawn].map((world) => world.find('bush').get(Flinch).strength)).toEqual([0, 1]);
  expect(drawn.hash()).toBe(headless.hash());
});

test('an endless exchange is an error that names the messages and their targets', () => {
  const Thorns = component('Thorns', {
    messages: [on(Hurt, ({ object }, { source }) => void send(source, Hurt, { source: object }))],
  });
  const run = () =>
    runInTick([prefab('cactus', Thorns()), prefab('urchin', Thorns())], (world) =>
      send(world.find('cactus'), Hurt, { source: world.find('urchin') }),
    );
  expect(run).toThrow(/without end.*Hurt to cactus, Hurt to urchin, Hurt to cactus/);
});
