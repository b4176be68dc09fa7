import {
  Body,
  component,
  type GameObject,
  grid,
  int,
  list,
  MovingPlatform,
  Persistent,
  Platformer,
  prefab,
  type Random,
  ref,
  Respawn,
  Rope,
  states,
  text,
  tile,
  timer,
  TopDown,
  Traveller,
  Trigger,
  type World,
} from '../../../index.ts';
import { Checksums, OBSERVERS } from '../observers.ts';
import { defineBehaviour, type Feature, hasPart, type Scene } from '../scene.ts';
import { ExtraCollider } from './bodies.ts';

const MAX_BODY_COUNT = 80;

/** Thrown on purpose during a misprediction, to leave a tick half done before the restore. */
export class InjectedError extends Error {}

/** Has the field types that the built-in components lack. */
const Memory = component('Memory', {
  fields: {
    target: ref(),
    history: list(int(), 4),
    cooldown: timer(),
    mode: states(['idle', 'tracking']),
    visits: grid(int(0, { min: 0, max: 9 }), 5, 3),
    note: text(7),
  },
  update(self) {
    self.mode = self.target ? 'tracking' : 'idle';
    if (self.cooldown > 0) return;
    if (self.history.length === 4) self.history.removeAt(0);
    self.history.push(self.target?.id ?? 0);
    self.cooldown = 5;
    const column = self.object.world.tick % 5;
    self.visits.set(column, self.note.length % 3, (self.visits.get(column, 0)! + 1) % 10);
    self.note = (self.note + self.object.id).slice(-1 - column);
  },
});

export function spawnObject(scene: Scene, world: World, random: Random, x: number, y: number): GameObject | undefined {
  const spawnable = random.pick(scene.spawnablePrefabs);
  return spawnable && world.count(Body) + world.count(Trigger) < MAX_BODY_COUNT
    ? world.spawn(spawnable, x, y)
    : undefined;
}

export const LIFECYCLE_FEATURES: readonly Feature[] = [
  {
    name: 'spawnables',
    probability: 1,
    apply(scene, random) {
      scene.addObject('spawnable', undefined, scene.pickDynamicBody(random));
      scene.addObject('spawnable', undefined, scene.pickDynamicBody(random, { bounce: 0.8 }));
      scene.addObject('spawnable', undefined, Body({ ...scene.pickShape(random), type: 'kinematic', vx: 90 }));
      scene.addObject('spawnable', undefined, Trigger(scene.pickShape(random)), ExtraCollider(scene.pickShape(random)));
    },
  },
  defineBehaviour('spawn', 0.4, (object, random, world, scene) => {
    const x = object.x + scene.unit * random.int(-2, 2);
    return [spawnObject(scene, world, random, x, object.y - scene.unit)?.id];
  }),
  defineBehaviour('destroy', 0.3, (object, random) => {
    if (random.chance(0.3)) object.destroy();
  }),
  defineBehaviour('toggleBody', 0.12, (object, random, _world, scene) => {
    if (!object.has(Body)) object.add(scene.pickDynamicBody(random));
    else if (![Platformer, TopDown, MovingPlatform, Respawn, Rope].some((type) => object.has(type)))
      object.remove(Body);
  }),
  {
    name: 'toggleObserver',
    probability: 0.2,
    apply(scene) {
      scene.components.push(...OBSERVERS);
      scene.addBehaviour('toggleObserver', (object, random) => {
        const type = random.pick(OBSERVERS);
        if (object.has(type)) object.remove(type);
        else object.add(type());
      });
    },
  },
  {
    name: 'references',
    probability: 0.25,
    apply(scene) {
      scene.components.push(Memory);
      scene.addBehaviour('setReference', (object, random, world) => {
        if (world.count(Body) > 0) object.add(Memory({ target: random.pick(world.all(Body)).object }));
      });
    },
  },
  {
    name: 'persistence',
    probability: 0.4,
    apply(scene, sceneRandom) {
      const fraction = sceneRandom.pick([0.3, 1]);
      scene.decorators.set('Persistent', (random, parts) =>
        random.chance(fraction) && !hasPart(parts, Persistent) ? [Persistent()] : [],
      );
      scene.addBehaviour('setPersistent', (object, random) => {
        if (!object.has(Traveller)) object.persistent = random.chance(0.5);
      });
    },
  },
  defineBehaviour('goTo', 0.3, (object, random, world, scene) => {
    const checksums = world.get(Checksums);
    // The start and destroy hooks of a level change would otherwise request another without end.
    if (checksums.levelChangeTick === world.tick || !random.chance(0.3) || world.tick === 0) return;
    checksums.levelChangeTick = world.tick;
    // A death that restarts the level frees a slot for the new level's objects.
    if (random.chance(0.4)) object.destroy();
    const hasArrival = object.alive && object.persistent && random.chance(0.5);
    const level = random.pick([world.level, world.level, ...scene.levelNames]);
    world.goTo(level, hasArrival ? { ...scene.pickPosition(random), traveller: object } : undefined);
  }),
  {
    name: 'party',
    probability: 0.15,
    // Persistent bodies with no placement in any level, so a level change does not move them.
    // Destroying one restarts the first level while the others persist.
    apply(scene) {
      scene.addTile('partyFloor', tile({ prefab: prefab('partyFloor') }), 0, true);
      const member = prefab(Body({ width: 4, height: 4, gravity: 900 }), Persistent());
      const y = scene.top + scene.height - scene.tileSize - 2;
      scene.components.push(Persistent);
      scene.commands.spawnMembers = (world: World, count: number) => {
        for (let index = 0; index < count; index++) world.spawn(member, scene.pickPosition(world.random).x, y);
      };
      scene.directiveGenerators.set('spawnMembers', (random) => `do spawnMembers ${random.int(1, 3)}`);
      scene.commands.kill = (world: World, index: number) => {
        world.all(Persistent).at(index)?.object.destroy();
        world.goTo('first');
      };
      scene.directiveGenerators.set('kill', (random) => `do kill ${random.int(0, 2)}`);
    },
  },
  {
    name: 'chunks',
    probability: 0.15,
    apply(scene, random) {
      scene.levelNames.push('chunks');
      if (random.chance(0.8)) scene.startLevel = 'chunks';
    },
  },
  {
    name: 'generatedLevels',
    probability: 0.15,
    apply(scene, random) {
      scene.levelNames.push('generated(1)', 'generated(2)');
      if (random.chance(0.6)) scene.startLevel = 'generated(1)';
    },
  },
  defineBehaviour('throw', 0.1, (_object, _random, world) => {
    if (world.input.held('fail')) throw new InjectedError();
  }),
];
