import { expect, test } from 'vitest';
import { createWorld, defineGame, prefab, raycast, Segment, textLevel } from '../../index.ts';

const LENGTH = 1000;
const SPACING = 50;
const RAY_LENGTH = 20;

test.for([1, -0.5])('short rays hit long segments of slope %d everywhere, as segments are replaced', (slope) => {
  const segment = prefab('segment', Segment({ x2: LENGTH, y2: slope * LENGTH }));
  const levels = { only: textLevel(['.'], {}) };
  const world = createWorld(defineGame({ id: 'segments', levels, prefabs: [segment] }));
  const spawnSegment = (index) => world.spawn(segment, 2000, 2000 + SPACING * index).id;
  const castDown = (index, x) =>
    raycast(world, 2000 + x, 2000 + SPACING * index + slope * x - RAY_LENGTH / 2, 0, RAY_LENGTH);
  const ids = [spawnSegment(0), spawnSegment(1)];
  for (let oldest = 0; oldest < 6; oldest++) {
    world.find('segment').destroy();
    ids.push(spawnSegment(oldest + 2));
    world.step();
    // Enough queries that the first ones scan the new segment, and the last ones use the hash of pieces.
    for (let x = 1; x < LENGTH; x += 3) {
      expect(castDown(oldest, x)).toBeUndefined();
      for (const index of [oldest + 1, oldest + 2]) {
        const hit = castDown(index, x);
        expect(hit?.object.id).toBe(ids[index]);
        expect(hit.fraction).toBeCloseTo(0.5, 6);
      }
    }
  }
});
