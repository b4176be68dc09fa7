import { Body, component, float, int, type Part, type Random } from '../../../index.ts';
import { CrushObserver, Checksums } from '../observers.ts';
import { defineObjects, type Feature, type Scene } from '../scene.ts';

/** Drives a kinematic body forwards and back. Input changes its speed. */
const Piston = component('Piston', {
  fields: { vx: float(), vy: float(), strokeTicks: int(1) },
  update({ object, vx, vy, strokeTicks }, world) {
    const direction = Math.floor(world.time.steps / strokeTicks) % 2 === 0 ? 1 : -1;
    const factor = direction * (1 + (world.get(Checksums).input & 1) / 2);
    if (object.has(Body)) object.add(Body({ vx: vx * factor, vy: vy * factor }));
  },
});

/** Adds parallel lanes of spawnCallbacks between a wall and one piston a lane. A box can span lanes, so the lanes interact. */
function addPress(scene: Scene, random: Random): void {
  const { unit } = scene;
  const origin = scene.pickPosition(random);
  const isVertical = random.chance(0.4);
  const sign = random.pick([-1, 1]);
  const laneCount = random.int(1, 4);
  const depth = random.int(1, 4);
  const gap = random.pick([0, 0, random.range(0, 3)]);
  const gravity = random.chance(0.3) ? scene.gravity : 0;
  const spawnCallbacks: (() => void)[] = [];
  const addBox = (kind: string, column: number, lane: number, span: number, values: object, ...parts: Part[]): void => {
    const axialOffset = -sign * column * (unit + gap);
    const crossOffset = (lane + span / 2) * unit;
    const [width, height] = isVertical ? [span * unit, unit] : [unit, span * unit];
    const [dx, dy] = isVertical ? [crossOffset, axialOffset] : [axialOffset, crossOffset];
    const position = { x: origin.x + dx, y: origin.y + dy };
    const index = random.int(0, spawnCallbacks.length);
    spawnCallbacks.splice(index, 0, () =>
      scene.addObject(kind, position, Body({ width, height, ...values }), ...parts),
    );
  };
  const addPiston = (column: number, lane: number, span: number, direction: number): void => {
    const speed = direction * random.pick([60, 180, 240, random.range(20, 500)]);
    const piston = Piston({ [isVertical ? 'vy' : 'vx']: speed, strokeTicks: random.int(4, 30) });
    addBox('piston', column, lane, span, { type: 'kinematic' }, piston);
  };

  if (random.chance(0.8)) addBox('wall', 0, 0, laneCount, { type: 'static' });
  else addPiston(0, 0, laneCount, -sign);
  for (let column = 1; column <= depth; column++) {
    for (let lane = 0; lane < laneCount;) {
      const span = random.int(1, laneCount - lane);
      const values = { gravity, nudge: random.pick([0, 0, 0, 4]), bounce: random.pick([0, 0, 0, 0.5]) };
      addBox('crate', column, lane, span, values, CrushObserver());
      lane += span;
    }
  }
  for (let lane = 0; lane < laneCount; lane++) addPiston(depth + 1, lane, 1, sign);
  // Creation order decides ties, so it is shuffled.
  for (const add of spawnCallbacks) add();
}

export const CRUSH_FEATURES: readonly Feature[] = [defineObjects('press', 0.4, 2, addPress)];
