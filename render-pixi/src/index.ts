// The public API of `retick/pixi`. Each name is documented where it is defined.
export type { Controls, Device } from './input/types.ts';
export type { Guard, Host, MountOptions, Page, RunOptions } from './session/types.ts';
export type { Corner, Toolbar } from './ui/toolbar.ts';
export type { Session, Source } from './session/types.ts';
export type { Stop } from './dom/listeners.ts';
export type { Menu, MenuItem, MenuOptions, PauseMenuOptions } from './session/menus/types.ts';
export type { Sound, SoundFile, SoundOptions } from './audio/types.ts';

export type { QueryParameter } from './site/query.ts';

export { mount } from './session/mount.ts';
export { fetchFiles } from './session/fetch-files.ts';
export { type SavedGame, savedGame, type SavedGameOptions, type SaveFailure } from './session/saved-game.ts';
export { openControlsMenu } from './session/menus/controls-menu.ts';
export { openMenu } from './session/menus/menu.ts';
export { addPauseMenu } from './session/menus/pause-menu.ts';
export { addSound } from './audio/add-sound.ts';
export { PixiRenderer, type PixiRendererOptions } from './renderer/index.ts';
