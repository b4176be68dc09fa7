import type { Asset } from '../state/index.ts';
import type { ResolvedArt } from './resolved-art.ts';

/** Measured in the font's own pixels. */
export interface Glyph {
  /** Undefined for whitespace. */
  readonly art?: ResolvedArt;
  /** The offset from the cursor, which is at the top of the line. */
  readonly x: number;
  readonly y: number;
  readonly advance: number;
  /** The cursor adjustment, by the preceding code point. */
  readonly kerning?: ReadonlyMap<number, number>;
}

export interface Typeface {
  readonly lineHeight: number;
  /** By code point. */
  readonly glyphs: ReadonlyMap<number, Glyph>;
  /** Shown for a character that the font lacks. */
  readonly unknown: Glyph;
}

/** A bitmap font. Unlike a system font, it renders identically on every machine. */
export class Font {
  /** The assets to load before drawing. */
  readonly assets: readonly Asset[];
  /** Whether it is scaled only by integer factors, which keeps a pixel font sharp. */
  readonly crisp: boolean;
  readonly #resolveTypeface: () => Typeface;
  #typeface: Typeface | undefined;

  constructor(assets: readonly Asset[], crisp: boolean, resolveTypeface: () => Typeface) {
    this.assets = assets;
    this.crisp = crisp;
    this.#resolveTypeface = resolveTypeface;
  }

  /** For renderers. @internal */
  get typeface(): Typeface {
    return (this.#typeface ??= this.#resolveTypeface());
  }
}
