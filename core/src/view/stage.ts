import type { ParallaxLayer } from '../art/index.ts';
import { DT, lerp } from '../math/index.ts';
import { getPhysics } from '../physics/index.ts';
import { GameError, type OptionKeys, validateOptions } from '../state/index.ts';
import { ACTIVE, READ_ONLY, type ComponentStore, type World } from '../world/index.ts';
import { Camera, getKeepInViewRows, getCameraTarget } from './camera.ts';
import { drawDebugView } from './debug-view.ts';
import {
  Draw,
  DrawList,
  drawParallax,
  fitView,
  type ParallaxToggles,
  snapEdge,
  Viewport,
  type ViewSettings,
} from '../draw/index.ts';
import { TerrainRenderer } from './terrain-renderer.ts';
import { FAST_PIXELS_PER_TICK, PixelSnapper } from './pixel-snapper.ts';
import { BatchDrawTrait } from './batch-draw.ts';

/** A game's view settings and parallax layers. */
export interface GameView extends ViewSettings {
  /** The same for every level, or chosen by the level. */
  readonly parallax?: readonly ParallaxLayer[] | ((world: World) => readonly ParallaxLayer[]);
}

export interface FrameOptions extends ParallaxToggles {
  /** The interpolation factor, from 0 for the previous tick to 1 for the latest. 1 by default. */
  readonly alpha?: number;
  /** Adds colliders, triggers, chunk borders, a grid, velocities and contact normals. */
  readonly debug?: boolean;
  /** Fills the surface instead of letterboxing when the world's view has another aspect ratio. */
  readonly fills?: boolean;
  /** An extra draw hook, which runs last. */
  readonly overlay?: (draw: Draw, world: World) => void;
}

const NO_OPTIONS: FrameOptions = {};
const FRAME_KEYS: OptionKeys<FrameOptions> = {
  alpha: true,
  debug: true,
  fills: true,
  overlay: true,
  flat: true,
  showLayers: true,
};
const LETTERBOX_ORDER = 1e9;
/** The centre of an odd-sized frame is a half pixel, where float error alone would decide the rounding of the origin. */
const ODD_SIZE_TIE_BREAK = 1e-4;

/** Builds a world's draw list for a surface. It only reads the world. */
export class Stage {
  /** Resize the surface here. After a frame, it converts between the world and that frame's pixels. */
  readonly viewport: Viewport;
  readonly #view: GameView;
  readonly #list = new DrawList();
  readonly #draw = new Draw();
  readonly #terrain = new TerrainRenderer();
  readonly #snapper: PixelSnapper;
  readonly #clock = { seconds: 0 };
  #fit = { pixelWidth: 0, pixelHeight: 0, width: 0, height: 0, scale: 1 };

  constructor(view: GameView, pixelWidth = 960, pixelHeight = 540) {
    this.#view = view;
    this.viewport = new Viewport(view, pixelWidth, pixelHeight);
    this.#snapper = new PixelSnapper(this.viewport);
  }

  /** The list is reused by the next call. */
  draw(world: World, options = NO_OPTIONS): DrawList {
    validateOptions('Stage.draw', options, FRAME_KEYS);
    if (!world.cosmetics)
      throw new GameError('Stage.draw: world has no cosmetic state. Create it with cosmetics: true.');
    const objects = world.objectTable;
    const { phase } = objects.phaseGuard;
    const alpha = options.alpha ?? 1;
    objects.phaseGuard.phase = READ_ONLY;
    objects.interpolationOffset = 1 - world.time.computeInterpolationAlpha(alpha);
    try {
      const isLetterboxed = this.#positionViewport(world, alpha, options.fills ?? false);
      this.#snapper.update(world);
      this.#draw.beginFrame(this.#list, this.viewport);
      this.#drawWorld(world, options);
      if (isLetterboxed) this.#drawLetterbox();
      return this.#draw.finishFrame();
    } finally {
      objects.phaseGuard.phase = phase;
      objects.interpolationOffset = 0;
    }
  }

