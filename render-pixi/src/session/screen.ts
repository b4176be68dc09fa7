import { type DrawList, fitView, type FrameOptions, type GameView, Stage, type World } from '#core';
import type { Size } from '#core/replay';
import type { PixiRenderer } from '../renderer/index.ts';
import { type Layout, SIDES } from '../ui/layout.ts';

// Higher ratios cost fill rate for little visible gain.
const MAX_PIXEL_RATIO = 2;

/** Fits a game's view to an element, and draws it. */
export class Screen {
  readonly renderer: PixiRenderer;
  readonly #element: HTMLElement;
  readonly #isEmbedded: boolean;
  #view!: GameView;
  #stage!: Stage;
  /** In CSS pixels. Reading it from the element on each frame would force a layout. */
  #size: Size;

  /** `isEmbedded` is true if the canvas belongs to another Pixi application. */
  constructor(element: HTMLElement, renderer: PixiRenderer, isEmbedded: boolean, signal: AbortSignal) {
    this.renderer = renderer;
    this.#element = element;
    this.#isEmbedded = isEmbedded;
    // An element that is not displayed yet has no size.
    this.#size = { width: element.clientWidth || 960, height: element.clientHeight || 540 };
    const observer = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width >= 1 && contentRect.height >= 1) this.#size = contentRect;
    });
    observer.observe(element);
    signal.addEventListener('abort', () => observer.disconnect());
  }

  get #pixelRatio(): number {
    return Math.min(this.#isEmbedded ? this.renderer.pixi.resolution : devicePixelRatio, MAX_PIXEL_RATIO);
  }

  /** Whether the WebGL context is lost. */
  get isContextLost(): boolean {
    return this.renderer.pixi.context.isLost;
  }

  /** Resizes the viewport to the element. Returns the view size in world units, rounded to integers. */
  fit(view: GameView): Size {
    if (view !== this.#view) this.#stage = new Stage((this.#view = view));
    const { viewport } = this.#stage;
    const pixelWidth = Math.max(1, Math.round(this.#size.width * this.#pixelRatio));
    const pixelHeight = Math.max(1, Math.round(this.#size.height * this.#pixelRatio));
    if (pixelWidth !== viewport.pixelWidth || pixelHeight !== viewport.pixelHeight) {
      viewport.resize(pixelWidth, pixelHeight);
    }
    const { width, height } = fitView(view, pixelWidth, pixelHeight);
    return { width: Math.round(width), height: Math.round(height) };
  }

  /** Runs the game's draw hooks, which read the insets of `layout` as `draw.safeArea` and `draw.deviceArea`. */
  compose(world: World, layout: Layout, options: FrameOptions): DrawList {
    const { safeInsets, deviceInsets } = this.#stage.viewport;
    for (const side of SIDES) {
      safeInsets[side] = layout.safeInsets[side] * this.#pixelRatio;
      deviceInsets[side] = layout.deviceInsets[side] * this.#pixelRatio;
    }
    return this.#stage.draw(world, options);
  }

  present(list: DrawList): void {
    if (this.#isEmbedded) this.renderer.view.scale.set(1 / this.#pixelRatio);
    else this.renderer.canvas.style.imageRendering = this.#view.pixelArt ? 'pixelated' : '';
    this.renderer.draw(list);
  }

  toWorld({ clientX, clientY }: Pick<MouseEvent, 'clientX' | 'clientY'>): { x: number; y: number } {
    const { left, top, width, height } = this.#element.getBoundingClientRect();
    const { viewport } = this.#stage;
    return viewport.pointedAt(
      ((clientX - left) / width) * viewport.pixelWidth,
      ((clientY - top) / height) * viewport.pixelHeight,
    );
  }
}
