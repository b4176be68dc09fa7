import { type Draw, type Game, type Log, Platformer, type Tunable } from '#core';
import { getCameraTarget } from '#core/view';
import { createElement, setText } from '../../dom/elements.ts';
import type { Panel, Tools } from '../tools.ts';
import { createTextButton } from '../ui/widgets.ts';
import { Arcs } from './arcs.ts';
import type { Arc } from './jump-arc.ts';
import type { Sliders } from './sliders.ts';
import { formatAsCode, getComponentValues, listChangedValues, type TunedValues } from '../time/tuned-values.ts';

const formatArcCells = ({ height, distance, seconds }: Arc): string[] => [
  `${height.toFixed(1)} px`,
  `${distance.toFixed(0)} px`,
  `${seconds.toFixed(2)} s`,
];

/** Edits tunables through the log's `set` lines, and shows the resulting jump arcs. */
export class TuningPanel implements Panel {
  readonly title = 'Tuning';
  readonly element: HTMLElement;
  readonly #tools: Tools;
  readonly #arcs = new Arcs();
  readonly #arcTable = createElement('table', 'rt-figures');
  readonly #arcRows = [createElement('tr', 'rt-full'), createElement('tr', 'rt-tapped')];
  readonly #pane = createElement('div', 'rt-scroll rt-pane');
  readonly #changedCountLabel = createElement('span', 'rt-dim rt-grow');
  readonly #buttons = [
    createTextButton('Reset', () => this.#tools.runAction(() => this.#tools.timeTravel.resetTuning())),
    createTextButton('Copy as code', () => this.#copyAsCode()),
  ];
  readonly #expandedGroups = new Map<string, boolean>();
  #sliders: Sliders | undefined;
  #game: Game | undefined;
  #values: TunedValues = new Map();

  constructor(tools: Tools) {
    this.#tools = tools;
    const headings = ['Jump', 'Height', 'Length', 'Time'].map((text) => createElement('th', '', text));
    this.#arcTable.append(createElement('tr', '', ...headings), ...this.#arcRows);
    for (const [index, name] of ['Held', 'Tapped'].entries()) {
      const cells = headings.slice(1).map(() => createElement('td', ''));
      this.#arcRows[index].append(createElement('th', '', name), ...cells);
    }
    const footer = createElement('div', 'rt-row', this.#changedCountLabel, ...this.#buttons);
    this.element = createElement('div', '', this.#arcTable, this.#pane, footer);
  }

  update(log: Log): void {
    const { world, tuning, scrubber } = this.#tools.timeTravel;
    this.#values = tuning;
    if (world.game !== this.#game) this.#tools.runAction(() => this.#rebuild(world.game));
    this.#sliders?.syncValues(this.#values);
    const changedCount = listChangedValues(this.#values).length;
    setText(this.#changedCountLabel, changedCount > 0 ? `${changedCount} changed` : 'As in the code');
    const [resetButton, copyButton] = this.#buttons;
    resetButton.ariaDisabled = String(changedCount === 0 && !log.entries.some(({ kind }) => kind === 'set'));
    copyButton.ariaDisabled = String(changedCount === 0);

    const arcs = this.#arcs;
    arcs.update(world, scrubber?.prescanResults.path, (target) =>
      getComponentValues(tuning, target, Platformer.definition),
    );
    this.#arcTable.hidden = !arcs.full;
    for (const [row, arc] of [arcs.full, arcs.tapped].entries()) {
      for (const [cell, text] of (arc ? formatArcCells(arc) : []).entries())
        setText(this.#arcRows[row].cells[cell + 1], text);
    }
  }

  draw(draw: Draw): void {
    this.#arcs.draw(draw);
  }

  async #rebuild(game: Game): Promise<void> {
    this.#game = game;
    this.#sliders?.dispose();
    this.#sliders = undefined;
    if (this.#values.size === 0) {
      return this.#pane.replaceChildren(createElement('p', 'rt-empty', 'This game has no fields made with tunable().'));
    }
    const { Sliders } = await import('./sliders.ts');
    if (game !== this.#game) return;
    this.#pane.replaceChildren();
    // The camera target's gameplay tunables sort first, and cosmetic ones last.
    const target = getCameraTarget(this.#tools.timeTravel.world)?.name;
    const getSortRank = ({ objectName, definition }: Tunable): number =>
      (definition.options.cosmetic ? 2 : 0) + (target !== undefined && objectName === target ? 0 : 1);
    const tunables = [...this.#values.keys()].sort((a, b) => getSortRank(a) - getSortRank(b));
    this.#sliders = new Sliders(this.#pane, tunables, this.#expandedGroups, this.#setValue.bind(this));
  }

  #setValue(tunable: Tunable, value: number): void {
    if (this.#values.get(tunable) === value) return;
    this.#tools.runAction(() => this.#tools.timeTravel.tune(tunable, value));
  }

  #copyAsCode(): void {
    const code = formatAsCode(this.#game!, this.#values);
    if (code === '') return;
    this.#tools.runAction(async () => {
      await navigator.clipboard.writeText(code);
      this.#tools.showInfo(`Copied:\n${code}`);
    });
  }
}
