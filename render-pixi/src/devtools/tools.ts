import type { Draw, Log } from '#core';
import type { Session } from '../session/types.ts';
import type { RepairController } from './repair/repair-controller.ts';
import type { TimeTravelController } from './time/time-travel-controller.ts';

/** The context shared by the devtools components. */
export interface Tools {
  readonly session: Session;
  readonly timeTravel: TimeTravelController;
  readonly repair: RepairController;
  /** Saves the log, under a name that the user chooses if `promptsForName`. */
  saveLog(promptsForName?: boolean): Promise<void>;
  /** Shows a transient message. */
  showInfo(text: string): void;
  /** Runs `action`, and displays any error until the next message. */
  runAction(action: () => unknown): void;
}

/** One tab of the side panel. */
export interface Panel {
  readonly title: string;
  readonly element: HTMLElement;
  /** Called on each frame while it is shown. */
  update?(log: Log): void;
  /** Draws over the game while it is shown. */
  draw?(draw: Draw): void;
}
