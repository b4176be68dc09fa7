import { Quad, QuadFlag } from '#core/draw';
import { blendAdditive, scalePixel, multiplyPixels, toOpaquePixel, blendSourceOver, mixWithWhite } from './pixel.ts';

/** How one quad's pixels are coloured and blended. */
export class Blender {
  /** Whether an opaque texel replaces the destination pixel. */
  isOccluding = true;
  /** Whether texels are blended without tint, flash, alpha or additive mode. */
  isUnmodified = true;
  #colour = -1;
  #isTinted = false;
  #flash = 0;
  #isAdditive = false;
  /** Whether alpha is the only modifier. */
  #isAlphaOnly = false;
  #isAdditiveOnly = false;

  load(quads: Float32Array, offset: number): void {
    const alpha = quads[offset + Quad.ALPHA] | 0;
    this.#colour = scalePixel(toOpaquePixel(quads[offset + Quad.TINT]), alpha);
    this.#isTinted = quads[offset + Quad.TINT] !== 0xffffff;
    this.#flash = quads[offset + Quad.FLASH] | 0;
    this.#isAdditive = (quads[offset + Quad.FLAGS] & QuadFlag.ADDITIVE) !== 0;
    this.#isAlphaOnly = !this.#isTinted && this.#flash === 0 && !this.#isAdditive;
    this.#isAdditiveOnly = this.#isAdditive && alpha === 255 && !this.#isTinted && this.#flash === 0;
    this.isOccluding = alpha === 255 && !this.#isAdditive;
    this.isUnmodified = this.isOccluding && !this.#isTinted && this.#flash === 0;
  }

  /** Blends `count` texels into `frame`. */
  blend(texels: Int32Array, from: number, frame: Int32Array, to: number, count: number): void {
    if (this.isUnmodified)
      for (let i = 0; i < count; i++) frame[to + i] = blendSourceOver(texels[from + i], frame[to + i]);
    else if (this.#isAlphaOnly) blendWithAlpha(texels, from, frame, to, count, this.#colour >>> 24);
    else if (this.#isAdditiveOnly) addTexels(texels, from, frame, to, count);
    else this.#blendShaded(texels, from, frame, to, count);
  }

  /** Blends one texel into `count` pixels. */
  fill(texel: number, frame: Int32Array, to: number, count: number): void {
    const shaded = this.#shadeTexel(texel);
    if (this.#isAdditive) for (let i = to; i < to + count; i++) frame[i] = blendAdditive(shaded, frame[i]);
    else if (shaded >>> 24 === 255) frame.fill(shaded, to, to + count);
    else for (let i = to; i < to + count; i++) frame[i] = blendSourceOver(shaded, frame[i]);
  }

  #blendShaded(texels: Int32Array, from: number, frame: Int32Array, to: number, count: number): void {
    const isAdditive = this.#isAdditive;
    // Most art has runs of equal texels, so the previous result is reused.
    for (let i = 0, last = 0, shaded = 0; i < count; i++) {
      const texel = texels[from + i];
      const destination = frame[to + i];
      if (texel === 0) continue;
      if (texel !== last) shaded = this.#shadeTexel((last = texel));
      frame[to + i] = isAdditive ? blendAdditive(shaded, destination) : blendSourceOver(shaded, destination);
    }
  }

  #shadeTexel(texel: number): number {
    const coloured = this.#isTinted ? multiplyPixels(texel, this.#colour) : scalePixel(texel, this.#colour >>> 24);
    return this.#flash === 0 ? coloured : mixWithWhite(coloured, this.#flash);
  }
}

function addTexels(texels: Int32Array, from: number, frame: Int32Array, to: number, count: number): void {
  for (let i = 0; i < count; i++) frame[to + i] = blendAdditive(texels[from + i], frame[to + i]);
}

function blendWithAlpha(
  texels: Int32Array,
  from: number,
  frame: Int32Array,
  to: number,
  count: number,
  alpha: number,
): void {
  for (let i = 0, last = 0, scaled = 0; i < count; i++) {
    const texel = texels[from + i];
    const destination = frame[to + i];
    if (texel === 0) continue;
    if (texel !== last) scaled = scalePixel((last = texel), alpha);
    frame[to + i] = blendSourceOver(scaled, destination);
  }
}