  /** Returns whether to letterbox: the world's view and the surface differ in aspect ratio, as in a log from another screen. */
  #positionViewport(world: World, alpha: number, fills: boolean): boolean {
    const { viewport } = this;
    const { pixelWidth, pixelHeight } = viewport;
    const camera = world.get(Camera);
    if (this.#fit.pixelWidth !== pixelWidth || this.#fit.pixelHeight !== pixelHeight) {
      this.#fit = { pixelWidth, pixelHeight, ...fitView(this.#view, pixelWidth, pixelHeight) };
    }
    const fits =
      fills ||
      (Math.abs(this.#fit.width - camera.viewWidth) <= 1 && Math.abs(this.#fit.height - camera.viewHeight) <= 1);
    const scale = Math.min(pixelWidth / camera.viewWidth, pixelHeight / camera.viewHeight);
    viewport.scale = fits ? this.#fit.scale : this.#view.pixelArt && scale > 1 ? Math.floor(scale) : scale;
    viewport.insetX = fits ? 0 : Math.floor((pixelWidth - camera.viewWidth * viewport.scale) / 2 + 0.5);
    viewport.insetY = fits ? 0 : Math.floor((pixelHeight - camera.viewHeight * viewport.scale) / 2 + 0.5);
    viewport.shakeX = camera.shakeX;
    viewport.shakeY = camera.shakeY;
    viewport.zoom = camera.zoom;
    viewport.centreX = viewport.exactCentreX = lerp(camera.previousX, camera.x, alpha) + camera.shakeX;
    viewport.centreY = viewport.exactCentreY = lerp(camera.previousY, camera.y, alpha) + camera.shakeY;
    this.#alignWithTarget(world);
    return !fits;
  }

  /** While the camera moves with its target, the world scrolls on the frames on which the target crosses a pixel. */
  #alignWithTarget(world: World): void {
    const target = getCameraTarget(world);
    if (!target) return;
    const { viewport } = this;
    const { worldScale } = viewport;
    const camera = world.get(Camera);
    const group = getKeepInViewRows(world);
    const isAlone = group.length === 0 || (group.length === 1 && group[0].object === target);
    for (let axis = 0; axis < 2; axis++) {
      const moved = axis === 0 ? target.movedX : target.movedY;
      const cameraMoved = axis === 0 ? camera.x - camera.previousX : camera.y - camera.previousY;
      if (!(moved * cameraMoved > moved * moved * 0.5)) continue;
      // At a low speed, aligning with one member of a group would make the others jitter.
      if (!isAlone && Math.abs(cameraMoved) * worldScale < FAST_PIXELS_PER_TICK) continue;
      const position = axis === 0 ? target.x : target.y;
      const centre = axis === 0 ? viewport.centreX : viewport.centreY;
      const tieBreak = ((axis === 0 ? viewport.pixelWidth : viewport.pixelHeight) % 2) * ODD_SIZE_TIE_BREAK;
      const pixels = Math.round(position * worldScale) + snapEdge((centre - position) * worldScale) - tieBreak;
      if (axis === 0) viewport.centreX = pixels / worldScale;
      else viewport.centreY = pixels / worldScale;
    }
  }

  #drawWorld(world: World, options: FrameOptions): void {
    const draw = this.#draw;
    const { parallax } = this.#view;
    this.#clock.seconds = Math.max(0, world.time.steps - world.objectTable.interpolationOffset) * DT;
    if (parallax) drawParallax(draw, typeof parallax === 'function' ? parallax(world) : parallax, this.#clock, options);
    this.#terrain.draw(draw, world);
    const { stores } = world.objectTable;
    for (let index = 0; index < stores.length; index++) {
      const store = stores[index];
      BatchDrawTrait.find(store.definition)?.(draw, store, this.#snapper);
      if (store.definition.options.draw) this.#runDrawHooks(store, world);
    }
    draw.reset();
    for (let index = 0; index < world.resources.length; index++) world.resources[index].draw?.(draw);
    draw.reset();
    if (options.debug) drawDebugView(draw, world, this.#terrain.getVisibleCells(draw, getPhysics(world).tiles));
    draw.reset();
    options.overlay?.(draw, world);
  }

  #runDrawHooks(store: ComponentStore, world: World): void {
    const hook = store.definition.options.draw!;
    for (let row = 0; row < store.rows.length; row++) {
      if (store.getRowStatus(row) !== ACTIVE) continue;
      this.#draw.reset();
      this.#snapper.getHookOffset(store.rows[row].object, this.#draw.hookOffset);
      hook(store.rows[row] as never, this.#draw, world);
    }
    this.#draw.hookOffset.isActive = false;
  }

  /** Covers the area outside the recorded view. */
  #drawLetterbox(): void {
    const { writer } = this.#draw;
    const { insetX, insetY, pixelWidth, pixelHeight } = this.viewport;
    this.#draw.reset();
    writer.order = LETTERBOX_ORDER;
    writer.setColour(0, undefined);
    writer.fillRect(0, 0, insetX, pixelHeight);
    writer.fillRect(pixelWidth - insetX, 0, pixelWidth, pixelHeight);
    writer.fillRect(0, 0, pixelWidth, insetY);
    writer.fillRect(0, pixelHeight - insetY, pixelWidth, pixelHeight);
  }
}
