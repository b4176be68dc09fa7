import { describe, expect, test } from 'vitest';
import { Body, component, prefab, tile, Trigger, trigger } from '../../index.ts';
import {
  crate,
  createActorPrefab,
  createHookRecorder,
  createTestWorld,
  createWallPrefab,
  EMPTY,
  findActor,
  stepTicks,
} from '../../testing/test-world.ts';

const createZonePrefab = (values, ...parts) => prefab('zone', Trigger(values), ...parts);
const createFloatingPrefab = (values, ...parts) => createActorPrefab({ gravity: 0, ...values }, ...parts);

describe.each([
  ['actor', Body, { layer: 2 }],
  ['zone', Trigger, { mask: 2 }],
])('when the %s of an overlap', (name, Collider, layers) => {
  test.each([
    ['is destroyed', (object) => object.destroy()],
    ['is disabled', (object) => (object.get(Collider).enabled = false)],
    ['changes layer', (object) => Object.assign(object.get(Collider), layers)],
    ['loses its collider', (object) => object.remove(Collider)],
    ['teleports', (object) => object.teleport(500, 0)],
  ])('%s, the other gets exactly one exit and can identify the object', (_, change) => {
    const recorders = { actor: createHookRecorder('A'), zone: createHookRecorder('B') };
    const world = createTestWorld(EMPTY, [
      [createFloatingPrefab({}, recorders.actor.part), 0, 0],
      [createZonePrefab({ radius: 20, mask: 1 }, recorders.zone.part), 0, 0],
    ]);
    stepTicks(world, 3);
    change(world.find(name));
    stepTicks(world, 3);
    expect(recorders[name === 'actor' ? 'zone' : 'actor'].entries).toEqual([`enter ${name}`, `exit ${name}`]);
  });
});

test('dying in two hazards at once and respawning past another trigger gives one enter and one exit', () => {
  const { entries, part } = createHookRecorder();
  const Hazard = component('Hazard', { onTriggerEnter: (_, other) => other.teleport(-500, 0) });
  const hazard = prefab('hazard', Trigger({ radius: 8 }), Hazard());
  const world = createTestWorld(EMPTY, [
    [createFloatingPrefab({ vx: 120 }, part), 0, 0],
    [hazard, 30, 0],
    [hazard, 30, 1],
    [createZonePrefab({ radius: 20 }), -250, 0],
  ]);
  stepTicks(world, 60);
  expect(entries).toEqual(['enter hazard', 'exit hazard']);
});

test('portals that teleport from their enter hooks alternate enter and exit', () => {
  const { entries, part } = createHookRecorder();
  const Portal = component('Portal', { onTriggerEnter: (self, other) => other.teleport(-self.object.x, 0) });
  const portal = (name) => prefab(name, Trigger({ radius: 8 }), Portal());
  stepTicks(
    createTestWorld(EMPTY, [
      [createFloatingPrefab({}, part), 99, 0],
      [portal('east'), 100, 0],
      [portal('west'), -100, 0],
    ]),
    3,
  );
  expect(entries).toEqual(['enter east', 'exit east', 'enter west', 'exit west', 'enter east']);
});

describe.each([1, -1])('moving in direction %i', (direction) => {
  const legend = { '~': tile({ collision: 'trigger', prefab: prefab('water') }) };

  test('a zone of five tiles gives one enter and one exit', () => {
    const { entries, part } = createHookRecorder();
    stepTicks(
      createTestWorld(['~~~~~'], [[createFloatingPrefab({ vx: 120 * direction }, part), 40 - 60 * direction, 8]], {
        legend,
      }),
      130,
    );
    expect(entries).toEqual(['enter water', 'exit water']);
  });

  test('a 4 px body at 2,400 px/s never skips a 2 px trigger or a trigger tile', () => {
    for (let offset = 0; offset < 20; offset++) {
      const { entries, part } = createHookRecorder();
      const start = [
        createFloatingPrefab({ width: 4, height: 4, vx: 2400 * direction }, part),
        -(50 + offset) * direction,
        1,
      ];
      stepTicks(createTestWorld(EMPTY, [start, [createZonePrefab({ width: 2, height: 50 }), 0, 0]]), 8);
      stepTicks(createTestWorld(['~'], [start], { legend, tileSize: 2 }), 8);
      expect(entries).toEqual(['enter zone', 'exit zone', 'enter water', 'exit water']);
    }
  });

  test('a trigger that code moves quickly is swept too', () => {
    const { entries, part } = createHookRecorder();
    const Fly = component('Fly', { update: ({ object }) => void (object.x += 70 * direction) });
    stepTicks(
      createTestWorld(EMPTY, [
        [createZonePrefab({ radius: 1 }, Fly(), part), -100 * direction, 0],
        [prefab('post', Body({ type: 'static', radius: 1 })), 0, 0],
      ]),
      4,
    );
    expect(entries).toEqual(['enter post', 'exit post']);
  });

  test('hitting a wall is a new contact for a body on the floor, with its normal and cell', () => {
    const actual = [];
    const Listener = component('Listener', {
      onCollisionEnter: (_self, other, _world, { normalX, normalY, column, row }) =>
        void actual.push([other.isTerrain, normalX, normalY, column, row]),
    });
    stepTicks(
      createTestWorld(['#...#', '#####'], [[createActorPrefab({ vx: 120 * direction }, Listener()), 40, 8]]),
      60,
    );
    expect(actual).toEqual([
      [true, 0, -1, 2, 1],
      [true, -direction + 0, 0, 2 + 2 * direction, 0],
    ]);
  });
});

