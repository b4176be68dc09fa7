import type { Draw, World } from '#core';
import { createElement, setText } from '../../dom/elements.ts';
import { COLOURS, drawRoute } from '../overlay.ts';
import type { Tools } from '../tools.ts';
import { ChangeDetector, createTextButton } from '../ui/widgets.ts';
import { describeRepair } from './describe-repair.ts';

/** Displays the repair's state over the game: the offer, the progress or the result. */
export class RepairCard {
  readonly element: HTMLElement;
  readonly #tools: Tools;
  readonly #heading = Object.assign(createElement('b', ''), { role: 'status' });
  readonly #details = createElement('p', '');
  readonly #progress = Object.assign(createElement('progress', 'rt-grow'), { ariaLabel: 'Search budget used' });
  readonly #start: HTMLButtonElement;
  readonly #cancel: HTMLButtonElement;
  readonly #stateChange = new ChangeDetector();

  constructor(tools: Tools) {
    const { repair, runAction } = (this.#tools = tools);
    this.#start = createTextButton('Repair', () => runAction(() => repair.run()), 'Repair the log (R)');
    this.#start.classList.add('rt-primary');
    this.#cancel = createTextButton('', () => repair.cancel());
    const footer = createElement('div', 'rt-row', this.#progress, this.#start, this.#cancel);
    this.element = createElement('section', 'rt-repair', this.#heading, this.#details, footer);
    Object.assign(this.element, { ariaLabel: 'Repair', hidden: true });
  }

  update(): void {
    const { state } = this.#tools.repair;
    if (!this.#stateChange.hasChanged(state)) return;
    const [heading = '', ...details] = describeRepair(state);
    const isRunning = state.status === 'running';
    this.element.hidden = state.status === 'idle';
    this.element.dataset.tone = state.status !== 'finished' ? 'plain' : state.result.blocked ? 'bad' : 'good';
    setText(this.#heading, heading);
    setText(this.#details, details.join('\n'));
    setText(this.#cancel, isRunning ? 'Cancel' : 'Dismiss');
    this.#start.hidden = state.status !== 'available';
    this.#cancel.hidden = !this.#start.hidden;
    Object.assign(this.#progress, { hidden: !isRunning, value: isRunning ? (state.progress?.spent ?? 0) : 0 });
  }

  /** Draws both routes of each player, if the repair failed. */
  draw(draw: Draw, world: World): void {
    const { state } = this.#tools.repair;
    if (state.status !== 'finished' || !state.result.blocked) return;
    for (const points of state.result.referencePaths) drawRoute(draw, world, points, COLOURS.ghost);
    for (const points of state.result.paths) drawRoute(draw, world, points, COLOURS.blocked);
  }
}
