import { Body, type GameObject, prefab, Segment, type World } from '../../../index.ts';
import { defineBehaviour, defineObjects, type Feature } from '../scene.ts';

const MARKER = prefab('marker');
const BLOCK = prefab('block');

/** Throws unless `world.count` and `world.find` agree with a scan. Cosmetic hooks call it too. */
export function assertLookupsMatchScan({ name = 'marker', world }: GameObject): void {
  for (const { definition } of world.objectTable.stores) {
    const expected = world.all({ definition }).length;
    const actual = world.count({ definition });
    if (actual !== expected) throw new Error(`world.count(${definition.name}) is ${actual}, expected ${expected}.`);
  }
  const namedObjects = world.objectTable.listObjects().filter((object) => object.name === name);
  if (world.find(name) !== namedObjects[0]) throw new Error(`world.find('${name}') is not the oldest of that name.`);
}

function destroyOldest(world: World, name: string): number | undefined {
  const oldest = world.find(name);
  oldest?.destroy();
  return oldest?.id;
}

/** Features that exercise the name index, the segment index and the local invalidation of free regions. */
export const INDEX_FEATURES: readonly Feature[] = [
  defineBehaviour('nameChurn', 0.25, ({ x, y }, random, world) => {
    for (let count = random.int(0, 3); count > 0; count--) world.spawn(MARKER, x, y);
    return [destroyOldest(world, 'marker'), destroyOldest(world, 'marker'), world.find('marker')?.id];
  }),
  defineBehaviour('staticChurn', 0.25, ({ x, y }, random, world, scene) => {
    const pickOffset = (range: number): number => scene.unit * random.range(-range, range);
    const solid = random.chance(0.7)
      ? Body({ ...scene.pickShape(random), type: 'static' })
      : Segment({ x1: pickOffset(20), y1: pickOffset(20), x2: pickOffset(20), y2: pickOffset(20) });
    if (random.chance(0.8)) destroyOldest(world, 'block');
    world.spawn(BLOCK, x + pickOffset(2), y + pickOffset(2), solid);
  }),
  defineObjects('longSegment', 0.3, 8, (scene, random) => {
    const x2 = random.pick([-1, 1]) * random.range(30, 400);
    const y2 = random.pick([x2, random.range(30, 400)]);
    const segment = Segment({ x1: -x2, y1: -y2, x2, y2, oneWay: random.chance(0.2) });
    scene.addObject('longSegment', scene.pickPosition(random), segment);
  }),
];
