import {
  Body,
  broadcast,
  cancel,
  Children,
  component,
  cosmeticPrefab,
  Facing,
  float,
  type GameObject,
  getChildren,
  int,
  message,
  on,
  play,
  prefab,
  ref,
  send,
  sequence,
  setParent,
  Sprite,
  Trigger,
} from '../../../index.ts';
import { foldValues } from '../checksum.ts';
import { Checksums, OBSERVERS } from '../observers.ts';
import { defineBehaviour, type Feature } from '../scene.ts';

const Relay = message('Relay', { source: ref(), hopCount: int() });

const Receiver = component('Receiver', {
  fields: { checksum: int() },
  messages: [
    on(Relay, (self, { source, hopCount }, world) => {
      const checksums = world.get(Checksums);
      self.checksum = foldValues(self.checksum, source?.id, hopCount, checksums.behaviour);
      checksums.behaviour = foldValues(checksums.behaviour, self.object.id);
      if (source && hopCount > 0) send(source, Relay, { source: self.object, hopCount: hopCount - 1 });
    }),
  ],
});

const Patrol = sequence('Patrol', { fields: { phase: float() } }, (steps) => [
  steps.repeat(
    Infinity,
    steps.race(
      steps.moveBy((_self, { random }) => random.range(-30, 30), 5, 0.1, { ease: 'inOutQuad' }),
      steps.wait((_self, { random }) => random.range(0.02, 0.2)),
    ),
    steps.when(
      ({ phase }) => phase > 0.5,
      steps.tween('phase', 0, 0.05),
      steps.parallel(
        steps.tween('phase', 1, 0.03),
        steps.waitUntil((_self, { tick }) => tick % 7 === 0),
      ),
    ),
    steps.call(({ object }) => void send(object, Relay, { source: object })),
  ),
]);

const Glow = sequence('Glow', { cosmetic: true, fields: { glow: float() } }, ({ tween, repeat }) => [
  repeat(2, tween('glow', 1, 0.05, { from: 0 })),
]);

const isAncestor = (ancestor: GameObject, object: GameObject): boolean =>
  ancestor === object || getChildren(ancestor).some((child) => isAncestor(child, object));

export const SCRIPTING_FEATURES: readonly Feature[] = [
  {
    name: 'children',
    probability: 0.25,
    apply(scene) {
      scene.decorators.set('Children', (random) => {
        const shape = scene.pickShape(random);
        const shadow = cosmeticPrefab(Sprite());
        const sensor = prefab(Trigger({ ...shape, offsetX: 3 }), random.pick(OBSERVERS)(), Children([shadow, 1, 1]));
        const solid = prefab(Body({ ...shape, type: 'kinematic', layer: 4 }), Children([sensor, 0, -scene.unit]));
        const child = random.pick([sensor, sensor, solid, shadow]);
        return random.chance(0.3) ? [Children([child, scene.unit * random.range(-3, 3), -2 * scene.unit])] : [];
      });
    },
  },
  defineBehaviour('setParent', 0.12, (object, random, world) => {
    const parent = world.count(Body) > 0 && random.chance(0.6) ? random.pick(world.all(Body)).object : undefined;
    if (!parent || !isAncestor(object, parent)) setParent(object, parent);
  }),
  defineBehaviour('turn', 0.15, (object, random) => void object.add(Facing({ left: random.chance(0.5) }))),
  {
    name: 'messages',
    probability: 0.2,
    apply(scene) {
      scene.decorators.set('Receiver', (random) => (random.chance(0.6) ? [Receiver()] : []));
      scene.addBehaviour('send', (object, random, world) => {
        const values = { source: object, hopCount: random.int(0, 2) };
        if (random.chance(0.3) || world.count(Body) === 0) return broadcast(world, Relay, values);
        return [send(random.pick(world.all(Body)).object, Relay, values)];
      });
    },
  },
  {
    name: 'sequences',
    probability: 0.2,
    apply(scene) {
      scene.decorators.set('Patrol', (random) => (random.chance(0.3) ? [Patrol()] : []));
      scene.addBehaviour('playSequence', (object, random) =>
        random.pick([play, play, cancel])(object, random.pick([Patrol, Glow])),
      );
    },
  },
];
