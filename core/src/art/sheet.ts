import { type Asset, GameError, InputError, type ReadFile, validateOptions } from '../state/index.ts';
import { type Anchor, ANCHOR_KEYS, Art, assertPositive } from './art.ts';
import { type Clip, clip, type ClipOptions } from './clip.ts';
import { ImageFile } from './image-file.ts';
import type { ArtGeometry } from './resolved-art.ts';

export interface SheetOptions extends Anchor {
  /** In pixels. */
  readonly frameWidth: number;
  readonly frameHeight: number;
  /** Pixels before the first row and column. */
  readonly margin?: number;
  /** Pixels between frames. */
  readonly spacing?: number;
  /** World units per pixel. 1 by default. */
  readonly scale?: number;
  /** Pixels of this 0xRRGGBB colour are transparent. */
  readonly colourKey?: number;
}

export const GRID_KEYS = { frameWidth: true, frameHeight: true, margin: true, spacing: true, colourKey: true } as const;

/** A PNG divided into a grid of frames, indexed from 0 in row-major order. */
export class Sheet implements Asset {
  readonly assets: readonly Asset[];
  readonly #file: ImageFile;
  readonly #options: SheetOptions;
  readonly #frames = new Map<number, Art>();

  constructor(path: string, options: SheetOptions) {
    validateOptions(`sheet("${path}")`, options, { ...GRID_KEYS, ...ANCHOR_KEYS, scale: true });
    const { frameWidth, frameHeight, margin = 0, spacing = 0, scale = 1 } = options;
    for (const [name, value] of Object.entries({ frameWidth, frameHeight, margin, spacing })) {
      assertNonNegativeInteger(`${path}: ${name}`, value);
    }
    assertPositive(`${path}: frameWidth * frameHeight`, frameWidth * frameHeight);
    assertPositive(`${path}: scale`, scale);
    this.#file = new ImageFile(path, options.colourKey);
    this.#options = options;
    this.assets = [this.#file];
  }

  load(read: ReadFile): Promise<void> {
    return this.#file.load(read);
  }

  frame(index: number): Art {
    let art = this.#frames.get(index);
    if (art === undefined) {
      assertNonNegativeInteger(`${this.#file.path}: frame index`, index);
      this.#frames.set(index, (art = this.#createFrameArt(index)));
    }
    return art;
  }

  /** An animation of the frames at these indices. */
  clip(frames: readonly number[], options?: ClipOptions): Clip {
    return clip(
      frames.map((index) => this.frame(index)),
      options,
    );
  }

  #createFrameArt(index: number): Art {
    return new Art(this.assets, (): ArtGeometry => {
      const { frameWidth: width, frameHeight: height, margin = 0, spacing = 0, scale = 1 } = this.#options;
      const source = this.#file;
      const columns = Math.max(0, Math.floor((source.contents.width - margin + spacing) / (width + spacing)));
      const rows = Math.max(0, Math.floor((source.contents.height - margin + spacing) / (height + spacing)));
      if (index >= columns * rows) {
        const cause = `there is no frame ${index}: the sheet holds ${columns * rows} frames of ${width}x${height}, numbered from 0.`;
        throw new InputError(cause, source.path);
      }
      const x = margin + (index % columns) * (width + spacing);
      const y = margin + Math.floor(index / columns) * (height + spacing);
      return { ...this.#options, source, crop: { x, y, width, height }, width: width * scale, height: height * scale };
    });
  }
}

function assertNonNegativeInteger(label: string, value: number): void {
  if (!Number.isInteger(value) || value < 0) throw new GameError(`${label} must be an integer >= 0, got ${value}.`);
}

/** A sprite sheet laid out as a grid. Its frames can be named before the file is loaded. */
export function sheet(path: string, options: SheetOptions): Sheet {
  return new Sheet(path, options);
}
