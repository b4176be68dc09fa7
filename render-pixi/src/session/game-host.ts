import { FixedClock, type Game, type GameEvent, loadArt, loadGame, Recorder, type Simulation } from '#core';
import { listAssets } from '#core/game';
import { Devices } from '../input/devices.ts';
import { downloadLog } from '../dom/elements.ts';
import { addFullscreenToggle } from '../ui/fullscreen.ts';
import type { Shell } from '../ui/shell.ts';
import { collapseDuringPlay, createToolbar } from '../ui/toolbar.ts';
import { fetchFiles } from './fetch-files.ts';
import { runFrames } from './frame-loop.ts';
import { Listeners, type Stop } from '../dom/listeners.ts';
import { LiveRun } from './live-run.ts';
import { addMenuButton } from './menus/toolbar-menu.ts';
import { PageSession, type SessionHost } from './page-session.ts';
import type { Screen } from './screen.ts';
import type { Guard, Host, MountOptions, Page, RunOptions, Session, Source } from './types.ts';

/** Runs one mounted game: each frame it reads the devices, steps the live run or a source, and draws. */
export class GameHost implements SessionHost {
  speed = 1;
  overlay: Host['overlay'];
  saveHooks: Host['saveHooks'];
  onSaveButton: Host['onSaveButton'];
  readonly guard: Guard;
  readonly shell: Shell;
  readonly devices: Devices;
  readonly frame: Session['frame'] = {};
  readonly eventListeners = new Listeners<(event: GameEvent) => void>();
  readonly frameListeners = new Listeners<(world: Simulation) => void>();
  readonly pauses = new Listeners<true>();
  readonly #options: MountOptions;
  readonly #screen: Screen;
  readonly #clock = new FixedClock();
  #liveRun!: LiveRun;
  /** The last run that a restart ended, retained for "Save last run". */
  #lastRun: Recorder | undefined;
  #source: Source | undefined;
  #pageLifetime = new AbortController();
  #dispatchDepth = 0;

