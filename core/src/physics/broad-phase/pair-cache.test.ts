import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Body, component, createWorld, int, overlapBox, prefab, Trigger } from '../../index.ts';
import { createTestWorld, EMPTY } from '../../testing/test-world.ts';

const WORLD_SIZE = 260;

const Count = component('Count', {
  fields: { inside: int(), enters: int() },
  onTriggerEnter(self) {
    self.inside++;
    self.enters++;
  },
  onTriggerExit: (self) => void self.inside--,
});
const Drift = component('Drift', { update: ({ object }) => void (object.x += object.id % 2 ? 0.7 : -5) });

const box = Body({ width: 12, height: 12, layer: 2 });
const kinds = {
  watcher: prefab('watcher', box, Trigger({ width: 40, height: 40, mask: 2 }), Count()),
  zone: prefab('zone', Trigger({ width: 30, height: 30, mask: 2 }), Count()),
  bullet: prefab('bullet', Body({ type: 'kinematic', vx: 700 }), Trigger({ width: 4, height: 4, mask: 2 }), Count()),
  cloud: prefab('cloud', Trigger({ width: 20, height: 20, mask: 2 }), Drift(), Count()),
  post: prefab('post', Body({ type: 'static', width: 8, height: 8, layer: 2 }), Count()),
  lift: prefab('lift', Body({ type: 'kinematic', width: 20, height: 4, vy: 200, layer: 2 }), Count()),
};

/** The separation between a square and the solid box of `other`. An overlap is negative. */
function computeGap(x, y, halfSize, other) {
  const { width = 0, height = 0 } = other.maybe(Body) ?? {};
  return width ? Math.max(Math.abs(other.x - x) - width / 2, Math.abs(other.y - y) - height / 2) - halfSize : Infinity;
}

const RandomEdits = component('RandomEdits', {
  fields: { rate: int() },
  update({ rate }, world) {
    const { random } = world;
    const randomCoordinate = () => random.range(0, WORLD_SIZE);
    const others = world.objects.filter((subject) => subject.has(Count));
    for (const subject of others) {
      if (subject.name === 'watcher' && (world.tick + subject.id) % 40 === 1)
        Object.assign(subject.get(Body), { vx: random.range(-90, 90), vy: random.range(-90, 90) });
    }
    if (!random.chance(rate / 100)) return;
    const target = random.pick(others);
    const action = random.range(0, 7);
    if (action < 3) world.spawn(random.pick(Object.values(kinds)), randomCoordinate(), randomCoordinate());
    else if (action < 4) target.destroy();
    else if (action < 5) target.teleport(randomCoordinate(), randomCoordinate());
    else if (action < 6 && target.has(Trigger)) target.add(Trigger({ width: 26, height: 26 }));
    else if (target.name === 'watcher') target.get(Body).vx = 1500;
  },
});

test('with spawns, bullets and removals, triggers and queries find every overlap, and cold caches give the same hash', async () => {
  await fc.assert(
    fc.property(fc.integer(), fc.constantFrom(6, 20, 70), fc.constantFrom(5, 30, 100), (seed, count, rate) => {
      const crowd = Array.from({ length: count }, (_, index) => [kinds.watcher, 29 * (index % 9), 3.5 * index]);
      const world = createTestWorld(EMPTY, [[prefab(RandomEdits({ rate })), 0, 0], ...crowd], {
        prefabs: Object.values(kinds),
        world: { seed },
      });
      for (let tick = 0; tick < 120; tick++) {
        const before = world.snapshot();
        world.step();
        if (tick % 6 === 0) {
          const fresh = createWorld(world.game);
          fresh.restore(before);
          fresh.step();
          expect(fresh.hash(), `tick ${tick}`).toBe(world.hash());
        }
        // An object spawned on this tick has no shape yet.
        const started = world.objects.filter((subject) => subject.has(Count) && !subject.teleported);
        for (const subject of started.filter((object) => object.has(Trigger))) {
          const halfSize = subject.get(Trigger).width / 2;
          const inside = started.filter(
            (other) => other !== subject && computeGap(subject.x, subject.y, halfSize, other) < -1e-5,
          );
          const results = overlapBox(world, subject.x, subject.y, 2 * halfSize, 2 * halfSize);
          if (subject.get(Count).inside < inside.length || inside.some((other) => !results.includes(other)))
            expect.fail(`At tick ${tick}, ${subject.label} misses one of ${inside.map(({ label }) => label)}`);
        }
      }
    }),
    { numRuns: Number(process.env.RETICK_RUNS ?? 12) },
  );
});
