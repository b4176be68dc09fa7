import {
  type Asset,
  GameError,
  InputError,
  type OptionKeys,
  registerConstant,
  validateOptions,
} from '../state/index.ts';
import { ImageFile } from './image-file.ts';
import type { Painter } from './paint.ts';
import { ResolvedArt, type ArtGeometry, type Rectangle } from './resolved-art.ts';

/** The point of the art that is drawn at a sprite's position: 0 is the left or top, 1 the right or bottom. */
export interface Anchor {
  /** 0.5 by default. */
  readonly anchorX?: number;
  /** 0.5 by default. */
  readonly anchorY?: number;
}

export const ANCHOR_KEYS: OptionKeys<Anchor> = { anchorX: true, anchorY: true };

/** A drawable image. It can be defined before its files are loaded, but not measured or drawn. */
export class Art {
  /** The assets to load before drawing. */
  readonly assets: readonly Asset[];
  readonly #computeGeometry: () => ArtGeometry;
  #resolved: ResolvedArt | undefined;

  constructor(assets: readonly Asset[], computeGeometry: () => ArtGeometry) {
    this.assets = assets;
    this.#computeGeometry = computeGeometry;
    registerConstant(this);
  }

  /** For renderers. @internal */
  get resolved(): ResolvedArt {
    return (this.#resolved ??= new ResolvedArt(this.#computeGeometry()));
  }

  /** In world units. */
  get width(): number {
    return this.resolved.width;
  }

  /** In world units. */
  get height(): number {
    return this.resolved.height;
  }
}

export function assertPositive(label: string, value: number): void {
  if (!(value > 0 && value < Infinity)) throw new GameError(`${label} must be finite and > 0, got ${value}.`);
}

/** Art painted by Canvas 2D calls, sharp at any resolution. It is clipped to `width` by `height`. */
export function paint(width: number, height: number, painter: Painter, anchor: Anchor = {}): Art {
  validateOptions('paint', anchor, ANCHOR_KEYS);
  assertPositive('paint: width', width);
  assertPositive('paint: height', height);
  return new Art([], () => ({ ...anchor, source: painter, crop: { x: 0, y: 0, width, height }, width, height }));
}

export interface ImageOptions extends Anchor {
  /** In world units. By default a pixel is a unit; if only one side is set, the aspect ratio is preserved. */
  readonly width?: number;
  readonly height?: number;
  /** Pixels of this 0xRRGGBB colour are transparent. */
  readonly colourKey?: number;
}

/** A PNG file, by its path from the game's module. */
export function image(path: string, options: ImageOptions = {}): Art {
  validateOptions(`image("${path}")`, options, { ...ANCHOR_KEYS, width: true, height: true, colourKey: true });
  assertPositive(`image("${path}"): width`, options.width ?? 1);
  assertPositive(`image("${path}"): height`, options.height ?? 1);
  const file = new ImageFile(path, options.colourKey);
  return new Art([file], () => {
    const crop = { x: 0, y: 0, width: file.contents.width, height: file.contents.height };
    const width = options.width ?? (crop.width * (options.height ?? crop.height)) / crop.height;
    const height = options.height ?? (crop.height * width) / crop.width;
    return { ...options, source: file, crop, width, height };
  });
}

/** Throws unless the rectangle is entirely inside the image. */
export function assertInsideImage(file: ImageFile, { x, y, width, height }: Rectangle): void {
  const size = file.contents;
  if (x >= 0 && y >= 0 && width > 0 && height > 0 && x + width <= size.width && y + height <= size.height) return;
  const cause = `the ${width}x${height} region at ${x},${y} is outside the image, which is ${size.width}x${size.height}.`;
  throw new InputError(cause, file.path);
}

/** A rectangle of other art, in that art's units. Texels outside the rectangle are never sampled. */
export function region(art: Art, x: number, y: number, width: number, height: number, anchor: Anchor = {}): Art {
  validateOptions('region', anchor, ANCHOR_KEYS);
  assertPositive('region: width', width);
  assertPositive('region: height', height);
  return new Art(art.assets, () => {
    const { source, crop: parentCrop, trimRect, isRotated, painted } = art.resolved;
    if (isRotated || trimRect.width !== art.width || trimRect.height !== art.height) {
      throw new GameError('region: art must not be a trimmed or rotated atlas frame.');
    }
    const snap = painted ? Number : Math.round;
    const scaleX = parentCrop.width / art.width;
    const scaleY = parentCrop.height / art.height;
    const crop = {
      x: parentCrop.x + snap(x * scaleX),
      y: parentCrop.y + snap(y * scaleY),
      width: snap(width * scaleX),
      height: snap(height * scaleY),
    };
    if (source instanceof ImageFile) assertInsideImage(source, crop);
    return { ...anchor, source, crop, width, height };
  });
}
