import type {
  Binding,
  FrameOptions,
  Game,
  GameEvent,
  ReadFile,
  Recorder,
  SaveData,
  Simulation,
  WorldOptions,
} from '#core';
import type { Stop } from '../dom/listeners.ts';
import type { Controls } from '../input/types.ts';
import type { PixiRendererOptions } from '../renderer/index.ts';
import type { Toolbar } from '../ui/toolbar.ts';

/** How a run starts: its level, seed, tuning and saved game. */
export interface RunOptions extends Pick<WorldOptions, 'level' | 'tuning' | 'save'> {
  /** With `random`, each run gets a fresh seed, which goes into its log. */
  readonly seed?: number | 'random';
}

/** A game's HUD, menus and sound: the default export of `page.ts`. It runs once, before the first tick. */
export type Page = (session: Session) => void | Promise<void>;

/** Runs game code. `retick play` passes one that rejects clock reads and `Math.random`. */
export type Guard = <Result>(work: () => Result) => Result;

export interface MountOptions extends RunOptions {
  readonly page?: Page;
  /** Reads the game's files. By default they are fetched relative to the document URL. */
  readonly read?: ReadFile;
  /** Takes the keyboard focus immediately. By default the game waits for a click or the Tab key. */
  readonly focus?: boolean;
  /** Draws into a container of your own Pixi application. The element then holds only the HUD, and sets the size. */
  readonly into?: PixiRendererOptions['into'];
  readonly guard?: Guard;
}

/** A game that is running in a page. */
export interface Session {
  readonly game: Game;
  /** The displayed world. Do not cache it, since a restart replaces it, and modify it only through `command`. */
  readonly world: Simulation;
  /** Holds the canvas and all HTML over it. It has the class `retick`, and is a CSS size container. */
  readonly element: HTMLElement;
  /** The HUD container. It covers the canvas, ignores pointer events and is padded to the safe area, by at least 12 pixels. */
  readonly hud: HTMLElement;
  readonly toolbar: Toolbar;
  readonly controls: Controls;
  /** Frame options. Set `debug`, `flat`, `showLayers` or `overlay` at any time. */
  readonly frame: { -readonly [Key in Exclude<keyof FrameOptions, 'alpha' | 'fills'>]?: FrameOptions[Key] };
  /** Whether the game's attract bot is supplying the input. */
  readonly botIsPlaying: boolean;
  /** Aborts when the session ends. Pass it to `addEventListener`. */
  readonly signal: AbortSignal;
  /** For developer tools. */
  readonly host: Host;

  /** Calls `listener` for each game event named `name`, or every event for `*`, after its tick. Seeking emits none. */
  on(name: string, listener: (event: GameEvent) => void): Stop;
  /** Runs after each frame is drawn, also while paused. */
  onFrame(listener: (world: Simulation) => void): Stop;
  /** A shortcut for the page, such as `['Escape', 'PadStart']`. It is not logged, and is off while a menu is open. */
  onPress(bindings: readonly Binding[], listener: () => void): Stop;
  /** Logs a game command for the next tick. While paused, that one tick runs, so that the result is displayed. */
  command(name: string, ...args: (string | number)[]): void;
  /** Starts a new run and log. Omitted options default to those passed to `mount`. "Save last run" keeps the old log. */
  restart(options?: RunOptions): void;
  /** Stops the ticks until the result is called. Frames are still drawn. */
  pause(): Stop;
  /** Adds CSS until the session ends. A content security policy does not block it. */
  style(css: string): void;
  /** Downloads the log of this run. */
  saveReplay(): void;
  /** Stops the game, and frees its canvas, textures, listeners and sounds. */
  unmount(): void;
}

/** A world that is displayed instead of the live run, such as a replay being scrubbed. */
export interface Source {
  readonly world: Simulation;
  /** Called on each frame with its duration. Returns the interpolation alpha. A thrown error is displayed. */
  advance(seconds: number): number;
  /** Handles "Save replay" while this source is displayed. */
  save?(): void;
}

/** @internal Installed by `savedGame`, so that a game without saves bundles none of its code. */
export interface SaveHooks {
  /** Returns the save that a restart from `save` should use. */
  refreshSave(save: SaveData): SaveData;
  /** Called when `run` becomes the live run. */
  trackRun(run: Recorder): void;
  /** Called when the player has chosen the live run as a new game. */
  authoriseNewGame(): void;
}

/** The session control interface for developer tools. */
export interface Host {
  /** The live run. It is suspended while a source is displayed. */
  readonly recorder: Recorder;
  /** Whether the live run is paused by `pause`, a menu or an error. */
  readonly isPaused: boolean;
  /** @internal Whether page code is handling user input, as opposed to a game event or a timer. */
  readonly isHandlingUserInput: boolean;
  /** @internal Whether a listener of `on` or `onFrame` is running. */
  readonly isDispatching: boolean;
  /** @internal The source displayed instead of the live run. */
  readonly source: Source | undefined;
  /** @internal */
  saveHooks?: SaveHooks;
  /** @internal Handles the toolbar's "Save replay" instead of `Session.saveReplay`. */
  onSaveButton?: () => void;
  /** The rate of the live run. 1 is real time. */
  speed: number;
  /** Run all game code inside it, and no page code. */
  readonly guard: Guard;
  /** Draws over the frame, after the page's own overlay. */
  overlay?: FrameOptions['overlay'];
  /** Closes every menu that a page has open. */
  closeMenus(): void;
  /** Shows a source, or the live run again for `undefined`. */
  show(source: Source | undefined): void;
  /** Makes `recorder` the live run, displays it, and clears any error. Its game may be any that `load` returned. */
  takeOver(recorder: Recorder): void;
  /** Runs one tick of the live run, even while it is paused. */
  step(): void;
  /** Dispatches the events of the latest tick of `world` to page listeners. A source calls it unless it is seeking. */
  announce(world: Simulation): void;
  /** Loads the levels and art of `game`, and prepares the renderer for them. */
  load(game: Game, read?: ReadFile): Promise<Game>;
  /** Disposes of the current page and everything that it added, then runs `page`. */
  setPage(page: Page | undefined): Promise<void>;
  /** Shows an error as text, or hides the last one for `undefined`. */
  showError(error: unknown): void;
  /** @internal Shows a transient message to the player. The result hides it early. */
  showNotice(message: string): Stop;
  /** The world position under a pointer. */
  toWorld(pointer: { readonly clientX: number; readonly clientY: number }): { x: number; y: number };
}
