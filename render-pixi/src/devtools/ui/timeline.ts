import { clamp, type Log, TICKS_PER_SECOND } from '#core';
import { createElement } from '../../dom/elements.ts';
import type { Tools } from '../tools.ts';
import { drawTimeline, GUTTER, MARGIN, computeMinHeight } from './timeline-canvas.ts';
import { formatTime, createIconButton, ChangeDetector } from './widgets.ts';

const INITIAL_SPAN = 10 * TICKS_PER_SECOND;
const MIN_SPAN = 30;

/** An overview slider for the whole log, above a zoomable view of inputs and marks. Both scrub. */
export class Timeline {
  readonly element: HTMLElement;
  readonly slider = Object.assign(createElement('input', 'rt-overview'), {
    type: 'range',
    min: '0',
    ariaLabel: 'Tick',
  });
  readonly #canvas = Object.assign(createElement('canvas', ''), { role: 'img', ariaLabel: 'Inputs and marks' });
  readonly #tools: Tools;
  readonly #modelChange = new ChangeDetector();
  #size = { width: 0, height: 0 };
  #firstTick = 0;
  #span = INITIAL_SPAN;
  #ticks = 0;
  #tick = 0;

  constructor(tools: Tools) {
    this.#tools = tools;
    const zoomButtons = [
      createIconButton('minus', 'Zoom out', () => this.zoom(2), 'Zoom out (-)'),
      createIconButton('plus', 'Zoom in', () => this.zoom(0.5), 'Zoom in (+)'),
    ];
    const lanes = createElement('div', 'rt-lanes', this.#canvas);
    const overview = createElement('div', 'rt-whole', ...zoomButtons, this.slider);
    this.element = createElement('div', 'rt-timeline', overview, lanes);
    new ResizeObserver(([{ contentRect }]) => (this.#size = contentRect)).observe(lanes);
    this.slider.addEventListener('input', () => this.#seek(this.slider.valueAsNumber));
    this.#listenToPointer();
  }

  /** Multiplies the visible tick span by `factor`, keeping the tick `anchor` fixed on screen. */
  zoom(factor: number, anchor = this.#tick): void {
    const span = clamp(this.#span * factor, MIN_SPAN, Math.max(this.#ticks, INITIAL_SPAN));
    this.#firstTick = anchor - ((anchor - this.#firstTick) * span) / this.#span;
    this.#span = span;
  }

  update(log: Log): void {
    const { scrubber, world } = this.#tools.timeTravel;
    const tick = scrubber && !scrubber.isSeekComplete ? scrubber.targetTick : world.tick;
    this.#ticks = log.ticks;
    if (tick !== this.#tick) this.#scrollToTick((this.#tick = tick));
    this.#span = Math.min(this.#span, Math.max(log.ticks, INITIAL_SPAN));
    this.#firstTick = clamp(this.#firstTick, 0, Math.max(0, log.ticks - this.#span));

    const { width, height } = this.#size;
    const prescanResults = scrubber?.prescanResults;
    const { actions } = world.game;
    const model = { log, actions, prescanResults, tick, firstTick: this.#firstTick, span: this.#span, width, height };
    const prescanProgress = [prescanResults?.lastScannedTick, prescanResults?.error];
    if (!this.#modelChange.hasChanged(...Object.values(model), ...prescanProgress, devicePixelRatio)) return;
    this.element.style.setProperty('--min-height', `${computeMinHeight(actions)}px`);
    const canvas = this.#canvas;
    const [pixelWidth, pixelHeight] = [width, height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== pixelWidth || canvas.height !== pixelHeight) {
      Object.assign(canvas, { width: pixelWidth, height: pixelHeight });
    }
    const ctx = canvas.getContext('2d')!;
    ctx.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    drawTimeline(ctx, model);

    const toPercentage = (part: number): string => `${(100 * part) / Math.max(1, log.ticks)}%`;
    Object.assign(this.slider, { max: log.ticks, value: tick, ariaValueText: `tick ${tick}, ${formatTime(tick)}` });
    this.slider.style.setProperty('--playhead', toPercentage(tick));
    this.slider.style.setProperty('--scanned', toPercentage(prescanResults?.lastScannedTick ?? log.ticks));
  }

  /** Scrolls just enough to keep the playhead inside the margins, or centres it after a long seek. */
  #scrollToTick(tick: number): void {
    const span = this.#span;
    const isNear = Math.abs(tick - this.#firstTick - span / 2) < span;
    const edge = this.#canvas.matches(':active') ? 0 : span / 10;
    this.#firstTick = isNear ? clamp(this.#firstTick, tick + edge - span, tick - edge) : tick - span / 2;
  }

  #seek(tick: number): void {
    this.#tools.runAction(() => this.#tools.timeTravel.seek(tick));
  }

  #listenToPointer(): void {
    const canvas = this.#canvas;
    const ticksPerPixel = (): number => this.#span / (this.#size.width - GUTTER - MARGIN);
    const getPointerTick = ({ offsetX }: MouseEvent): number => this.#firstTick + (offsetX - GUTTER) * ticksPerPixel();
    canvas.addEventListener('pointerdown', (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#seek(getPointerTick(event));
    });
    canvas.addEventListener('pointermove', (event) => {
      if (canvas.hasPointerCapture(event.pointerId)) this.#seek(getPointerTick(event));
    });
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.#firstTick += event.deltaX * ticksPerPixel();
      else this.zoom(Math.exp(clamp(event.deltaY, -200, 200) / 300), getPointerTick(event));
    };
    canvas.addEventListener('wheel', onWheel, { passive: false });
  }
}
