import { type OptionKeys, validateOptions } from '../state/index.ts';
import type { BlendStyle, LineStyle, SpriteStyle, TextStyle, TileStyle } from './styles.ts';

export const BLEND_KEYS: OptionKeys<BlendStyle> = { alpha: true, additive: true };
const IMAGE_KEYS = { ...BLEND_KEYS, tint: true, flash: true, flipX: true, flipY: true } as const;
export const SPRITE_KEYS: OptionKeys<SpriteStyle> = { ...IMAGE_KEYS, scaleX: true, scaleY: true, angle: true };
export const TILE_KEYS: OptionKeys<TileStyle> = { ...IMAGE_KEYS, flipDiagonal: true };
export const LINE_KEYS: OptionKeys<LineStyle> = { ...BLEND_KEYS, width: true, dash: true };
export const TEXT_KEYS: OptionKeys<TextStyle> = {
  ...BLEND_KEYS,
  size: true,
  colour: true,
  shadow: true,
  align: true,
  font: true,
};

/** Rejects unknown style keys. A loop that reuses one style object is validated once per frame. */
export class StyleValidator {
  #lastStyle: object | undefined;
  #lastKeys: object | undefined;

  reset(): void {
    this.#lastStyle = undefined;
  }

  validate<Style extends object>(call: string, style: Style | undefined, keys: NoInfer<OptionKeys<Style>>): void {
    if (style === undefined || (style === this.#lastStyle && keys === this.#lastKeys)) return;
    // This loop is faster than `validateOptions`, which is called only to throw the error.
    let isValid = typeof style === 'object';
    for (const key in style) isValid &&= keys[key] === true;
    if (!isValid) validateOptions(call, style, keys);
    this.#lastStyle = style;
    this.#lastKeys = keys;
  }
}
