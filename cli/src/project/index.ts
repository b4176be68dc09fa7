// `bundleScript` is in bundle.ts and not here, since importing it loads rolldown.
export { findSourceMap } from './compile-bundle.ts';
export { findGame, type GameLocation } from './find-game.ts';
export { runGameCode, runPainter } from './run-game-code.ts';
export { loadProject, type OpenedLog, openLog, type Project, readLog } from './load-project.ts';
export { resolveInternalPath, readOwnPackage } from './own-package.ts';
