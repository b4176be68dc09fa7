import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWorld, defineGame, overlapBox, prefab, textLevel, Trigger } from '../index.ts';

const PREFABS = [prefab('coin', Trigger({ radius: 2 })), prefab('coin'), prefab('key'), prefab(Trigger({ radius: 3 }))];
const game = defineGame({ id: 'lookups', levels: { only: textLevel(['....'], {}) }, prefabs: PREFABS });

const OPERATIONS = {
  spawn: (world, index) => world.spawn(PREFABS[index % PREFABS.length], index, 0),
  destroy: (world, index) => pickObject(world, index)?.destroy(),
  destroyOldest: (world) => world.find('coin')?.destroy(),
  add: (world, index) => pickObject(world, index)?.add(Trigger({ radius: 1 + index })),
  remove: (world, index) => pickObject(world, index)?.remove(Trigger),
  step: (world) => world.step(),
  capture: (world, _index, snapshots) => snapshots.push(world.snapshot()),
  restore: (world, index, snapshots) => world.restore(snapshots[index % snapshots.length]),
};

function pickObject(world, index) {
  const objects = world.objects.filter((object) => !object.isTerrain);
  return objects[index % objects.length];
}

function describeTriggers(world) {
  const overlaps = overlapBox(world, 0, 0, 20, 20, { triggers: true }).map(({ id }) => id);
  return { overlaps, radii: world.all(Trigger).map(({ object, radius }) => [object.id, radius]) };
}

test('look-ups equal a scan, and shapes equal those of a new world, after any edits and restores', async () => {
  const operation = fc.tuple(fc.constantFrom('spawn', ...Object.keys(OPERATIONS)), fc.nat(30));
  const property = fc.property(fc.array(operation, { minLength: 60, maxLength: 90 }), (operations) => {
    const world = createWorld(game);
    const snapshots = [world.snapshot()];
    for (const [name, index] of operations) {
      OPERATIONS[name](world, index, snapshots);
      const coins = world.objects.filter((object) => object.name === 'coin');
      expect(world.find('coin')?.id).toBe(coins[0]?.id);
      if (index % 2 === 0) expect(world.probe('world.count(coin)')).toBe(coins.length);
      expect(world.count(Trigger)).toBe(world.objects.filter((object) => object.has(Trigger)).length);
      if (name !== 'restore') continue;
      const fresh = createWorld(game);
      fresh.restore(world.snapshot());
      expect(describeTriggers(world)).toEqual(describeTriggers(fresh));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
