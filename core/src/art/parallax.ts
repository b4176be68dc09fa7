import { type Asset, GameError, validateOptions } from '../state/index.ts';
import { type Art, paint, assertPositive } from './art.ts';
import type { Painter } from './paint.ts';

interface ParallaxPlacement {
  readonly name: string;
  /** How far it scrolls, on both axes, for each unit that the camera moves: 0 is the sky, 1 the play layer. */
  readonly factor: number;
  /** The world y of its top edge while the view is centred on `originY`. 0 by default. */
  readonly y?: number;
  /** The y of the view's centre at which the scene is composed. Half the game's view height by default. */
  readonly originY?: number;
  /** Its automatic horizontal scroll speed, in units per second. */
  readonly drift?: number;
  /** The draw order: by default -100, or 100 for a factor above 1. Sprites default to 0. */
  readonly order?: number;
  /** A 0xRRGGBB colour that fills the view above the layer, however tall the view is. */
  readonly above?: number;
  /** The fill colour below the layer. */
  readonly below?: number;
}

/** `period` is the width of one copy. What a painter draws past either side, by up to a period, wraps round. */
export type ParallaxOptions = ParallaxPlacement &
  (
    | { readonly period: number; readonly height: number; readonly paint: Painter; readonly art?: undefined }
    | { readonly period?: number; readonly height?: number; readonly art: Art; readonly paint?: undefined }
  );

/** A strip of scenery that repeats horizontally without limit. */
export interface ParallaxLayer extends ParallaxPlacement {
  readonly y: number;
  readonly drift: number;
  readonly order: number;
  readonly art: Art;
  /** The art's own width by default. */
  readonly period?: number;
  readonly height?: number;
  readonly assets: readonly Asset[];
}

function createWrappingPainter(painter: Painter, period: number): Painter {
  return (ctx) => {
    for (const shift of [-period, 0, period]) {
      ctx.save();
      ctx.translate(shift, 0);
      ctx.beginPath();
      painter(ctx);
      ctx.restore();
    }
  };
}

/** Defines a layer of scenery, from a painter or from other art. */
export function parallaxLayer(options: ParallaxOptions): ParallaxLayer {
  validateOptions('parallaxLayer', options, {
    name: true,
    factor: true,
    y: true,
    originY: true,
    drift: true,
    order: true,
    above: true,
    below: true,
    period: true,
    height: true,
    paint: true,
    art: true,
  });
  const { name, factor, period, height, y = 0, drift = 0, order = factor > 1 ? 100 : -100 } = options;
  if (!Number.isFinite(factor + y + drift)) {
    throw new GameError(
      `parallaxLayer "${name}": factor, y and drift must be finite, got ${factor}, ${y} and ${drift}.`,
    );
  }
  assertPositive(`parallaxLayer "${name}": period`, period ?? 1);
  assertPositive(`parallaxLayer "${name}": height`, height ?? 1);
  const art =
    options.art ?? paint(options.period, options.height, createWrappingPainter(options.paint, options.period));
  return { ...options, y, drift, order, art, assets: art.assets };
}
