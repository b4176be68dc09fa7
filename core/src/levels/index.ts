export { type ChunkBlueprint, chunkLevel } from './chunk-level.ts';
export { DEFAULT_EDGES, MAX_LEVEL_CELLS } from './level.ts';
export type { Level, LevelSource, Placement, Tile, TilePlace } from './level.ts';
export { spawnPlacements } from './spawn-placements.ts';
export { type Legend, textLevel, type TextLevelOptions } from './text-level.ts';
export { cellAt, levelOf, setTile, tile, tileAt, type TileLike, toTile } from './tiles.ts';
export { createOneWayTops } from './one-way-tops.ts';
export { Persistent, Traveller, type TravelHooks, TravelTrait } from './level-transition.ts';
export { remapChunkConstants } from './chunk-constants.ts';
