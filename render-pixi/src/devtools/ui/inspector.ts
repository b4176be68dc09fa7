import { describeSingletons } from '#core/world';
import {
  Body,
  describeObject,
  type Draw,
  type GameObject,
  Segment,
  type Simulation,
  Sprite,
  type StateValue,
} from '#core';
import { formatValue } from '#core/replay';
import { getCameraTarget } from '#core/view';
import { createElement, setText } from '../../dom/elements.ts';
import { computeObjectBox, COLOURS, getHairlineWidth, drawBoxOutline } from '../overlay.ts';
import type { Panel, Tools } from '../tools.ts';
import { markExpect } from './marks-panel.ts';
import { createSelect, createTextButton, createTextInput, ChangeDetector } from './widgets.ts';

const WORLD = 'world';
const MAX_LISTED = 2000;
/** The maximum distance from an object's box at which a click selects it, in pixels. */
const PICK_RADIUS = 16;

/** The object nearest to a point. Ties go to the smallest, which is the hardest to click. */
export function pickObject(world: Simulation, { x, y }: { x: number; y: number }): GameObject | undefined {
  const candidates = world.objects.flatMap((object) => {
    const { left, top, width, height } = computeObjectBox(object);
    const distance = Math.max(0, left - x, x - left - width, top - y, y - top - height);
    return object.isTerrain || distance > PICK_RADIUS ? [] : { object, distance, area: width * height };
  });
  return candidates.sort((a, b) => a.distance - b.distance || a.area - b.area)[0]?.object;
}

const formatShortValue = (value: StateValue): string =>
  typeof value === 'number' ? String(Number(value.toFixed(3))) : formatValue(value);

/** A display name for an unnamed level collider, such as a ladder's top. Returns `undefined` for any other object. */
function getTerrainName(object: GameObject): string | undefined {
  const body = object.maybe(Body);
  const collider = body?.type === 'static' ? body : object.maybe(Segment);
  if (!collider || object.has(Sprite) || !object.label.startsWith('object@')) return undefined;
  return `${collider.oneWay ? 'One-way' : 'Solid'} at ${formatShortValue(object.x)}, ${formatShortValue(object.y)}`;
}

/** Lists the fields of one object or of the singletons, each with a button that adds an `expect` line. */
export class Inspector implements Panel {
  readonly title = 'Inspect';
  readonly element: HTMLElement;
  readonly #tools: Tools;
  readonly #objectSelect = createSelect(
    'Object',
    (value) => (this.#selectedId = value === WORLD ? WORLD : Number(value)),
  );
  readonly #filter = createTextInput('rt-text', 'Filter fields', 'Filter');
  readonly #list = createElement('ul', 'rt-scroll rt-fields');
  readonly #objectsChange = new ChangeDetector();
  readonly #probesChange = new ChangeDetector();
  /** An object id, which unlike a handle is stable across seeks. `undefined` selects the camera target. */
  #selectedId: number | typeof WORLD | undefined;
  #object: GameObject | undefined;
  #cells: HTMLElement[] = [];
  #tick = 0;

  constructor(tools: Tools) {
    this.#tools = tools;
    this.#objectSelect.classList.add('rt-grow');
    const header = createElement('div', 'rt-row', this.#objectSelect, this.#filter);
    this.element = createElement('div', '', header, this.#list);
  }

  selectObject(object: GameObject | undefined): void {
    this.#selectedId = object?.id ?? WORLD;
  }

  update(): void {
    const { world } = this.#tools.timeTravel;
    const objects = world.objects.filter((object) => !object.isTerrain);
    const selectedId = this.#selectedId ?? getCameraTarget(world)?.id ?? WORLD;
    const object = (this.#object = objects.find(({ id }) => id === selectedId));
    this.#listObjects(objects, selectedId);
    const state = object
      ? describeObject(object, { tunables: false })
      : selectedId === WORLD
        ? { 'world.level': world.level, ...describeSingletons(world) }
        : {};
    const filterText = this.#filter.value.trim().toLowerCase();
    const probes = Object.keys(state).filter((probe) => probe.toLowerCase().includes(filterText));
    if (this.#probesChange.hasChanged(world.game, ...probes)) this.#listFields(world, probes);
    for (const [index, probe] of probes.entries()) {
      const [cell, text] = [this.#cells[index], formatShortValue(state[probe])];
      // The highlight persists while paused, so that stepping shows what each tick changed.
      if (world.tick !== this.#tick) cell.classList.toggle('rt-moved', ![text, ''].includes(cell.textContent));
      setText(cell, text);
    }
    this.#tick = world.tick;
  }

  draw(draw: Draw): void {
    if (!this.#tools.timeTravel.scrubber || !this.#object?.alive) return;
    const { left, top, width, height } = computeObjectBox(this.#object);
    const gap = 3 * getHairlineWidth(draw);
    const outline = { left: left - gap, top: top - gap, width: width + 2 * gap, height: height + 2 * gap };
    drawBoxOutline(draw, outline, COLOURS.selected);
  }

  #listObjects(objects: readonly GameObject[], selectedId: number | typeof WORLD): void {
    const listed = objects.filter((object, index) => index < MAX_LISTED || object === this.#object);
    if (!this.#objectsChange.hasChanged(this.#tools.timeTravel.world.game, selectedId, ...listed.map(({ id }) => id)))
      return;
    const options: HTMLElement[] = [];
    const terrain = Object.assign(createElement('optgroup', ''), { label: 'Terrain' });
    for (const object of listed) {
      const name = getTerrainName(object);
      if (name) terrain.append(new Option(name, String(object.id)));
      else options.push(new Option(object.label, String(object.id)));
    }
    if (terrain.hasChildNodes()) options.push(terrain);
    if (selectedId !== WORLD && !this.#object) options.unshift(new Option('Not here at this tick', String(selectedId)));
    this.#objectSelect.replaceChildren(new Option('World and singletons', WORLD), ...options);
    this.#objectSelect.value = String(selectedId);
  }

  #listFields(world: Simulation, probes: readonly string[]): void {
    const tools = this.#tools;
    const prefix = this.#object ? `${this.#object.label}.` : '';
    // A component with no fields is listed by name. Like `persistent`, that is not a valid probe.
    const nonProbeNames = new Set(['persistent', ...world.game.registry.definitions.map(({ name }) => name)]);
    this.#cells = probes.map(() => createElement('span', 'rt-value'));
    const rows = probes.map((probe, index) => {
      const name = probe.slice(prefix.length);
      const onClick = (): void => tools.runAction(() => markExpect(tools, probe));
      const button = createTextButton('expect', onClick, 'Expect this value here');
      Object.assign(button, { ariaLabel: `Expect ${probe}`, disabled: nonProbeNames.has(name) });
      return createElement('li', '', createElement('span', 'rt-grow', name), this.#cells[index], button);
    });
    this.#list.replaceChildren(...rows);
  }
}
