import type { Simulation } from '#core/game';
import { type Profile, Profiler } from '#core/profile';
import { addStyle, createElement, setText } from '../../dom/elements.ts';
import type { Panel, Tools } from '../tools.ts';
import { createTextButton } from './widgets.ts';

const REFRESH_INTERVAL_MS = 500;
// The first rule sizes the tabs by their labels, so that five fit in the narrowest panel.
const PROFILE_CSS = `
.rt-side .rt-tabs .rt-button { flex: auto; }
.rt-profile { width: calc(100% - 20px); margin: 0 10px 12px; border-collapse: collapse; font-variant-numeric: tabular-nums; }
.rt-profile :is(th, td) { padding: 2px 0 2px 8px; text-align: right; vertical-align: top; white-space: nowrap; }
.rt-profile :is(th, td):first-child { width: 100%; padding-left: 0; text-align: left; white-space: normal; overflow-wrap: anywhere; }
.rt-profile th { font-weight: normal; opacity: 0.6; }`;

function createTable(headings: readonly string[], rows: readonly string[][]): HTMLElement {
  const createRow = (tag: 'th' | 'td', cells: readonly string[]): HTMLElement =>
    createElement('tr', '', ...cells.map((cell) => createElement(tag, '', cell)));
  return createElement(
    'table',
    'rt-profile',
    createRow('th', headings),
    ...rows.map((cells) => createRow('td', cells)),
  );
}

function createTables({ rows, slowestTicks }: Profile): HTMLElement[] {
  const sectionRows = rows.map(({ name, milliseconds, share, calls }) => [
    name,
    milliseconds.toFixed(1),
    `${(100 * share).toFixed(0)}%`,
    String(calls),
  ]);
  const tickRows = slowestTicks.map(({ tick, milliseconds, dominant }) => [
    dominant.name,
    String(tick),
    milliseconds.toFixed(1),
  ]);
  return [
    createTable(['Name', 'ms', 'Share', 'Calls'], sectionRows),
    createTable(['Slowest ticks', 'Tick', 'ms'], tickRows),
  ];
}

/** The table of `replay --profile`, for the displayed world. The profiler is attached only between Start and Stop. */
export class ProfilePanel implements Panel {
  readonly title = 'Profile';
  readonly element: HTMLElement;
  readonly #tools: Tools;
  readonly #button = createTextButton('Start', () =>
    this.#recording ? this.#stopRecording() : this.#startRecording(),
  );
  readonly #status = createElement('span', 'rt-grow', 'Press Start, then play.');
  readonly #tables = createElement('div', 'rt-scroll');
  #recording: { readonly world: Simulation; readonly profiler: Profiler } | undefined;
  #nextRefreshTime = 0;

  constructor(tools: Tools) {
    const { signal } = tools.session;
    this.#tools = tools;
    this.element = createElement('div', '', createElement('div', 'rt-row', this.#button, this.#status), this.#tables);
    addStyle(document.body, PROFILE_CSS, signal);
    signal.addEventListener('abort', () => this.#stopRecording());
  }

  update(): void {
    // A restart, a hot reload or scrubbing replaces the world. Its results stay on screen.
    if (this.#recording?.world !== this.#tools.timeTravel.world) this.#stopRecording();
    else if (performance.now() >= this.#nextRefreshTime) this.#showProfile(this.#recording.profiler.createProfile());
  }

  #startRecording(): void {
    const { world } = this.#tools.timeTravel;
    this.#recording = { world, profiler: new Profiler(world, () => performance.now()) };
    setText(this.#button, 'Stop');
  }

  #stopRecording(): void {
    if (!this.#recording) return;
    this.#recording.profiler.detach();
    this.#showProfile(this.#recording.profiler.createProfile());
    this.#recording = undefined;
    setText(this.#button, 'Start');
  }

  #showProfile(profile: Profile): void {
    this.#nextRefreshTime = performance.now() + REFRESH_INTERVAL_MS;
    setText(this.#status, `${profile.milliseconds.toFixed(1)} ms in ${profile.ticks} ticks`);
    this.#tables.replaceChildren(...createTables(profile));
  }
}
