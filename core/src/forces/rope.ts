import { ControllerTrait, findController } from '../controllers/index.ts';
import { DT, hypot } from '../math/index.ts';
import { Body, moveAndCollide } from '../physics/index.ts';
import { bool, float, hidden, tunable } from '../state/index.ts';
import { ACTIVE, component, type ComponentStore, type GameObject, ref, type Self } from '../world/index.ts';

/** A lone rope is exact after one. A chain converges, each link's impulse disturbing its neighbours. */
const MAX_ITERATIONS = 32;
/** In pixels. */
const TOLERANCE = 1e-4;

const fields = {
  /** The object at the other end. The rope is removed when that is destroyed. */
  anchor: ref(),
  /** The other end: an offset from `anchor` or, with none, a world position. */
  anchorX: float(),
  anchorY: float(),
  /** The greatest distance between the ends. 0 becomes their present distance. */
  length: float(0, { min: 0 }),
  /** How hard a Platformer's input pushes it sideways while it hangs, in pixels per second squared. */
  swingAccel: tunable(300, { min: 0 }),
  /** Whether it pulled on this tick. */
  taut: bool(),
  hadAnchor: hidden(bool()),
};

type RopeSelf = Self<typeof fields>;

/** A distance constraint: keeps its Body within `length` of a point or another object. It pulls, and never pushes. */
export const Rope = component('Rope', {
  fields,
  requires: [Body],
  // After the controllers and surfaces, which set the velocities that it corrects.
  order: 250,
  start: (self) => void (self.hadAnchor = self.anchor !== undefined),
  batchUpdate: solveRopes,
  // A respawn or a change of level would otherwise pull the body straight back.
  cascade: { teleport: (object): void => (object.get(Rope).anchor ? undefined : object.remove(Rope)) },
});

function solveRopes(store: ComponentStore): void {
  const ropes = store.rows as unknown as readonly RopeSelf[];
  for (let row = 0; row < ropes.length; row++) if (store.getRowStatus(row) === ACTIVE) prepareRope(ropes[row]);
  for (let iteration = 0, hasChanged = true; hasChanged && iteration < MAX_ITERATIONS; iteration++) {
    hasChanged = false;
    for (let row = 0; row < ropes.length; row++)
      if (store.getRowStatus(row) === ACTIVE && applyTension(ropes[row])) hasChanged = true;
  }
}

/** Reels in any excess length by position, since an impulse would fling the body. */
function prepareRope(self: RopeSelf): void {
  const { object, anchor } = self;
  if (self.hadAnchor && !anchor) return object.remove(Rope);
  self.hadAnchor = anchor !== undefined;
  const x = object.x - self.anchorX - (anchor?.x ?? 0);
  const y = object.y - self.anchorY - (anchor?.y ?? 0);
  const distance = hypot(x, y);
  if (self.length === 0) self.length = distance;
  const excess = distance - self.length;
  if (excess > 10 * TOLERANCE && getInverseMass(object) > 0)
    moveAndCollide(object, (-x * excess) / distance, (-y * excess) / distance);
  const controller = excess > -1 && !object.get(Body).grounded ? findController(object) : undefined;
  if (controller) ControllerTrait.find(controller)!.swing?.(object, self.swingAccel);
  self.taut = false;
}

function getInverseMass(object: GameObject | undefined): number {
  const body = object?.maybe(Body);
  return body?.type === 'dynamic' ? 1 / body.mass : 0;
}

/** How far an object will move on this tick if nothing blocks it. */
function predictMove(object: GameObject | undefined, axis: number): number {
  const body = object?.maybe(Body);
  if (!body || body.type === 'static') return 0;
  if (axis === 0) return body.vx * DT;
  const falls = body.type === 'dynamic' && !body.grounded;
  return (body.vy + (falls ? (body.gravityDirection * body.gravity * DT) / 2 : 0)) * DT;
}

/**
 * Applies the impulse along the rope that ends this tick at its length, and returns whether there was any. This is the
 * SHAKE method, which keeps a pendulum's energy. Projecting the position instead would damp it.
 */
function applyTension(self: RopeSelf): boolean {
  const { object, anchor } = self;
  const x = object.x - self.anchorX - (anchor?.x ?? 0);
  const y = object.y - self.anchorY - (anchor?.y ?? 0);
  const nextX = x + predictMove(object, 0) - predictMove(anchor, 0);
  const nextY = y + predictMove(object, 1) - predictMove(anchor, 1);
  const distance = hypot(x, y);
  // A rope that terrain has overstretched only stops it stretching further.
  const length = distance > self.length + 10 * TOLERANCE ? distance : self.length;
  const inverseMass = getInverseMass(object) + getInverseMass(anchor);
  if (hypot(nextX, nextY) <= length + TOLERANCE || distance === 0 || inverseMass === 0) return false;
  const radial = (nextX * x + nextY * y) / distance;
  const tangential = (nextX * y - nextY * x) / distance;
  // If one tick carries it sideways by more than the length, no such impulse exists.
  const pull = radial - Math.sign(radial) * Math.sqrt(Math.max(0, length * length - tangential * tangential));
  const impulse = pull / (DT * inverseMass * distance);
  applyImpulse(object, -impulse * x, -impulse * y);
  applyImpulse(anchor, impulse * x, impulse * y);
  self.taut = true;
  return true;
}

function applyImpulse(object: GameObject | undefined, x: number, y: number): void {
  const inverseMass = getInverseMass(object);
  if (inverseMass === 0) return;
  const body = object!.get(Body);
  body.vx += x * inverseMass;
  body.vy += y * inverseMass;
}
