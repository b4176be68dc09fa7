import { type Draw, InputError, type Log, type ReadFile, type World } from '#core';
import { isGame } from '#core/game';
import { MAX_LOG_LENGTH } from '#core/replay';
import { getCameraTarget } from '#core/view';
import { filterUnbound } from '../input/controls.ts';
import type { Session } from '../session/types.ts';
import type { Site } from '../site/start-site.ts';
import { addStyle, downloadText } from '../dom/elements.ts';
import { MessageStore } from './messages.ts';
import { COLOURS, drawGhost, drawPath } from './overlay.ts';
import { RepairController } from './repair/repair-controller.ts';
import { createUploader, LogSaver, type SaveChoice, type SaveEndpoint, type SavePrompt } from './save/log-saver.ts';
import { showSaveDialog } from './save/save-dialog.ts';
import { parseCommentedLog } from './time/commented-log.ts';
import type { ReplayScrubber } from './time/replay-scrubber.ts';
import { type ReplayFile, TimeTravelController } from './time/time-travel-controller.ts';
import type { Tools } from './tools.ts';
import { TOOLS_CSS } from './ui/css.ts';
import { Dock } from './ui/dock.ts';
import { Toast } from './ui/toast.ts';
import { ChangeDetector } from './ui/widgets.ts';

/** The first of these that the game does not bind toggles the tools. None is a browser shortcut. */
const TOGGLE_KEYS = ['F2', 'F4', 'F8', 'F9'];

const RELOAD_ERROR_HEADINGS = {
  load: 'Not reloaded. The recording is safe.',
  recording: 'The new code cannot continue this recording. Edit again, or start a new run.',
};

export interface DevtoolsOptions {
  /** Reads the game's files. */
  readonly read: ReadFile;
  /** A log to open on start-up. */
  readonly replay?: ReplayFile;
  /** Without one, saving downloads the log. */
  readonly saveEndpoint?: SaveEndpoint;
}

/** The hot-reload message that the server sends when a source file changes. */
export interface ReloadMessage {
  /** A module whose `load` imports the new game and page. */
  readonly url: string;
  readonly compileError?: string;
}

/** The developer tools of one session. The dock is created on first open. */
export class Devtools implements Tools {
  readonly session: Session;
  readonly timeTravel: TimeTravelController;
  readonly repair: RepairController;
  readonly #read: ReadFile;
  readonly #messages = new MessageStore();
  readonly #toast = new Toast(this.#messages);
  readonly #saver: LogSaver;
  readonly #button: HTMLButtonElement;
  readonly #modeChange = new ChangeDetector();
  readonly #errorChange = new ChangeDetector();
  readonly #repairChange = new ChangeDetector();
  readonly #liveLogChange = new ChangeDetector();
  #log: Log | undefined;
  #dock: Dock | undefined;
  #reloadQueue = Promise.resolve();
  /** A hot reload pauses the live run only briefly, which must not open the tools. */
  #isReloading = false;

