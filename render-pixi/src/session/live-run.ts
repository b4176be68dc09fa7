import { Camera, type InputFrame, type Recorder, toTicks } from '#core';
import { AttractSwitch } from '#core/input';
import type { Size } from '#core/replay';

const DEFAULT_RESUME_SECONDS = 10;

/** A recording in progress. It selects user or attract-bot input for each tick. */
export class LiveRun {
  readonly recorder: Recorder;
  /** Whether a command is queued for the next tick. */
  hasCommand = false;
  /** Whether the run has user input or a command. The run behind a title screen has neither. */
  hasUserInput: boolean;
  readonly #attract: AttractSwitch | undefined;
  #view: Size;

  constructor(recorder: Recorder) {
    this.recorder = recorder;
    const { world } = recorder;
    this.hasUserInput = world.tick > 0;
    const { attract } = world.game.options;
    this.#attract =
      attract && new AttractSwitch(world.game.actions, toTicks(attract.resumeAfter ?? DEFAULT_RESUME_SECONDS));
    const { viewWidth: width, viewHeight: height } = world.get(Camera);
    this.#view = { width, height };
    // A takeover in mid-run counts as user input, so the bot waits for its idle timeout.
    if (world.tick > 0) this.#attract?.shouldBotPlay(world.game.actions.emptyFrame().fill(1));
  }

  get botIsPlaying(): boolean {
    return this.#attract?.botIsPlaying ?? false;
  }

  /** Logs the size of the view if it has changed. */
  resize(view: Size): void {
    if (view.width !== this.#view.width || view.height !== this.#view.height) this.recorder.resize((this.#view = view));
  }

  step(userInput: InputFrame): void {
    const { world } = this.recorder;
    const { attract } = world.game.options;
    this.hasUserInput ||= this.hasCommand || world.game.actions.isActive(userInput);
    this.hasCommand = false;
    const isBotTurn = this.#attract?.shouldBotPlay(userInput);
    this.recorder.step(isBotTurn ? world.read((readOnlyWorld) => attract!.bot(readOnlyWorld)) : userInput);
  }
}