test('the exit comes on the tick that the overlap ends, and touching is not overlapping', () => {
  const ticks = [];
  const createTickRecorder = (prefix) => (_self, _other, world) => void ticks.push(`${prefix}${world.tick}`);
  const Listener = component('Listener', {
    onTriggerEnter: createTickRecorder('+'),
    onTriggerStay: createTickRecorder('='),
    onTriggerExit: createTickRecorder('-'),
  });
  stepTicks(
    createTestWorld(EMPTY, [
      [createFloatingPrefab({ width: 2, vx: 120 }), -4, 0],
      [createZonePrefab({ width: 2, height: 2 }, Listener()), 0, 0],
    ]),
    9,
  );
  expect(ticks).toEqual(['+3', '=4', '=5', '-6']);
});

test('hooks run exits first, and older objects first', () => {
  const { entries, part } = createHookRecorder();
  const createNamedZone = (name, x) => [prefab(name, Trigger({ radius: 5 })), x, 0];
  const world = createTestWorld(EMPTY, [
    createNamedZone('c', 102),
    createNamedZone('b', 98),
    [createFloatingPrefab({}, part), 0, 0],
    createNamedZone('z', 0),
    createNamedZone('a', 100),
  ]);
  world.step();
  findActor(world).object.teleport(100, 0);
  world.step();
  expect(entries).toEqual(['enter z', 'exit z', 'enter c', 'enter b', 'enter a']);
});

test('a hook can distinguish several triggers, and a trigger on a layer is detected by others', () => {
  const [Sword, HurtBox] = [trigger('Sword'), trigger('HurtBox')];
  const actual = [];
  const Listener = component('Listener', {
    onTriggerEnter: (_self, _other, _world, contact) => void actual.push([contact.collider, contact.otherCollider]),
  });
  const knight = prefab(Trigger({ radius: 50 }), Sword({ radius: 5, offsetX: 30, mask: 4 }), Listener());
  stepTicks(
    createTestWorld(EMPTY, [
      [knight, 0, 0],
      [prefab(HurtBox({ radius: 5, layer: 4, mask: 0 })), 36, 0],
    ]),
    2,
  );
  expect(actual).toEqual([
    [Trigger, HurtBox],
    [Sword, HurtBox],
  ]);
});

test('solid contacts with walls and crates begin and end once, on both sides', () => {
  const [own, theirs] = [createHookRecorder('Own'), createHookRecorder('Theirs')];
  const floor = prefab('floor', ...createWallPrefab(200, 16, {}, theirs.part).parts);
  const world = createTestWorld(EMPTY, [
    [createActorPrefab({}, own.part), 0, -40],
    [crate, 0, -8],
    [floor, 0, 8],
  ]);
  stepTicks(world, 60);
  findActor(world).body.vx = 60;
  stepTicks(world, 90);
  world.find('crate').destroy();
  world.step();
  expect(own.entries).toEqual(['collisionEnter crate', 'collisionExit crate', 'collisionEnter floor']);
  expect(theirs.entries).toEqual(['collisionEnter crate', 'collisionEnter actor', 'collisionExit crate']);
});

test('a bounce within one tick is still an enter and an exit', () => {
  const { entries, part } = createHookRecorder();
  stepTicks(createTestWorld(['#'], [[createFloatingPrefab({ vy: 12_000, bounce: 1 }, part), 8, -150]]), 5);
  expect(entries).toEqual(['collisionEnter terrain', 'collisionExit terrain']);
});

test('a tile proxy object cannot be destroyed', () => {
  const DestroyOther = component('DestroyOther', { onCollisionEnter: (_, other) => other.destroy() });
  expect(() => createTestWorld(['#'], [[createActorPrefab({}, DestroyOther()), 8, -8]]).step()).toThrow(
    'terrain represents tiles and cannot be destroyed',
  );
});
