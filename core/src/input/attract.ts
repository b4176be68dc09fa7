import type { ActionSet, InputFrame } from './actions.ts';

/** Selects user input or bot input for each tick. The two are never mixed. */
export class AttractSwitch {
  readonly #actions: ActionSet;
  readonly #resumeTicks: number;
  #idleTicks: number;

  constructor(actions: ActionSet, resumeTicks: number) {
    this.#actions = actions;
    this.#resumeTicks = resumeTicks;
    this.#idleTicks = Infinity;
  }

  get botIsPlaying(): boolean {
    return this.#idleTicks > this.#resumeTicks;
  }

  /** Takes one tick of user input and returns whether the bot plays that tick. Aim actions do not count as activity. */
  shouldBotPlay(userInput: InputFrame): boolean {
    this.#idleTicks = this.#actions.isActive(userInput) ? 0 : this.#idleTicks + 1;
    return this.botIsPlaying;
  }
}
