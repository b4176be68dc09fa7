import {
  Body,
  collider,
  component,
  EASE_NAMES,
  float,
  Ladder,
  MovingPlatform,
  type Part,
  type Random,
  Segment,
  TICKS_PER_SECOND,
  Trigger,
  trigger,
} from '../../../index.ts';
import { OBSERVERS } from '../observers.ts';
import { defineObjects, type Feature, hasPart, pickFilter, type Scene } from '../scene.ts';

export const ExtraCollider = collider('ExtraCollider');
export const ExtraTrigger = trigger('ExtraTrigger');

/** Rests so that its free region is cached, then crosses much of a tile in one tick, in alternating directions. */
const Darter = component('Darter', {
  fields: { vx: float(), vy: float() },
  update({ object, vx, vy }, { time }) {
    const direction = [0, 0, 0, 1, 0, 0, 0, -1][time.steps % 8];
    if (object.has(Body)) object.add(Body({ vx: direction * vx, vy: direction * vy }));
  },
});

const Chaser = component('Chaser', {
  fields: { x: float(), y: float(), speed: float() },
  update({ object, x, y, speed }, { input }) {
    const [dx, dy] = [x + 30 * input.axis('x') - object.x, y - object.y];
    const scale = speed / (Math.abs(dx) + Math.abs(dy) + 1);
    if (object.has(Body)) object.add(Body({ vx: dx * scale, vy: dy * scale }));
  },
});

function pickSegment(scene: Scene, random: Random): Part {
  const x2 = scene.unit * random.pick([0, 4, random.range(-8, 8)]);
  const y2 = scene.unit * (x2 === 0 ? 4 : random.pick([0, -2, random.range(-5, 5)]));
  return Segment({ x2, y2, oneWay: random.chance(0.2) });
}

function pickSolid(scene: Scene, random: Random): NonNullable<Parameters<typeof ExtraCollider>[0]> {
  if (random.chance(0.5)) return scene.pickShape(random);
  return { width: 3 * scene.pickLength(random), height: scene.pickLength(random), oneWay: random.chance(0.3) };
}

