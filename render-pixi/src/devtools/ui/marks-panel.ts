import { InputError, type Log, type Mark, type StateValue } from '#core';
import { formatCondition, formatValue, parseCondition, parseFrameName } from '#core/replay';
import { compileProbe } from '#core/world';
import { createElement } from '../../dom/elements.ts';
import type { Panel, Tools } from '../tools.ts';
import { createIconButton, createTextButton, createTextInput, ChangeDetector } from './widgets.ts';

const MAX_ROWS = 500;

/** Adds a `frame` line at the displayed tick. */
export function markFrame({ timeTravel, showInfo }: Tools, requestedName = ''): void {
  const { log } = timeTravel.pause();
  const { tick } = timeTravel.world;
  const name = parseFrameName(requestedName.trim().replaceAll(/\s+/g, '-') || `tick-${tick}`);
  const duplicate = log.entries.find(
    (entry) => entry.kind === 'frame' && entry.name.toLowerCase() === name.toLowerCase(),
  );
  if (duplicate) throw new InputError(`A frame named ${name} already exists at tick ${duplicate.tick}.`);
  timeTravel.addMark({ kind: 'frame', tick, name, debug: false });
  showInfo(`Marked the frame ${name}.`);
}

/** Adds an `expect` line for the value of `probe` at the displayed tick. */
export function markExpect({ timeTravel, showInfo }: Tools, probe: string): void {
  const { log } = timeTravel.pause();
  const { world } = timeTravel;
  const { tick } = world;
  const text = formatCondition({ probe, operator: '=', value: world.probe(probe) });
  // Validated first, since one unparsable line would invalidate the whole log.
  const condition = parseCondition(text);
  compileProbe(world.game.registry, condition.probe);
  const isNew = !log.entries.some(
    (entry) => entry.kind === 'expect' && entry.tick === tick && formatMark(entry) === text,
  );
  if (isNew) timeTravel.addMark({ kind: 'expect', tick, condition });
  showInfo(`Expecting ${text} at tick ${tick}.`);
}

type ListedMark = Exclude<Mark, { kind: 'check' }>;

const formatMark = (mark: ListedMark): string => (mark.kind === 'frame' ? mark.name : formatCondition(mark.condition));

/** The `frame` and `expect` lines of the log on screen. */
export class MarksPanel implements Panel {
  readonly title = 'Marks';
  readonly element: HTMLElement;
  readonly #tools: Tools;
  readonly #list = createElement('ul', 'rt-scroll rt-marks');
  readonly #name = createTextInput('rt-text rt-grow', 'Frame name', 'Name');
  readonly #marksChange = new ChangeDetector();

  constructor(tools: Tools) {
    this.#tools = tools;
    const add = Object.assign(createElement('button', 'rt-button', 'Add frame'), { type: 'submit' });
    const form = createElement('form', 'rt-row', this.#name, add);
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      tools.runAction(() => {
        markFrame(tools, this.#name.value);
        form.reset();
      });
    });
    this.element = createElement('div', '', this.#list, form);
  }

  update(log: Log): void {
    const { scrubber } = this.#tools.timeTravel;
    const marks = log.entries.filter((entry) => entry.kind === 'frame' || entry.kind === 'expect');
    const shown = marks.slice(0, MAX_ROWS);
    const actualValues = shown.map((mark) =>
      mark.kind === 'expect' ? scrubber?.prescanResults.getActualValue(mark) : undefined,
    );
    if (!this.#marksChange.hasChanged(scrubber, marks.length, ...shown, ...actualValues)) return;
    const hadFocus = this.#list.matches(':focus-within');
    const notes: string[] = [];
    if (marks.length === 0)
      notes.push('No marks yet. Mark a frame, or a field under Inspect, and save: the log is a test.');
    if (marks.length > MAX_ROWS) notes.push(`And ${marks.length - MAX_ROWS} more.`);
    const rows = shown.map((mark, index) => this.#createRow(mark, actualValues[index]));
    this.#list.replaceChildren(...rows, ...notes.map((note) => createElement('li', 'rt-empty', note)));
    if (hadFocus) (this.#list.querySelector('button') ?? this.#name).focus();
  }

  #createRow(mark: ListedMark, actualValue: StateValue | undefined): HTMLElement {
    const actualText = actualValue === undefined ? '' : formatValue(actualValue);
    const { timeTravel, runAction } = this.#tools;
    const text = formatMark(mark);
    const seekButton = createTextButton('', () => runAction(() => timeTravel.seek(mark.tick)), 'Go to this tick');
    const label = createElement('span', 'rt-grow', text);
    if (actualText) label.append(createElement('small', '', `but it is ${actualText}`));
    const icon = createElement('i', actualText ? 'rt-failed' : `rt-${mark.kind}`);
    seekButton.append(icon, label, createElement('span', 'rt-dim', String(mark.tick)));
    seekButton.ariaLabel = `${mark.kind} ${text} at tick ${mark.tick}${actualText && `, but it is ${actualText}`}`;
    const remove = createIconButton('close', `Remove ${text}`, () => runAction(() => timeTravel.removeMark(mark)));
    return createElement('li', '', seekButton, remove);
  }
}
