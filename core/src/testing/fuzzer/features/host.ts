import { Body, component, Platformer, tunable, type World } from '../../../index.ts';
import { defineBehaviour, type Feature } from '../scene.ts';
import { spawnObject } from './lifecycle.ts';

const Wind = component('Wind', {
  fields: { strength: tunable(2) },
  update({ object, strength }) {
    const body = object.maybe(Body);
    if (body?.type === 'dynamic') body.vx += strength;
  },
});

/** Time control, the world's random stream, and the log lines that are not input. */
export const HOST_FEATURES: readonly Feature[] = [
  defineBehaviour('hitStop', 0.12, (_object, random, world) => world.time.hitStop(random.pick([0, 0.01, 0.04]))),
  defineBehaviour('slowMotion', 0.12, (_object, random, world) => {
    world.time.scale = random.pick([1, 1, 0.7, 0.25]);
  }),
  defineBehaviour('drawRandom', 0.2, (_object, _random, world) => [world.random.next()]),
  {
    name: 'commands',
    probability: 0.25,
    apply(scene) {
      scene.commands.spawn = (world: World, x: number, y: number) => void spawnObject(scene, world, world.random, x, y);
      scene.commands.restart = (world: World) => world.goTo(world.level);
      scene.commands.destroy = (world: World, index: number) => world.all(Body).at(index)?.object.destroy();
      scene.directiveGenerators.set('commands', (random) => {
        const { x, y } = scene.pickPosition(random);
        return `do ${random.pick([`spawn ${Math.round(x)} ${Math.round(y)}`, 'restart', `destroy ${random.int(0, 9)}`])}`;
      });
    },
  },
  {
    name: 'tuning',
    probability: 0.2,
    apply(scene) {
      scene.components.push(Wind, Platformer);
      scene.decorators.set('Wind', (random) => (random.chance(0.3) ? [Wind()] : []));
      scene.directiveGenerators.set('tuning', (random) =>
        random.pick([`set Wind.strength ${random.int(-9, 9)}`, `set Platformer.gravity ${random.int(0, 3000)}`]),
      );
    },
  },
  {
    name: 'viewSize',
    probability: 0.1,
    apply: (scene) =>
      scene.directiveGenerators.set('viewSize', (random) => `view ${random.int(200, 1200)}x${random.int(200, 800)}`),
  },
];
