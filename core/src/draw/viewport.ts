import { GameError, type OptionKeys, validateOptions } from '../state/index.ts';

/** How a game is framed, independently of the screen size. */
export interface ViewSettings {
  /** World units that the view shows from top to bottom. 440 by default. Wider screens see more to the sides. */
  readonly height?: number;
  /** The minimum width shown, so that a portrait screen sees more height instead. The height by default. */
  readonly minWidth?: number;
  /** Uses integer scaling and nearest-neighbour sampling. */
  readonly pixelArt?: boolean;
  /** 0xRRGGBB behind everything. Black by default. */
  readonly background?: number | 'transparent';
}

/** The view's size in units, and the pixels per unit. */
export interface ViewFit {
  readonly width: number;
  readonly height: number;
  readonly scale: number;
}

/** The edges of a rectangle, or the distances from each edge of a surface. */
export interface Edges {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const createEdges = (): Edges => ({ left: 0, top: 0, right: 0, bottom: 0 });

/** A game's `view` is passed unfiltered, so `parallax` is a valid key too. */
const VIEW_KEYS: OptionKeys<ViewSettings & { parallax: unknown }> = {
  height: true,
  minWidth: true,
  pixelArt: true,
  background: true,
  parallax: true,
};

export const DEFAULT_VIEW_HEIGHT = 440;
const ROUNDING_ERROR = 1e-9;

/** Computes the view's size and scale for a surface of `pixelWidth` by `pixelHeight`. */
export function fitView(settings: ViewSettings, pixelWidth: number, pixelHeight: number): ViewFit {
  validateOptions('view', settings, VIEW_KEYS);
  const { height = DEFAULT_VIEW_HEIGHT, minWidth = height, pixelArt = false } = settings;
  if (!(height > 0 && minWidth >= 0 && height + minWidth < Infinity)) {
    throw new GameError(`view: height must be > 0 and minWidth >= 0, both finite, got ${height} and ${minWidth}.`);
  }
  const exactScale = Math.min(pixelHeight / height, pixelWidth / minWidth);
  const scale = pixelArt && exactScale > 1 ? Math.floor(exactScale) : exactScale;
  return { width: pixelWidth / scale, height: pixelHeight / scale, scale };
}

/**
 * The visible region of the world, and the only conversion between world and pixel coordinates.
 * The world's origin is always at an integer pixel, so static objects never jitter relative to each other.
 */
export class Viewport {
  /** @internal */
  readonly settings: ViewSettings;
  pixelWidth = 1;
  pixelHeight = 1;
  /** Pixels per view unit. */
  scale = 1;
  /** Magnifies the world, but not what is drawn in screen space. */
  zoom = 1;
  /** The world point in the middle of the view. */
  centreX = 0;
  centreY = 0;
  /** @internal The centre before it is aligned with the camera's target. */
  exactCentreX = 0;
  /** @internal */
  exactCentreY = 0;
  /** Pixels at each side, and at the top and bottom, that are outside the view. Screen space starts inside them. @internal */
  insetX = 0;
  /** @internal */
  insetY = 0;
  /** The camera shake included in the centre, which pointer coordinates must exclude. @internal */
  shakeX = 0;
  /** @internal */
  shakeY = 0;
  /** Pixels at each edge that a notch or a system bar covers. Only a browser host sets them. @internal */
  readonly deviceInsets = createEdges();
  /** `deviceInsets`, plus the host's toolbar, touch controls and messages. @internal */
  readonly safeInsets = createEdges();

  constructor(settings: ViewSettings = {}, pixelWidth = 960, pixelHeight = 540) {
    this.settings = settings;
    this.resize(pixelWidth, pixelHeight);
  }

  /** Sets the size in pixels, and the scale that the settings give it. */
  resize(pixelWidth: number, pixelHeight: number): void {
    this.pixelWidth = Math.max(1, Math.round(pixelWidth));
    this.pixelHeight = Math.max(1, Math.round(pixelHeight));
    this.scale = fitView(this.settings, this.pixelWidth, this.pixelHeight).scale;
  }

  /** In view units, which zoom does not change. */
  get width(): number {
    return (this.pixelWidth - 2 * this.insetX) / this.scale;
  }

  get height(): number {
    return (this.pixelHeight - 2 * this.insetY) / this.scale;
  }

  /** The part of screen space, in view units, that is inside `insets`. A letterbox bar counts towards them. @internal */
  getInsetArea(insets: Edges): Edges {
    const { insetX, insetY, scale } = this;
    return {
      left: Math.max(0, insets.left - insetX) / scale,
      top: Math.max(0, insets.top - insetY) / scale,
      right: this.width - Math.max(0, insets.right - insetX) / scale,
      bottom: this.height - Math.max(0, insets.bottom - insetY) / scale,
    };
  }

  /** Pixels per world unit. Pixel art rounds it down to an integer, so it never shows less than the camera's view. */
  get worldScale(): number {
    const exactScale = this.scale * this.zoom;
    return this.settings.pixelArt === true && exactScale > 1 ? Math.floor(exactScale + ROUNDING_ERROR) : exactScale;
  }

  /** The pixel on which world x = 0 falls, for a view centred on `centreX`. */
  originX(centreX = this.centreX): number {
    return Math.round(this.pixelWidth / 2 - centreX * this.worldScale);
  }

  originY(centreY = this.centreY): number {
    return Math.round(this.pixelHeight / 2 - centreY * this.worldScale);
  }

  /** From the world to pixels from the top left. Divide by `scale` for view units. */
  toPixelX(worldX: number): number {
    return worldX * this.worldScale + this.originX();
  }

  toPixelY(worldY: number): number {
    return worldY * this.worldScale + this.originY();
  }

  toWorldX(pixelX: number): number {
    return (pixelX - this.originX()) / this.worldScale;
  }

  toWorldY(pixelY: number): number {
    return (pixelY - this.originY()) / this.worldScale;
  }

  /** The world position of a pointer at this pixel, excluding camera shake. */
  pointedAt(pixelX: number, pixelY: number): { x: number; y: number } {
    return {
      x: (pixelX - this.originX(this.centreX - this.shakeX)) / this.worldScale,
      y: (pixelY - this.originY(this.centreY - this.shakeY)) / this.worldScale,
    };
  }

  /** The visible part of the world. */
  get left(): number {
    return this.toWorldX(0);
  }

  get right(): number {
    return this.toWorldX(this.pixelWidth);
  }

  get top(): number {
    return this.toWorldY(0);
  }

  get bottom(): number {
    return this.toWorldY(this.pixelHeight);
  }
}