  constructor(shell: Shell, screen: Screen, game: Game, options: MountOptions) {
    this.shell = shell;
    this.#screen = screen;
    this.#options = options;
    this.guard = options.guard ?? ((work) => work());
    this.devices = new Devices(shell.element, game, (message) => shell.showNotice(message), shell.signal);
    shell.signal.addEventListener('abort', () => this.#pageLifetime.abort());
  }

  /** Loads `game`, runs its page and starts the frame loop. Returns the root session, which persists across `setPage`. */
  async start(game: Game): Promise<Session> {
    this.#startRun(await this.load(game), {});
    const session = new PageSession(this, this.shell.signal);
    addMenuButton(session, this.shell.toolbar);
    // With `into`, the canvas is outside the element, so the host application owns fullscreen.
    if (!this.#options.into) addFullscreenToggle(this.shell);
    session.toolbar.button('Save replay', () => (this.onSaveButton ? this.onSaveButton() : session.saveReplay()));
    await this.setPage(this.#options.page);
    if (this.world.tick === 0) this.announce(this.world);
    const updateToolbar = collapseDuringPlay(this.shell, () => this.devices.usesAim);
    const onFrame = (seconds: number): void => {
      this.#runFrame(seconds);
      updateToolbar(seconds, !this.isPaused && !this.#source);
    };
    runFrames(this.shell.element, { onFrame, onResume: () => this.devices.clearBufferedPresses() }, this.shell.signal);
    return session;
  }

  get recorder(): Recorder {
    return this.#liveRun.recorder;
  }

  get world(): Simulation {
    return (this.#source ?? this.recorder).world;
  }

  get isPaused(): boolean {
    return this.pauses.last !== undefined || this.shell.hasError || this.#screen.isContextLost;
  }

  get isHandlingUserInput(): boolean {
    return this.devices.isHandlingUserInput;
  }

  get isDispatching(): boolean {
    return this.#dispatchDepth > 0;
  }

  get botIsPlaying(): boolean {
    return !this.#source && this.#liveRun.botIsPlaying;
  }

  async load(game: Game, read = this.#options.read ?? fetchFiles((path) => path)): Promise<Game> {
    const loaded = await loadGame(game, read);
    await Promise.all([loadArt(loaded, read), this.#screen.renderer.prepare(listAssets(loaded))]);
    return loaded;
  }

  async setPage(page: Page | undefined): Promise<void> {
    this.#pageLifetime.abort();
    this.#pageLifetime = new AbortController();
    if (!this.shell.signal.aborted) await page?.(new PageSession(this, this.#pageLifetime.signal));
  }

  restart(options: RunOptions): void {
    const { recorder, hasUserInput } = this.#liveRun;
    const shouldRetain = hasUserInput || this.shell.hasError;
    this.#startRun(recorder.world.game, options);
    if (shouldRetain) this.#retainLastRun(recorder);
    this.announce(this.world);
  }

  #retainLastRun(run: Recorder): void {
    const { toolbar, signal } = this.shell;
    if (!this.#lastRun)
      createToolbar(toolbar, signal).button('Save last run', () => downloadLog(this.#lastRun!, '-last'));
    this.#lastRun = run;
  }

  #startRun(game: Game, options: RunOptions): void {
    const { level, seed: requestedSeed, tuning, save: requestedSave } = { ...this.#options, ...options };
    const seed = requestedSeed === 'random' ? crypto.getRandomValues(new Uint32Array(1))[0] : requestedSeed;
    const save = requestedSave && (this.saveHooks?.refreshSave(requestedSave) ?? requestedSave);
    const view = this.#screen.fit(game.view);
    this.takeOver(this.guard(() => new Recorder(game, { level, seed, tuning, save, view, cosmetics: true })));
  }

  takeOver(recorder: Recorder): void {
    this.devices.setGame(recorder.world.game);
    this.#liveRun = new LiveRun(recorder);
    this.#source = undefined;
    this.saveHooks?.trackRun(recorder);
    this.showError(undefined);
  }

  get source(): Source | undefined {
    return this.#source;
  }

  closeMenus(): void {
    for (const menu of this.shell.element.querySelectorAll('.retick-menu')) menu.dispatchEvent(new Event('close'));
  }

  show(source: Source | undefined): void {
    this.#source = source;
  }

  command(name: string, args: readonly (string | number)[]): void {
    // A page that handles a replay's events must not write to the suspended live run.
    if (this.#source) return;
    this.recorder.command(name, ...args);
    this.#liveRun.hasCommand = true;
  }

  step(): void {
    const live = this.#liveRun;
    const input = this.devices.sample();
    this.guard(() => live.step(input));
    this.announce(live.recorder.world);
  }

  announce(world: Simulation): void {
    for (const event of world.events) this.#dispatch(this.eventListeners, event);
  }

  #dispatch<Argument>(listeners: Listeners<(argument: Argument) => void>, argument: Argument): void {
    this.#dispatchDepth++;
    try {
      for (const listener of listeners) listener(argument);
    } finally {
      this.#dispatchDepth--;
    }
  }

  showNotice(message: string): Stop {
    return this.shell.showNotice(message);
  }

  showError(error: unknown): void {
    this.shell.showError(error);
  }

  toWorld(pointer: Pick<MouseEvent, 'clientX' | 'clientY'>): { x: number; y: number } {
    return this.#screen.toWorld(pointer);
  }

  #runFrame(seconds: number): void {
    let alpha = 1;
    this.#runWithErrorDisplay(() => {
      this.devices.poll((pointer) => this.toWorld(pointer), this.recorder.world);
      this.#liveRun.resize(this.#screen.fit(this.world.game.view));
      if (this.#source || this.isPaused) this.devices.clearBufferedPresses();
      alpha = this.#source ? this.#source.advance(seconds) : this.#advanceLive(seconds);
    });
    if (!this.shell.signal.aborted) this.#runWithErrorDisplay(() => this.#draw(alpha));
  }

  #advanceLive(seconds: number): number {
    if (!this.isPaused) {
      // A listener may pause, restart or unmount after any tick.
      const canStep = (): boolean => !this.isPaused && !this.#source && !this.shell.signal.aborted;
      for (let pendingTicks = this.#clock.advance(seconds, this.speed); pendingTicks > 0 && canStep(); pendingTicks--)
        this.step();
    } else if (this.#liveRun.hasCommand && !this.shell.hasError) {
      this.step();
    }
    return this.#clock.alpha;
  }

  #draw(alpha: number): void {
    const { world } = this;
    const overlay: Host['overlay'] = (draw, drawnWorld) => {
      this.frame.overlay?.(draw, drawnWorld);
      draw.reset();
      this.overlay?.(draw, drawnWorld);
    };
    this.#screen.fit(world.game.view);
    // The live world receives a new view size on its next tick, which a pause defers.
    const fills = !this.#source;
    this.#screen.present(
      this.guard(() => this.#screen.compose(world, this.shell.layout, { ...this.frame, alpha, overlay, fills })),
    );
    this.#dispatch(this.frameListeners, world);
  }

  /** Shows only the first error, since later ones are usually its consequences. */
  #runWithErrorDisplay(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (this.shell.hasError) return;
      console.error(error);
      this.showError(error ?? `The game threw ${error}.`);
    }
  }
}
