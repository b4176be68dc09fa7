// BMFont stores glyph coverage in a channel that depends on the export settings. Renderers need straight RGBA.
import type { Bitmap, ImageFile } from '../art/index.ts';
import { getOrInsertComputed } from '../state/index.ts';
import { decodePng } from './png.ts';

/** The channel settings of a font's `info` and `common` lines. A missing attribute is undefined. */
export interface ChannelLayout {
  /** `redChnl`, `greenChnl`, `blueChnl`, `alphaChnl`: 0 glyph, 1 outline, 2 both, 3 zero, 4 one. */
  readonly contents: readonly (number | undefined)[];
  readonly packed: number | undefined;
  /** The outline's thickness in pixels. */
  readonly outline: number | undefined;
}

/** The index of the alpha channel, in a pixel and in `contents`. */
const ALPHA = 3;
/** A value of `contents`. */
const GLYPH_AND_OUTLINE = 2;
/** The `chnl` bit of red, green, blue and alpha. */
const CHANNEL_BITS = [4, 2, 1, 8];
const PNG_COLOUR_TYPE_OFFSET = 25;
const PNG_GREYSCALE = 0;

function isOpaqueGrey(pixels: Uint8Array): boolean {
  for (let offset = 0; offset < pixels.length; offset += 4) {
    const red = pixels[offset];
    if (pixels[offset + 1] !== red || pixels[offset + 2] !== red || pixels[offset + ALPHA] !== 255) return false;
  }
  return true;
}

/** Converts one channel to white RGBA. With `hasOutline`, 0 to 127 is a black outline and 128 to 255 the glyph. */
function expandChannel(pixels: Uint8Array, channel: number, hasOutline: boolean): Uint8Array {
  const output = new Uint8Array(pixels.length).fill(255);
  for (let offset = 0; offset < pixels.length; offset += 4) {
    const value = pixels[offset + channel];
    output[offset + ALPHA] = hasOutline ? Math.min(255, 2 * value) : value;
    if (hasOutline) output.fill(Math.max(0, 2 * value - 255), offset, offset + ALPHA);
  }
  return output;
}

/** One page of a font. As with any image, it is decoded when it is first drawn. */
export class FontPage {
  readonly image: ImageFile;
  readonly #layout: ChannelLayout;
  readonly #bitmapsByChannel = new Map<number, Bitmap>();

  constructor(image: ImageFile, layout: ChannelLayout) {
    this.image = image;
    this.#layout = layout;
  }

  /** The page as RGBA, for a glyph whose `chnl` is `channelMask`. */
  getBitmap(channelMask: number): Bitmap {
    const packedChannel = this.#layout.packed === 0 ? -1 : CHANNEL_BITS.indexOf(channelMask);
    return getOrInsertComputed(this.#bitmapsByChannel, packedChannel, () => {
      const { width, height } = this.image.contents;
      const decode = (): Uint8Array => this.#decode(packedChannel);
      let data: Uint8Array | undefined;
      return {
        width,
        height,
        get data() {
          return (data ??= decode());
        },
      };
    });
  }

  #decode(packedChannel: number): Uint8Array {
    const { contents, packed, outline } = this.#layout;
    const { bytes } = this.image.contents;
    const { data } = decodePng(bytes, this.image.path);
    const hasOutline = (channel: number): boolean => contents[channel] === GLYPH_AND_OUTLINE && outline !== 0;
    // In packed and 8-bit exports, alphaChnl describes the channel that holds the glyph.
    if (packedChannel >= 0) return expandChannel(data, packedChannel, hasOutline(ALPHA));
    if (bytes[PNG_COLOUR_TYPE_OFFSET] === PNG_GREYSCALE && isOpaqueGrey(data)) {
      return expandChannel(data, 0, hasOutline(ALPHA));
    }
    // A packed font's other glyphs are imported colour images.
    if (packed === 1 || contents[ALPHA] === undefined) return data;
    if (contents[ALPHA] > GLYPH_AND_OUTLINE) {
      const channel = contents.findIndex((content = 0) => content <= GLYPH_AND_OUTLINE);
      // Some exporters declare a constant alpha for pages that do have transparency.
      const isAlphaConstant = data.every((value, offset) => offset % 4 !== ALPHA || value === data[ALPHA]);
      return channel >= 0 && isAlphaConstant ? expandChannel(data, channel, hasOutline(channel)) : data;
    }
    // An 8-bit export that an image optimiser or editor saved as palette or RGB.
    if (isOpaqueGrey(data)) return expandChannel(data, 0, hasOutline(ALPHA));
    return hasOutline(ALPHA) ? expandChannel(data, ALPHA, true) : data;
  }
}
