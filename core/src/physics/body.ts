import { bool, choice, type Field, float, hidden, int, optional, timer } from '../state/index.ts';
import { type Component, component, MAX_COORDINATE, type Part, ref } from '../world/index.ts';

/** A collision mask that matches every layer. */
export const ALL_LAYERS = -1;

const watched = <Value>(field: Field<Value>): Field<Value> => ({ ...field, watched: true });
const size = (): Field<number> => float(0, { min: 0, max: MAX_COORDINATE });
const signed = (): Field<number> => float(0, { min: -MAX_COORDINATE, max: MAX_COORDINATE });

const filterFields = {
  /** The layers that it is on, as bits. */
  layer: watched(int(1)),
  /** The collision mask: the layers that it matches. Two solids collide only if each mask matches the other's layer. */
  mask: watched(int(ALL_LAYERS)),
  enabled: watched(bool(true)),
};

const shapeFields = {
  /** A box has a width and a height, and a circle has a radius. */
  width: watched(size()),
  height: watched(size()),
  radius: watched(size()),
  /** From the object's position to the shape's centre. */
  offsetX: watched(signed()),
  offsetY: watched(signed()),
  ...filterFields,
};

/** A one-way solid blocks only downward motion from above. Dynamic bodies are never one-way. */
const solidFields = { ...shapeFields, oneWay: watched(bool()) };

/** A trigger is on no layer by default, so other triggers do not detect it. */
const triggerFields = { ...shapeFields, layer: watched(int(0)) };

function validateSize({ width, height, radius }: Part['values']): string | undefined {
  if (radius && (width || height)) return 'has a radius as well as a width or height, but must be a circle or a box';
  return radius || (width && height) ? undefined : 'needs a width and a height above 0, or a radius';
}

function mirror(self: { offsetX: number }): void {
  self.offsetX = 0 - self.offsetX;
}

/** A solid shape, and the velocity and contacts of its object. */
export const Body = component('Body', {
  fields: {
    /** Pixels per second. While a platform carries the body, the velocity is relative to the platform. */
    vx: signed(),
    vy: signed(),
    /** Pixels per second squared, downwards. */
    gravity: size(),
    /** The terminal velocity, in pixels per second. 0 is no limit. */
    maxFall: size(),
    /** The coefficient of restitution, from 0 to 1. */
    bounce: watched(float(0, { min: 0, max: 1 })),
    /** The normal of the ground, or else of the last surface hit on this tick. */
    normalX: float(),
    normalY: float(),
    /** A dynamic body collides and can be pushed. A kinematic one is never blocked, and carries and pushes. */
    type: watched(choice(['dynamic', 'kinematic', 'static'])),
    grounded: bool(),
    /** -1 or 1 if it was blocked on the left or right on this tick, else 0. */
    wall: int(0, { min: -1, max: 1 }),
    ceiling: bool(),
    /** The object that it stands on. For a tile, this is the proxy object of the tile's kind. */
    ground: ref(),
    /** Whether it walks up slopes and follows them down, even with no gravity. Otherwise it slides along them. */
    walks: bool(),
    /** While this runs, the body falls through one-way solids. */
    dropTicks: timer(),
    movedByHand: hidden(bool()),
    inPit: hidden(bool()),
    /** The steepest slope that it can stand on, in degrees. */
    maxSlope: float(50, { min: 0, max: 85 }),
    /** The maximum corner correction, in pixels: when moving up or, if it does not walk, in any direction. */
    slip: size(),
    /** The maximum sideways displacement that avoids a crush, in pixels. */
    nudge: size(),
    /** Relative to other dynamic bodies'. The lighter of two yields more when they push or bounce. */
    mass: watched(optional(float(1, { min: 1e-6, max: 1e6 }))),
    /** -1 makes gravity pull it up, so that its ground is above it. */
    gravityDirection: watched(optional(int(1, { min: -1, max: 1 }))),
    ...solidFields,
  },
  collider: 'solid',
  mirror,
  // A kinematic body with no shape only moves its object, and that object's triggers.
  check: (values) =>
    values.type === 'kinematic' && !values.width && !values.height ? undefined : validateSize(values),
});

/** The bottom of a body's shape when its object is at `y`. */
export function getFeetY(body: Readonly<Record<'offsetY' | 'radius' | 'height', number>>, y: number): number {
  return y + body.offsetY + (body.radius || body.height / 2);
}

/** Defines an additional solid shape, so that one object can have several. With no Body, its object is static. */
// @__NO_SIDE_EFFECTS__
export function collider(name: string): Component<typeof solidFields> {
  return component(name, { fields: solidFields, collider: 'solid', mirror, check: validateSize });
}

/** Defines an additional trigger shape, such as a hitbox beside a hurtbox. */
// @__NO_SIDE_EFFECTS__
export function trigger(name: string): Component<typeof triggerFields> {
  return component(name, { fields: triggerFields, collider: 'trigger', mirror, check: validateSize });
}

/** A sensor: a shape that blocks nothing, and reports the boxes and circles that overlap it. */
export const Trigger = trigger('Trigger');

/** A solid line at any angle, between two points relative to its object. It moves only with a kinematic Body. */
export const Segment = component('Segment', {
  fields: {
    x1: watched(signed()),
    y1: watched(signed()),
    x2: watched(signed()),
    y2: watched(signed()),
    oneWay: watched(bool()),
    ...filterFields,
  },
  collider: 'segment',
  mirror: (self) => Object.assign(self, { x1: 0 - self.x1, x2: 0 - self.x2 }),
  check: ({ x1 = 0, y1 = 0, x2 = 0, y2 = 0 }) =>
    x1 === x2 && y1 === y2 ? 'needs two different end points' : undefined,
});
