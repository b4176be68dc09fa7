// The public API of `retick`. Each name is documented where it is defined.
export { acos, approach, asin, atan, atan2, clamp, cos, DT, ease, exp, hypot, lerp, log, pow } from './math/index.ts';
export { EASE_NAMES, type EaseName, Random, seededRandom, sin, tan, TICKS_PER_SECOND, toTicks } from './math/index.ts';

export { ForceArea, Rope } from './forces/index.ts';
export { type Grid, grid, text } from './state/index.ts';
export { asset, bool, choice, float, GameError, InputError, int, list, states, timer, tunable } from './state/index.ts';
export type { Asset, Field, List, ReadFile } from './state/index.ts';

export { aim, axis, button, stick } from './input/index.ts';
export type { Action, Binding, Input, InputFrame, NamedInput } from './input/index.ts';

export { bitmapFont, builtInFont, clip, image, paint, parallaxLayer, region, sheet } from './art/index.ts';
export type { Art, ArtLayer, Clip, Font, Paint, Painter, ParallaxLayer, Sheet, Texture } from './art/index.ts';

export { component, cosmeticPrefab, describeObject, diffStates, prefab, ref, singleton } from './world/index.ts';
export type { Change, Component, ComponentType, Contact, GameEvent, GameObject, Hooks, Part } from './world/index.ts';
export type { Prefab, SelfOf, State, StateValue, Time, Tunable, World } from './world/index.ts';

export { broadcast, type Message, message, on, send } from './world/index.ts';

export { ALL_LAYERS, Body, collider, Segment, Trigger, trigger } from './physics/index.ts';
export {
  blockedBy,
  carrierOf,
  dropThrough,
  isAtLedge,
  isBesideWall,
  isInsideSolid,
  setHeight,
  moveAndCollide,
} from './physics/index.ts';
export { boxCast, overlapBox, overlapCircle, overlapPoint, raycast } from './physics/index.ts';
export type { Edge, Edges, Hit, QueryFilter } from './physics/index.ts';

export {
  forceJump,
  knockBack,
  Surface,
  Ladder,
  MovingPlatform,
  Platformer,
  Respawn,
  respawn,
  TopDown,
} from './controllers/index.ts';

export { Attachment, Children, Facing, getChildren, setParent } from './hierarchy/index.ts';
export { findRoute, RouteFollower, type RouteStep } from './routes/index.ts';
export { cancel, play, sequence, type StepBuilder } from './sequences/index.ts';

export {
  cellAt,
  chunkLevel,
  levelOf,
  Persistent,
  setTile,
  generatedLevel,
  textLevel,
  tile,
  tileAt,
  Traveller,
} from './levels/index.ts';
export type { ChunkBlueprint, Legend, Level, LevelSource, Placement, Tile, TilePlace } from './levels/index.ts';

export { findPath, type FlowField, flowField, type NavigationOptions, type Point } from './navigation/index.ts';

export { Baker, fitView, Quad, QuadFlag } from './draw/index.ts';
export type { Draw, DrawList, LineStyle, SpriteStyle, TextStyle, Viewport } from './draw/index.ts';

export { Animator, burst, Camera, flash, KeepInView, particles, shake, Sprite, squash } from './view/index.ts';
export { SquashAndStretch, Stage } from './view/index.ts';
export type { FrameOptions, GameView, ParticleEffect } from './view/index.ts';

export { createWorld, defineGame, loadArt, loadGame, loadLevelFile, readSave } from './game/index.ts';
export { levelChanges } from './game/index.ts';
export type { Command, Game, GameOptions, SaveData, Simulation, Snapshot, WorldOptions } from './game/index.ts';

export { FixedClock, formatLog, parseCondition, parseLog, Player, Recorder } from './replay/index.ts';
export type { Condition, Failure, Log, Mark } from './replay/index.ts';

export { explore, repair, shrink, solve } from './search/index.ts';
export type { Budget, FailingLog, Reach, SearchOptions, SearchProgress } from './search/index.ts';
export type { ExploreOptions, ExploreResult, ShrinkOptions, ShrinkResult } from './search/index.ts';
export type { RepairOptions, RepairResult, SolveOptions, SolveResult } from './search/index.ts';