  constructor(session: Session, { read, replay, saveEndpoint }: DevtoolsOptions) {
    const { signal } = session;
    this.session = session;
    this.timeTravel = new TimeTravelController(session, this.showInfo, replay);
    this.repair = new RepairController(this.timeTravel, session.host.guard);
    this.#read = read;
    const upload = saveEndpoint && createUploader(saveEndpoint);
    this.#saver = new LogSaver(
      { upload, download: downloadText, prompt: (prompt) => this.#promptToSave(prompt) },
      this.#messages,
    );
    session.host.onSaveButton = () => void this.runAction(() => this.saveLog());
    this.timeTravel.save = () =>
      void this.runAction(async () => this.#saver.download(await this.timeTravel.exportLog()));
    this.#button = session.toolbar.button('Tools', () => (this.isOpen ? this.close() : this.open()));
    this.#button.title = `Timeline, inspector and tuning (${this.#toggleKey})`;
    this.#button.ariaExpanded = 'false';
    // Appended last, so that a hot reload of the page does not move it.
    this.#button.parentElement!.append(this.#button);
    addStyle(document.body, TOOLS_CSS, signal);
    document.body.append(this.#toast.element);
    session.host.overlay = (draw, world) => this.#draw(draw, world);
    session.onFrame(() => this.#update());
    addEventListener('keydown', (event) => this.#onKey(event), { signal });
    this.#acceptDrops();
    signal.addEventListener('abort', () => {
      this.#hide();
      this.#toast.element.remove();
    });
  }

  get isOpen(): boolean {
    return this.#dock?.element.isConnected ?? false;
  }

  readonly showInfo = (text: string): void => this.#messages.showInfo(text);

  readonly runAction = (action: () => unknown): Promise<unknown> =>
    Promise.try(action).catch((error: unknown) => this.#messages.showError('action', error));

  open(): void {
    if (this.isOpen) return;
    const openFile = (file: File): void => void this.runAction(() => this.#openFile(file));
    this.#dock ??= new Dock(this, { toggleKey: this.#toggleKey, openFile, close: () => this.close() });
    document.body.append(this.#dock.element);
    document.documentElement.classList.add('rt-open');
    this.#button.ariaExpanded = 'true';
    if (this.timeTravel.scrubber) this.#dock.focus();
  }

  /** Hides the tools, and resumes live play from the displayed tick. */
  close(): void {
    this.#hide();
    this.repair.cancel();
    this.session.element.focus();
    this.runAction(() => this.timeTravel.leave());
  }

  async saveLog(promptsForName = false): Promise<void> {
    await this.#saver.save(await this.timeTravel.exportLog(), promptsForName);
  }

  async #promptToSave(prompt: SavePrompt): Promise<SaveChoice | undefined> {
    const resume = this.session.pause();
    return showSaveDialog(prompt).finally(resume);
  }

  /** Opens a log for scrubbing. Parse errors are thrown with `file:line` and the cause. */
  async openLog(source: string | Uint8Array, file: string, tick = 0): Promise<ReplayScrubber> {
    const scrubber = await this.timeTravel.open(parseCommentedLog(source, file), tick);
    this.#messages.clearError('action');
    this.open();
    return scrubber;
  }

  /** Replays the recording under the new code. Reloads are serialised. */
  reload(message: ReloadMessage): void {
    this.#reloadQueue = this.#reloadQueue.then(() => this.#reload(message));
  }

  async #reload({ url, compileError }: ReloadMessage): Promise<void> {
    let source: keyof typeof RELOAD_ERROR_HEADINGS = 'load';
    try {
      if (compileError !== undefined) throw new InputError(compileError);
      const { load }: Pick<Site, 'load'> = await import(/* @vite-ignore */ url);
      const [{ default: defined }, { default: page }] = await load();
      if (!isGame(defined)) throw new InputError("The module's default export is not a game.");
      const game = await this.session.host.load(defined, this.#read);
      this.#messages.clearError('load');
      source = 'recording';
      this.#isReloading = true;
      await this.timeTravel.reload({ game, page });
    } catch (error) {
      this.#messages.showError(source, error, RELOAD_ERROR_HEADINGS[source]);
    } finally {
      this.#isReloading = false;
    }
  }

  get #toggleKey(): string {
    return filterUnbound(this.session.controls, TOGGLE_KEYS)[0] ?? 'Pause';
  }

  /** Runs in the bubble phase on the window, so a game or page binding takes priority. */
  #onKey(event: KeyboardEvent): void {
    const { code, defaultPrevented, repeat, ctrlKey, altKey, metaKey } = event;
    if (defaultPrevented || repeat || ctrlKey || altKey || metaKey || code !== this.#toggleKey) return;
    event.preventDefault();
    if (this.isOpen && this.timeTravel.scrubber) return this.close();
    this.runAction(() => this.timeTravel.pause());
    this.open();
  }

  #hide(): void {
    this.#dock?.element.remove();
    document.documentElement.classList.remove('rt-open', 'rt-review');
    this.#button.ariaExpanded = 'false';
  }

  async #openFile(file: File): Promise<void> {
    // One byte over the limit is enough for the parser to reject the file.
    const scrubber = await this.openLog(await file.slice(0, MAX_LOG_LENGTH + 1).bytes(), file.name);
    scrubber.isPlaying = true;
  }

  #acceptDrops(): void {
    const { signal } = this.session;
    const hasFiles = ({ dataTransfer }: DragEvent): boolean => dataTransfer?.types.includes('Files') ?? false;
    addEventListener('dragover', (event) => hasFiles(event) && event.preventDefault(), { signal });
    const onDrop = (event: DragEvent): void => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      this.runAction(() => this.#openFile(event.dataTransfer!.files[0]));
    };
    addEventListener('drop', onDrop, { signal });
  }

  #update(): void {
    const { timeTravel, session } = this;
    timeTravel.detectRestart();
    this.#updateMessages();
    if (this.#isReloading && !this.isOpen) return;
    const { scrubber, world } = timeTravel;
    if (!this.#isReloading && this.#modeChange.hasChanged(scrubber === undefined)) {
      // Entering scrub mode opens the tools, and resuming live play returns the focus to the game.
      if (scrubber) this.open();
      if (scrubber && !this.#dock!.element.matches(':focus-within')) this.#dock!.focus();
      if (!scrubber && this.isOpen) session.element.focus();
    }
    if (!this.isOpen) return;
    document.documentElement.classList.toggle('rt-review', scrubber !== undefined);
    if (!scrubber && this.#liveLogChange.hasChanged(world, world.tick)) this.#log = timeTravel.log;
    this.#dock!.update(scrubber?.log ?? this.#log!);
  }

  /** Shows or clears each message that depends on the state. */
  #updateMessages(): void {
    const messages = this.#messages;
    const { scrubber, isRunningLatestBuild } = this.timeTravel;
    const failure = scrubber?.prescanResults.error;
    if (!this.#isReloading && this.#errorChange.hasChanged(failure)) {
      if (failure)
        messages.showError('game', failure.error, `The game throws at tick ${failure.tick}. The recording is safe.`);
      else messages.clearError('game');
    }
    if (!this.#isReloading && isRunningLatestBuild) messages.clearError('recording');
    const { state } = this.repair;
    if (this.#repairChange.hasChanged(state) && state.status === 'available' && !this.isOpen && messages.info)
      messages.showInfo(`${messages.info.text}\nNow ${state.cause}. The tools can repair the log.`);
    this.#toast.update();
  }

  #draw(draw: Draw, world: World): void {
    const { ghost, scrubber } = this.timeTravel;
    const { path: previousPath, livePath } = ghost;
    const target = getCameraTarget(world);
    if (previousPath) drawPath(draw, world, previousPath, COLOURS.ghost, true);
    const path = scrubber ? scrubber.prescanResults.path : previousPath && livePath;
    if (path && (this.isOpen || previousPath)) drawPath(draw, world, path, COLOURS.trail);
    if (previousPath && target) drawGhost(draw, world, previousPath, target);
    if (this.isOpen) this.#dock!.draw(draw, world);
  }
}
