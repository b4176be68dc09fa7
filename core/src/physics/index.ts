export { ALL_LAYERS, Body, collider, getFeetY, Segment, Trigger, trigger } from './body.ts';
export {
  blockedBy,
  carrierOf,
  dropThrough,
  isAtLedge,
  isBesideWall,
  isInsideSolid,
  moveAndCollide,
} from './integration/body-movement.ts';
export { isInsideStaticSolid } from './integration/body-movement.ts';
export { setHeight } from './integration/resize-body.ts';
export { Obstacle } from './narrow-phase/obstacle.ts';
export { FollowerTrait, getPhysics, Physics } from './physics.ts';
export {
  boxCast,
  type Hit,
  overlapBox,
  overlapCircle,
  overlapPoint,
  type QueryFilter,
  raycast,
} from './queries/queries.ts';
export { type Edge, type Edges, type Neighbour, findNeighbour, type Terrain, type TileKind } from './shapes/terrain.ts';
export { TERRAIN_PREFAB, type TileMap } from './shapes/tile-map.ts';
export { findBodyUnder, visitTriggersNear } from './queries/proximity.ts';
export { StaticGeometry } from './queries/static-geometry.ts';
