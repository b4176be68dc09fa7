import type { Font } from '../art/index.ts';

export interface BlendStyle {
  /** The opacity, from 0 to 1. */
  readonly alpha?: number;
  /** Uses additive blending, for glows and sparks. */
  readonly additive?: boolean;
}

export interface ColourStyle extends BlendStyle {
  /** 0xRRGGBB, multiplied in. */
  readonly tint?: number;
  /** The blend factor towards white, from 0 to 1. */
  readonly flash?: number;
}

/** Scaling, flipping and rotation are all about the art's anchor. */
export interface SpriteStyle extends ColourStyle {
  readonly scaleX?: number;
  readonly scaleY?: number;
  /** Radians, clockwise. */
  readonly angle?: number;
  readonly flipX?: boolean;
  readonly flipY?: boolean;
}

export interface TileStyle extends ColourStyle {
  readonly flipX?: boolean;
  readonly flipY?: boolean;
  /** Swaps x and y, before the other flips. */
  readonly flipDiagonal?: boolean;
}

export interface LineStyle extends BlendStyle {
  /** In units, but never under a pixel. 1 by default. */
  readonly width?: number;
  /** The length of each dash and of each gap. Solid by default. */
  readonly dash?: number;
}

export interface TextStyle extends BlendStyle {
  /** The height of a line in units: by default the font's own, or 16 for the built-in font outside pixel art. */
  readonly size?: number;
  /** 0xRRGGBB. White by default. */
  readonly colour?: number;
  /** The colour of a drop shadow, which keeps text readable on any background. */
  readonly shadow?: number;
  /** Which part of each line is at x. 'left' by default. */
  readonly align?: 'left' | 'centre' | 'center' | 'right';
  readonly font?: Font;
}
