import { Ladder, Platformer, Surface } from '../controllers/index.ts';
import { type Game, Simulation } from '../game/index.ts';
import { ActionSet } from '../input/index.ts';
import type { Level, LevelSource, Tile } from '../levels/index.ts';
import { Body, Segment, TERRAIN_PREFAB, Trigger } from '../physics/index.ts';
import { registerConstant, takeCreatedConstants } from '../state/index.ts';
import { Camera } from '../view/index.ts';
import { component, type Prefab, Registry } from '../world/index.ts';
import { createColliderParts, createSurfaceParts, type RouteInputs } from './route-inputs.ts';

/** Without this hook, a pit would destroy the agent. */
const RouteAgent = component('RouteAgent', { onPit() {} });

// `prefab` and `defineGame` are avoided here: they use the module-level lists of pending assets, which are the game's.
const createPrefab = (parts: Prefab['parts']): Prefab => ({ name: undefined, parts });

/** The level's collision data, with none of the game's hooks. */
function createScratchLevel({ level, tileSurfaces, body, tuning, colliders }: RouteInputs, cells: Uint16Array): Level {
  const ladder = createPrefab([Ladder()]);
  const kinds = level.kinds.map(({ collision, shapes, layer, prefab }, index): Tile => {
    if (collision !== 'trigger')
      return { collision, shapes, layer, prefab: createPrefab(createSurfaceParts(tileSurfaces[index])) };
    const isLadder = prefab?.parts.some(({ definition }) => definition === Ladder.definition);
    return isLadder ? { collision, shapes, layer, prefab: ladder } : { collision: 'none' };
  });
  const agent = createPrefab([Body(body), Platformer({ ...tuning, player: 0 }), RouteAgent()]);
  const placements = [
    ...colliders.map((collider) => ({
      prefab: createPrefab(createColliderParts(collider)),
      x: collider.x,
      y: collider.y,
    })),
    { prefab: agent, x: level.left, y: level.top },
  ];
  const { left, top, tileWidth, tileHeight, columns, rows, edges } = level;
  return { left, top, tileWidth, tileHeight, columns, rows, edges, cells, kinds, placements, layers: [] };
}

/** A private world with only the static geometry and one Platformer, configured as the agent is. */
export function createScratchWorld(inputs: RouteInputs, cells: Uint16Array): Simulation {
  // A new registry takes the pending constants, which belong to the next game to be defined.
  const pendingConstants = takeCreatedConstants().reverse();
  const components = [Body, Trigger, Segment, Platformer, Ladder, Surface, RouteAgent];
  const registry = Registry.create(components, [Camera], [TERRAIN_PREFAB]);
  pendingConstants.forEach(registerConstant);
  const game: Game = {
    id: 'routes',
    options: { id: 'routes', levels: { scratch: {} as LevelSource } },
    view: {},
    actions: new ActionSet({}, 1),
    tunables: [],
    levels: new Map([['scratch', createScratchLevel(inputs, cells)]]),
    registry,
    prefabAssets: [],
  };
  return new Simulation(game, {});
}
