export { assertCommandExists, type Command } from './commands.ts';
export { type CommandArgument, defineGame, type Game, type GameOptions, isGame, validateGame } from './define-game.ts';
export { getLoadedLevel, hasLevel, listAssets, loadArt, loadGame, loadLevelFile } from './load-game.ts';
export { getRunSeed, readSave, type SaveData } from './saves.ts';
export { createWorld, Simulation } from './simulation.ts';
export type { Snapshot } from './snapshot.ts';
export { formatInvariantViolation } from './violations.ts';
export { WORLD_OPTION_KEYS, type WorldOptions } from './world-options.ts';
export { levelChanges } from './level-changes.ts';
