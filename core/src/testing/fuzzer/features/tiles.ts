import { cellAt, Ladder, levelOf, prefab, type Random, setTile, type Tile, tile, tileAt } from '../../../index.ts';
import { CollisionObserver, TriggerObserver } from '../observers.ts';
import { defineBehaviour, type Feature } from '../scene.ts';

const SLOPES = ['up', 'down', 'upLow', 'upHigh', 'downHigh', 'downLow'] as const;
const POLYGONS = [
  [0, 0.5, 1, 0.5, 1, 1, 0, 1],
  [0, 0, 1, 0, 0, 1],
  [0.5, 0, 1, 0.5, 0.5, 1, 0, 0.5],
  [0, 0.2, 1, 0.7],
];

function defineTiles(name: string, probability: number, createTiles: (random: Random) => Tile[]): Feature {
  return {
    name,
    probability,
    apply(scene, random) {
      for (const [index, kind] of createTiles(random).entries())
        scene.addTile(`${name}${index}`, kind, random.pick([0.01, 0.03, 0.08]));
    },
  };
}

export const TILE_FEATURES: readonly Feature[] = [
  defineTiles('solid', 0.7, () => [tile()]),
  {
    name: 'floor',
    probability: 0.6,
    apply(scene, random) {
      scene.addTile('floor', tile({ prefab: random.pick([undefined, prefab('floor')]) }), 0, true);
    },
  },
  defineTiles('oneWay', 0.3, () => [tile({ collision: 'oneWay' })]),
  defineTiles('slope', 0.3, (random) => [0, 1, 2].map(() => tile({ slope: random.pick(SLOPES) }))),
  defineTiles('polygon', 0.15, (random) => [
    tile({ shapes: [random.pick(POLYGONS)], collision: random.pick(['solid', 'solid', 'oneWay'] as const) }),
  ]),
  defineTiles('brick', 0.15, (random) => [
    tile({ layer: random.pick([1, 2]), prefab: prefab('brick', CollisionObserver()) }),
  ]),
  defineTiles('ladder', 0.2, () => [tile({ prefab: prefab('ladder', Ladder()) })]),
  defineTiles('water', 0.25, () => [tile({ collision: 'trigger', prefab: prefab('water', TriggerObserver()) })]),

  defineBehaviour('setTile', 0.25, (object, random, world, scene) => {
    const { columns, rows, kinds } = levelOf(world);
    const offset = (): number => random.range(-1.5, 1.5) * scene.tileSize;
    const { column, row } = cellAt(world, object.x + offset(), object.y + offset());
    if (column < 0 || column >= columns || row < 0 || row >= rows) return;
    setTile(world, column, row, random.pick([undefined, ...kinds]));
    return [kinds.indexOf(tileAt(world, column + 1, row)!)];
  }),
];
