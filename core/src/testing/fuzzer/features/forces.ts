import { Body, ForceArea, Platformer, prefab, Rope, setHeight, Surface, tile, Trigger } from '../../../index.ts';
import { defineBehaviour, type Feature, hasPart } from '../scene.ts';

export const FORCE_FEATURES: readonly Feature[] = [
  defineBehaviour('setMass', 0.3, (object, random) => {
    if (object.has(Body)) object.get(Body).mass = random.pick([0.1, 1, 3, 50]);
  }),
  defineBehaviour('invertGravity', 0.2, (object, random) => {
    const owner = object.maybe(Platformer) ?? object.maybe(Body);
    if (owner) owner.gravityDirection = random.pick([-1, -1, 1]);
  }),
  defineBehaviour('setHeight', 0.15, (object, random, _world, scene) =>
    object.maybe(Body)?.height ? [setHeight(object, scene.pickLength(random))] : [],
  ),
  defineBehaviour('rope', 0.15, (object, random, world, scene) => {
    if (!object.has(Body) || object.has(Rope)) return object.remove(Rope);
    const anchor = world.count(Body) > 0 && random.chance(0.5) ? random.pick(world.all(Body)).object : undefined;
    const { x, y } = anchor ? { x: 0, y: 0 } : scene.pickPosition(random);
    object.add(Rope({ anchor, anchorX: x, anchorY: y, length: scene.unit * random.pick([0, 0, 3]) }));
  }),
  {
    name: 'surfaces',
    probability: 0.2,
    apply(scene, sceneRandom) {
      const surface = Surface({ friction: sceneRandom.pick([0.1, 2]), speed: scene.pickSpeed(sceneRandom) });
      scene.addTile('surface', tile({ prefab: prefab(surface) }), 0.05, sceneRandom.chance(0.7));
      scene.decorators.set('Surface', (random, parts) => (hasPart(parts, Body) && random.chance(0.3) ? [surface] : []));
    },
  },
  {
    name: 'forceAreas',
    probability: 0.2,
    apply(scene, sceneRandom) {
      const area = ForceArea({ ay: -1200, drag: 2, flowX: scene.pickSpeed(sceneRandom) });
      scene.addTile('water', tile({ collision: 'trigger', prefab: prefab(area) }), 0.1);
      scene.decorators.set('ForceArea', (random, parts) =>
        hasPart(parts, Trigger) && random.chance(0.5) ? [area] : [],
      );
    },
  },
];
