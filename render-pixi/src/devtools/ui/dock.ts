import type { Draw, Log, World } from '#core';
import { createElement } from '../../dom/elements.ts';
import { RepairCard } from '../repair/repair-card.ts';
import type { Panel, Tools } from '../tools.ts';
import { TuningPanel } from '../tuning/tuning-panel.ts';
import { type DockControls, findCommand, type Commands, createCommands } from './commands.ts';
import { Inspector, pickObject } from './inspector.ts';
import { manageFocus } from './key-routing.ts';
import { createKeysPanel } from './keys-panel.ts';
import { MarksPanel } from './marks-panel.ts';
import { ProfilePanel } from './profile-panel.ts';
import { Timeline } from './timeline.ts';
import { Transport } from './transport.ts';
import { createIconButton, createTextButton } from './widgets.ts';

export interface DockOptions {
  readonly toggleKey: string;
  openFile(file: File): void;
  close(): void;
}

/** The timeline and side panels. It is outside the game's element, so their key events are separate. */
export class Dock implements DockControls {
  readonly element = createElement('div', 'rt rt-dock');
  readonly close: () => void;
  readonly #tools: Tools;
  readonly #commands: Commands;
  readonly #transport: Transport;
  readonly #timeline: Timeline;
  readonly #inspector: Inspector;
  readonly #repairCard: RepairCard;
  readonly #tabs = new Map<Panel, HTMLButtonElement>();
  readonly #fileInput = Object.assign(createElement('input', ''), { type: 'file', accept: '.replay', hidden: true });
  #panel: Panel;
  /** Increases when the buttons wrap or a game has many actions. */
  #bottomHeight = 0;

  constructor(tools: Tools, { toggleKey, openFile, close }: DockOptions) {
    this.close = close;
    this.#tools = tools;
    this.#commands = createCommands(tools, this);
    this.#transport = new Transport(tools, this.#commands);
    this.#timeline = new Timeline(tools);
    this.#repairCard = new RepairCard(tools);
    this.#panel = this.#inspector = new Inspector(tools);
    const keysPanel = createKeysPanel(this.#commands, toggleKey);
    const panels = [this.#inspector, new TuningPanel(tools), new MarksPanel(tools), new ProfilePanel(tools), keysPanel];
    for (const panel of panels) {
      const tab = createTextButton(panel.title, () => this.#select(panel));
      this.#tabs.set(panel, Object.assign(tab, { role: 'tab' }));
      Object.assign(panel.element, { role: 'tabpanel', ariaLabel: panel.title, className: 'rt-panel' });
    }
    const tabs = createElement('div', 'rt-tabs', ...this.#tabs.values());
    Object.assign(tabs, { role: 'tablist', ariaLabel: 'Panels' });
    const closeButton = createIconButton('close', 'Close the tools', close, 'Close the tools (Esc)');
    const head = createElement('header', '', tabs, closeButton);
    const side = createElement('aside', 'rt-side', head, ...panels.map(({ element }) => element));
    const bottom = createElement('section', 'rt-bottom', this.#transport.element, this.#timeline.element);
    bottom.append(this.#fileInput);
    side.ariaLabel = 'Developer tools';
    bottom.ariaLabel = 'Time travel';
    this.element.append(bottom, side, this.#repairCard.element);
    new ResizeObserver(() => (this.#bottomHeight = bottom.offsetHeight)).observe(bottom);
    this.#select(this.#panel);
    this.#fileInput.addEventListener('change', () => {
      for (const file of this.#fileInput.files!) openFile(file);
      this.#fileInput.value = '';
    });
    this.#addListeners();
  }

  /** Focuses the timeline. */
  focus(): void {
    this.#timeline.slider.focus();
  }

  zoom(factor: number): void {
    this.#timeline.zoom(factor);
  }

  chooseFile(): void {
    this.#fileInput.click();
  }

  showTab(title: string): void {
    const [panel, tab] = this.#tabs.entries().find(([candidate]) => candidate.title === title)!;
    this.#select(panel);
    tab.focus();
  }

  update(log: Log): void {
    // Resized here, because doing so inside the observer callback raises a ResizeObserver loop error.
    if (this.#bottomHeight > 0) document.documentElement.style.setProperty('--rt-measured', `${this.#bottomHeight}px`);
    this.#transport.update(log);
    this.#timeline.update(log);
    this.#repairCard.update();
    this.#panel.update?.(log);
  }

  draw(draw: Draw, world: World): void {
    this.#repairCard.draw(draw, world);
    this.#panel.draw?.(draw);
  }

  #select(selectedPanel: Panel): void {
    this.#panel = selectedPanel;
    for (const [panel, tab] of this.#tabs) {
      panel.element.hidden = panel !== selectedPanel;
      tab.ariaSelected = String(panel === selectedPanel);
    }
  }

  #addListeners(): void {
    const { session, timeTravel } = this.#tools;
    const { signal } = session;
    addEventListener('keydown', (event) => this.#onKey(event), { signal, capture: true });
    const onClick = (event: MouseEvent): void => {
      // In live play a click may be gameplay input, so it never changes the tab.
      if (!this.element.isConnected || event.target !== session.element) return;
      const object = pickObject(timeTravel.world, session.host.toWorld(event));
      if (timeTravel.scrubber) this.#select(this.#inspector);
      if (timeTravel.scrubber || object) this.#inspector.selectObject(object);
    };
    session.element.addEventListener('click', onClick, { signal });
    manageFocus(this.element, () => (timeTravel.scrubber ? this.focus() : session.element.focus()));
  }

  /** Shortcuts apply only while the game takes no input: the dock has the focus, or a replay is displayed. */
  #onKey(event: KeyboardEvent): void {
    const { timeTravel, runAction } = this.#tools;
    if (!this.element.isConnected || !(timeTravel.scrubber || this.element.contains(event.target as Node))) return;
    const command = findCommand(this.#commands, event);
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    const { back, forward, backSecond, forwardSecond } = this.#commands;
    if (!event.repeat || [back, forward, backSecond, forwardSecond].includes(command)) runAction(command.run);
  }
}
