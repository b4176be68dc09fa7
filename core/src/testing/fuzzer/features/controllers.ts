import {
  Body,
  component,
  float,
  forceJump,
  knockBack,
  moveAndCollide,
  type Part,
  Persistent,
  Platformer,
  type Random,
  Respawn,
  respawn,
  SquashAndStretch,
  TopDown,
  Traveller,
} from '../../../index.ts';
import { defineBehaviour, defineObjects, type Feature, hasPart, type Scene } from '../scene.ts';

/** A controller of the kind that an author writes: it moves its body itself, on every tick that has input. */
const CustomController = component('CustomController', {
  fields: { distance: float() },
  update({ object, distance }, { input }) {
    if (!object.has(Body) || !(input.held('x') || input.held('y'))) return;
    moveAndCollide(object, distance * input.axis('x'), distance * input.axis('y'));
  },
});

function pickController(random: Random, isPlatformer: boolean, player: number): Part {
  const dashSpeed = random.pick([0, 500, 2000]);
  if (!isPlatformer) return TopDown({ player, dashSpeed, maxSpeed: random.pick([120, 600]) });
  return Platformer({
    player,
    dashSpeed,
    gravity: random.pick([900, 1800]),
    maxRun: random.pick([120, 260, 700]),
    jumpSpeed: random.pick([300, 640]),
    airJumps: random.int(0, 2),
    ...(random.chance(0.5) && { wallSlideSpeed: 60, wallJumpSpeed: 300 }),
    ...(random.chance(0.3) && { apexGravityMult: 0.5, jumpCut: 0.5 }),
  });
}

function addCharacter(scene: Scene, random: Random, name: string, player: number, ...parts: Part[]): void {
  const controller = pickController(random, random.chance(scene.gravity > 0 ? 0.9 : 0.2), player);
  if (random.chance(0.5)) parts.push(Respawn());
  scene.addObject(name, scene.pickPosition(random), Body(scene.pickShape(random)), controller, ...parts);
}

export const CONTROLLER_FEATURES: readonly Feature[] = [
  {
    name: 'player',
    probability: 0.85,
    apply(scene, random) {
      const parts = random.pick([[], [], [Persistent()], [Persistent(), Traveller()]]);
      scene.hasNeighbours = parts.length === 2;
      addCharacter(scene, random, 'player', 1, ...parts);
    },
  },
  defineObjects('character', 0.4, 4, (scene, random) => addCharacter(scene, random, 'character', random.int(0, 2))),
  {
    name: 'customController',
    probability: 0.25,
    apply(scene) {
      scene.decorators.set('CustomController', (random, parts) => {
        const distance = scene.unit * random.pick([0.1, 0.5, 6]);
        return hasPart(parts, Body) && random.chance(0.3) ? [CustomController({ distance })] : [];
      });
    },
  },

  defineBehaviour('steer', 0.3, (object, random) => {
    const controller = object.maybe(Platformer) ?? object.maybe(TopDown);
    if (!controller) return;
    controller.moveX = random.int(-1, 1);
    controller.moveY = random.int(-1, 1);
    controller.dash = random.chance(0.3);
    if (object.has(Platformer)) object.get(Platformer).jump = random.chance(0.5);
  }),
  defineBehaviour('knockBack', 0.2, (object, random, _world, scene) => {
    if (object.has(Platformer) || object.has(TopDown))
      knockBack(object, scene.pickSpeed(random), scene.pickSpeed(random), random.pick([0, 0.1]));
  }),
  defineBehaviour('forceJump', 0.15, (object, random) => {
    if (object.has(Platformer)) forceJump(object, random.range(100, 800));
  }),
  defineBehaviour('respawn', 0.15, (object) => {
    if (object.has(Respawn)) respawn(object);
  }),
  {
    name: 'addController',
    probability: 0.15,
    apply(scene) {
      scene.components.push(Platformer, TopDown);
      scene.addBehaviour('addController', (object, random) => {
        if (!object.has(Body)) return;
        object.remove(SquashAndStretch);
        object.remove(Platformer);
        object.remove(TopDown);
        if (random.chance(0.7)) object.add(pickController(random, random.chance(0.5), random.int(1, 2)));
      });
    },
  },
];
