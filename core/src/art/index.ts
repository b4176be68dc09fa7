export { type Anchor, Art, image, paint, region, assertInsideImage, assertPositive } from './art.ts';
export { bitmapFont, createTypeface } from './bitmap-font.ts';
export { builtInFont } from './built-in-font.ts';
export { Clip, clip, type ClipOptions } from './clip.ts';
export { Font, type Glyph, type Typeface } from './font.ts';
export { ArtFile, ImageFile, MAX_IMAGE_PIXELS, MAX_IMAGE_SIDE, throwNotLoaded } from './image-file.ts';
export {
  type ArtLayer,
  type ImageLayer,
  listLayerAssets,
  type LayerSprite,
  type SpriteLayer,
  type TileLayer,
  type TileVisual,
} from './layers.ts';
export type { Paint, Painter } from './paint.ts';
export { type ParallaxLayer, parallaxLayer } from './parallax.ts';
export { type Bitmap, ResolvedArt, type ArtGeometry, type Rectangle, type Texture } from './resolved-art.ts';
export { type Sheet, sheet } from './sheet.ts';
