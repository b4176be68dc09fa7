import { DT, applyEasing, EASE_NAMES, lerp, toTicks } from '../math/index.ts';
import { Body } from '../physics/index.ts';
import { bool, choice, float, int, list, timer } from '../state/index.ts';
import { component, type Self } from '../world/index.ts';

const fields = {
  /** The waypoints after the first, as x, y, x, y, relative to the object's initial position. */
  path: list(float(), 32),
  /** The mean speed between waypoints, in pixels per second. 0 pauses it. */
  speed: float(60, { min: 0 }),
  /** The delay at each waypoint, in seconds. */
  wait: float(0, { min: 0 }),
  /** Whether it moves from the last waypoint directly to the first. Otherwise it reverses along the path. */
  loop: bool(),
  curve: choice(EASE_NAMES, 'linear'),
  originX: float(),
  originY: float(),
  /** The index of the current segment in one cycle, and the completed ratio of that segment. */
  leg: int(),
  progress: float(),
  waitTicks: timer(),
};

/** The current segment's start x and y, then its end x and y. An array, because V8 boxes returned floats. */
const endpoints = new Float64Array(4);

/** Makes a Body kinematic and moves it along a path, so that it carries, pushes and crushes dynamic bodies. */
export const MovingPlatform = component('MovingPlatform', {
  fields,
  requires: [Body],
  order: 100,
  check: ({ path }) =>
    Array.isArray(path) && path.length % 2 === 1 ? `needs x, y pairs in path, got ${path.length} numbers` : undefined,
  start(self) {
    self.object.get(Body).type = 'kinematic';
    self.originX = self.object.x;
    self.originY = self.object.y;
  },
  update(self) {
    const body = self.object.get(Body);
    if (self.waitTicks > 0 || self.speed === 0 || !loadSegment(self)) {
      body.vx = body.vy = 0;
      return;
    }
    const dx = endpoints[2] - endpoints[0];
    const dy = endpoints[3] - endpoints[1];
    const progress = self.progress + (self.speed * DT) / Math.sqrt(dx * dx + dy * dy);
    self.progress = progress > 1 - 1e-9 ? 1 : progress;
    const easedProgress = applyEasing(self.curve, self.progress);
    body.vx = (self.originX + lerp(endpoints[0], endpoints[2], easedProgress) - self.object.x) / DT;
    body.vy = (self.originY + lerp(endpoints[1], endpoints[3], easedProgress) - self.object.y) / DT;
    if (self.progress < 1) return;
    self.leg = (self.leg + 1) % countSegments(self);
    self.progress = 0;
    self.waitTicks = toTicks(self.wait) + 1;
  },
});

function countSegments({ path, loop }: Self<typeof fields>): number {
  const pointCount = path.length >> 1;
  return loop ? pointCount + 1 : 2 * pointCount;
}

/** Writes the current segment to `endpoints`. Returns false if `path` is empty. */
function loadSegment(self: Self<typeof fields>): boolean {
  const { path, leg } = self;
  const waypointCount = (path.length >> 1) + 1;
  const segmentCount = countSegments(self);
  for (let index = 0; index < 4; index++) {
    const cycleIndex = leg + (index >> 1);
    const waypointIndex = cycleIndex < waypointCount ? cycleIndex : segmentCount - cycleIndex;
    endpoints[index] = waypointIndex > 0 ? path.at(2 * (waypointIndex - 1) + (index & 1))! : 0;
  }
  return waypointCount > 1;
}
