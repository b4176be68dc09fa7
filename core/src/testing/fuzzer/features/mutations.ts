import {
  Body,
  dropThrough,
  type GameObject,
  moveAndCollide,
  type Random,
  Segment,
  type SelfOf,
  Trigger,
} from '../../../index.ts';
import { defineBehaviour, type Feature, type Scene } from '../scene.ts';
import { ExtraCollider, ExtraTrigger } from './bodies.ts';

type Shape = SelfOf<typeof Trigger>;

function listShapes(object: GameObject): Shape[] {
  const shapes = [object.maybe(Body), object.maybe(Trigger), object.maybe(ExtraCollider), object.maybe(ExtraTrigger)];
  return shapes.filter((shape) => shape !== undefined);
}

/** Declares a behaviour that changes one of an object's shapes, segments included. */
function defineFilterMutation(
  name: string,
  mutate: (shape: Pick<Shape, 'enabled' | 'layer' | 'mask'>, random: Random) => unknown,
): Feature {
  return defineBehaviour(name, 0.3, (object, random) => {
    const shapes = [...listShapes(object), ...(object.has(Segment) ? [object.get(Segment)] : [])];
    if (shapes.length > 0) mutate(random.pick(shapes), random);
  });
}

function defineBodyMutation(
  name: string,
  probability: number,
  mutate: (body: SelfOf<typeof Body>, random: Random, scene: Scene) => unknown,
): Feature {
  return defineBehaviour(name, probability, (object, random, _world, scene) => {
    if (object.has(Body)) mutate(object.get(Body), random, scene);
  });
}

export const MUTATION_FEATURES: readonly Feature[] = [
  defineFilterMutation('setMask', (shape, random) => (shape.mask = random.pick([-1, -1, 1, 2, 3]))),
  defineFilterMutation('setLayer', (shape, random) => (shape.layer = random.pick([1, 1, 2, 3, 4]))),
  defineFilterMutation('setEnabled', (shape, random) => (shape.enabled = random.chance(0.6))),

  defineBodyMutation('setVelocity', 0.5, (body, random, scene) => {
    body.vx = scene.pickSpeed(random);
    body.vy = scene.pickSpeed(random);
  }),
  defineBodyMutation('launch', 0.3, (body, random, scene) => {
    if (body.type !== 'dynamic') return;
    body.vx = scene.pickHighSpeed(random);
    body.vy = scene.pickHighSpeed(random);
  }),
  defineBodyMutation('setGravity', 0.15, (body, random) => (body.gravity = random.pick([0, 900, 4000]))),
  defineBodyMutation('setBounce', 0.15, (body, random) => (body.bounce = random.pick([0, 0.8, 1]))),
  defineBodyMutation('setOneWay', 0.1, (body) => (body.oneWay = !body.oneWay)),
  defineBodyMutation('setType', 0.15, (body, random) => {
    if (!body.object.has(Segment)) body.type = random.pick(['dynamic', 'dynamic', 'kinematic', 'static'] as const);
  }),
  defineBodyMutation('moveAndCollide', 0.35, ({ object }, random, { unit }) => {
    const pickDistance = (): number => unit * random.pick([0, random.range(-0.3, 0.3), random.range(-12, 12)]);
    moveAndCollide(object, pickDistance(), pickDistance());
  }),
  defineBehaviour('dropThrough', 0.15, (object) => [object.has(Body) && dropThrough(object)]),

  defineBehaviour('resize', 0.25, (object, random, _world, scene) => {
    const shapes = listShapes(object);
    if (shapes.length === 0) return;
    const shape = random.pick(shapes);
    if (random.chance(0.2)) shape[random.pick(['offsetX', 'offsetY'] as const)] = random.range(-9, 9);
    else Object.assign(shape, { width: 0, height: 0, radius: 0 }, scene.pickShape(random));
  }),
  defineBehaviour('moveSegmentEnd', 0.15, (object, random, _world, { unit }) => {
    if (object.has(Segment)) object.get(Segment).y2 = unit * random.range(0.1, 4);
  }),
  defineBehaviour('setPosition', 0.25, (object, random, _world, { unit }) => {
    object[random.pick(['x', 'y'] as const)] += unit * random.range(-1, 1) * random.pick([0.1, 3]);
    object.angle = random.range(-3, 3);
  }),
  defineBehaviour('teleport', 0.25, (object, random, _world, scene) => {
    const { x, y } = scene.pickPosition(random);
    object.teleport(x, y);
  }),
  defineBehaviour('addShape', 0.2, (object, random, _world, scene) => {
    const type = random.pick([ExtraCollider, ExtraTrigger, Trigger]);
    if (object.has(type)) object.remove(type);
    else object.add(type(scene.pickShape(random)));
  }),
];