export const BODY_FEATURES: readonly Feature[] = [
  defineObjects('dynamic', 0.8, 10, (scene, random) =>
    scene.addObject('dynamic', scene.pickPosition(random), scene.pickDynamicBody(random)),
  ),
  defineObjects('bouncy', 0.4, 6, (scene, random) => {
    const body = scene.pickDynamicBody(random, { bounce: random.pick([0.3, 0.8, 1]) });
    scene.addObject('bouncy', scene.pickPosition(random), body);
  }),
  defineObjects('fast', 0.25, 3, (scene, random) => {
    const [vx, vy] = [scene.pickHighSpeed(random), scene.pickHighSpeed(random)];
    const body = scene.pickDynamicBody(random, { vx, vy, bounce: random.pick([0, 1, 1]) });
    scene.addObject('fast', scene.pickPosition(random), body);
  }),
  defineObjects('darter', 0.3, 4, (scene, random) => {
    const pickSpeed = (): number => random.pick([-1, 1]) * random.range(0.1, 0.6) * scene.tileSize * TICKS_PER_SECOND;
    const darter = Darter({ vx: pickSpeed(), vy: pickSpeed() });
    const size = random.pick([2, 2, scene.unit / 2]);
    scene.addObject('darter', scene.pickPosition(random), Body({ width: size, height: size }), darter);
  }),
  defineObjects('resting', 0.5, 4, (scene, random) => {
    const size = random.pick([2, scene.unit / 2, scene.unit]);
    const y = scene.top + scene.height - scene.tileSize - size / 2;
    const body = Body({ width: size, height: size, gravity: scene.gravity });
    scene.addObject('resting', { x: scene.pickPosition(random).x, y }, body);
  }),
  defineObjects('crowd', 0.3, 1, (scene, random) => {
    const { x, y } = scene.pickPosition(random);
    const chaser = Chaser({ x, y, speed: random.pick([20, 80, 600]) });
    const [gravity, bounce] = [random.pick([0, scene.gravity]), random.pick([0, 0, 0.4])];
    const spacing = scene.unit * random.pick([0, 0.7, 1]);
    for (let index = random.int(8, 30); index >= 0; index--) {
      const position = {
        x: x + (index % 5) * spacing + (index % 3) * (spacing / 9),
        y: y - Math.floor(index / 5) * spacing,
      };
      const body = Body({ radius: scene.unit * random.pick([0.3, 0.5, 0.5, 0.8]), gravity, bounce });
      scene.addObject('crowd', position, body, ...(gravity > 0 ? [] : [chaser]));
    }
  }),
  defineObjects('pile', 0.25, 1, (scene, random) => {
    const { x, y } = scene.pickPosition(random);
    const bounce = random.pick([0, 0, 0.5, 1]);
    const spacing = scene.unit * random.pick([0.6, 1, 1.1]);
    for (let index = random.int(5, 24); index >= 0; index--) {
      const position = { x: x + (index % 4) * spacing, y: y - Math.floor(index / 4) * spacing };
      scene.addObject('pile', position, scene.pickDynamicBody(random, { bounce }));
    }
  }),
  defineObjects('static', 0.5, 6, (scene, random) => {
    const solid = pickSolid(scene, random);
    const part = random.chance(0.5) ? Body({ ...solid, type: 'static' }) : ExtraCollider(solid);
    scene.addObject('static', scene.pickPosition(random), part);
  }),
  defineObjects('segment', 0.3, 5, (scene, random) => {
    const parts = random.chance(0.3) ? [Body({ type: 'kinematic', vx: scene.pickSpeed(random) / 2, vy: -20 })] : [];
    scene.addObject('segment', scene.pickPosition(random), pickSegment(scene, random), ...parts);
  }),
  defineObjects('kinematic', 0.35, 4, (scene, random) => {
    const velocity = { vx: scene.pickSpeed(random), vy: scene.pickSpeed(random) };
    const body = Body({ ...pickSolid(scene, random), ...velocity, type: 'kinematic' });
    scene.addObject('kinematic', scene.pickPosition(random), body);
  }),
  defineObjects('platform', 0.35, 3, (scene, random) => {
    const { x, y } = scene.pickPosition(random);
    const { unit } = scene;
    const platform = MovingPlatform({
      path: Array.from({ length: 2 * random.int(1, 3) }, () => unit * random.int(-4, 4)),
      speed: random.pick([30, 120, 600]),
      wait: random.pick([0, 0.1]),
      loop: random.chance(0.5),
      curve: random.pick(EASE_NAMES),
    });
    scene.addObject(
      'platform',
      { x, y },
      Body({ width: 4 * unit, height: unit, oneWay: random.chance(0.3) }),
      platform,
    );
    for (let index = random.int(0, 3); index > 0; index--)
      scene.addObject('rider', { x, y: y - index * unit }, Body({ width: unit, height: unit, gravity: 900 }));
  }),
  defineObjects('zone', 0.4, 5, (scene, random) => {
    const shape = Trigger({ ...scene.pickShape(random), ...pickFilter(random) });
    scene.addObject('zone', scene.pickPosition(random), shape, ...(random.chance(0.3) ? [Ladder()] : []));
  }),
  {
    name: 'extraShapes',
    probability: 0.4,
    apply(scene) {
      for (const type of [ExtraCollider, ExtraTrigger]) {
        scene.decorators.set(type.definition.name, (random, parts) => {
          if (hasPart(parts, type) || !random.chance(0.2)) return [];
          const offset = { offsetX: scene.unit * random.range(-1, 1), offsetY: scene.unit * random.int(-1, 1) };
          return [type({ ...scene.pickShape(random), ...offset, ...pickFilter(random) })];
        });
      }
    },
  },
  {
    name: 'observers',
    probability: 1,
    apply(scene, sceneRandom) {
      scene.components.push(ExtraCollider, ExtraTrigger);
      for (const type of OBSERVERS) {
        const fraction = sceneRandom.pick([0, 0.3, 1, 1]);
        scene.decorators.set(type.definition.name, (random, parts) =>
          random.chance(fraction) && !hasPart(parts, type) ? [type()] : [],
        );
      }
    },
  },
];
