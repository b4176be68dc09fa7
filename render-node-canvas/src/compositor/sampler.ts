import { Quad, QuadFlag } from '#core/draw';
import { scalePixel, interpolateBilinear } from './pixel.ts';
import type { Raster } from './raster.ts';

/** Keeps a sample that falls exactly between two texels on the same side as a GPU's less precise one. */
const SAMPLE_BIAS = 1 / 1024;

/**
 * Reads the texels that a quad shows at each pixel, for any size and angle. Positions use only `+ - * /` and `sqrt`,
 * which every CPU rounds identically.
 */
export class Sampler {
  /** The quad's integer bounding box. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** The result of the last `findSpan` call. */
  spanStart = 0;
  spanEnd = 0;
  #x = 0;
  #y = 0;
  /** The derivatives of the texture coordinates u and v, which range from 0 to 1, per pixel in x and y. */
  #duDx = 0;
  #duDy = 0;
  #dvDx = 0;
  #dvDy = 0;
  /** The distance in pixels between opposite edges. */
  #width = 0;
  #height = 0;
  #isNearest = false;
  #isRotated = false;

  load(quads: Float32Array, offset: number): void {
    const x = (this.#x = quads[offset + Quad.X]);
    const y = (this.#y = quads[offset + Quad.Y]);
    const ux = quads[offset + Quad.UX];
    const uy = quads[offset + Quad.UY];
    const vx = quads[offset + Quad.VX];
    const vy = quads[offset + Quad.VY];
    const area = ux * vy - uy * vx;
    this.#duDx = vy / area;
    this.#duDy = -vx / area;
    this.#dvDx = -uy / area;
    this.#dvDy = ux / area;
    this.#width = Math.abs(area) / Math.sqrt(vx * vx + vy * vy);
    this.#height = Math.abs(area) / Math.sqrt(ux * ux + uy * uy);
    this.#isNearest = (quads[offset + Quad.FLAGS] & QuadFlag.NEAREST) !== 0;
    this.#isRotated = (quads[offset + Quad.FLAGS] & QuadFlag.ANGLED) !== 0;
    const edgeMargin = this.#isRotated ? 1 : 0;
    this.left = Math.floor(x + Math.min(0, ux) + Math.min(0, vx)) - edgeMargin;
    this.top = Math.floor(y + Math.min(0, uy) + Math.min(0, vy)) - edgeMargin;
    this.right = Math.ceil(x + Math.max(0, ux) + Math.max(0, vx)) + edgeMargin;
    this.bottom = Math.ceil(y + Math.max(0, uy) + Math.max(0, vy)) + edgeMargin;
  }

  /** Finds the part of a frame's row that the quad can touch. */
  findSpan(y: number, frameWidth: number): void {
    let start = Math.max(0, this.left);
    let end = Math.min(frameWidth, this.right);
    for (let axis = 0; axis < 2 && this.#isRotated; axis++) {
      const step = axis === 0 ? this.#duDx : this.#dvDx;
      if (step === 0) continue;
      const rowCoordinate = (axis === 0 ? this.#duDy : this.#dvDy) * (y + 0.5 - this.#y);
      const middle = this.#x + (0.5 - rowCoordinate) / step;
      const halfSpan = (0.5 + 0.5 / (axis === 0 ? this.#width : this.#height)) / Math.abs(step);
      start = Math.max(start, Math.floor(middle - halfSpan));
      end = Math.min(end, Math.ceil(middle + halfSpan));
    }
    this.spanStart = Math.min(start, frameWidth) | 0;
    this.spanEnd = Math.max(end, 0) | 0;
  }

  /** Samples `count` pixels from (x, y) into `output`. */
  read(raster: Raster, x: number, y: number, count: number, output: Int32Array, to: number): void {
    const { texels, width, height } = raster;
    const u = this.#duDy * (y + 0.5 - this.#y) + this.#duDx * (x + 0.5 - this.#x);
    const v = this.#dvDy * (y + 0.5 - this.#y) + this.#dvDx * (x + 0.5 - this.#x);
    // In 256ths of a texel: from the corner for the nearest texel, and from the first centre for bilinear sampling.
    const start = this.#isNearest ? 256 * SAMPLE_BIAS : -127.5 + SAMPLE_BIAS;
    const firstU = u * width * 256 + start;
    const firstV = v * height * 256 + start;
    const stepU = this.#duDx * width * 256;
    const stepV = this.#dvDx * height * 256;
    const lastU = (width - 1) << 8;
    const lastV = (height - 1) << 8;
    if (this.#isNearest) {
      for (let i = 0; i < count; i++) {
        const sampleU = clampToRange((firstU + stepU * i) | 0, lastU);
        const sampleV = clampToRange((firstV + stepV * i) | 0, lastV);
        output[to + i] = texels[(sampleV >> 8) * width + (sampleU >> 8)];
      }
    } else {
      for (let i = 0; i < count; i++) {
        const sampleU = clampToRange((firstU + stepU * i) | 0, lastU);
        const sampleV = clampToRange((firstV + stepV * i) | 0, lastV);
        output[to + i] = sampleBilinear(texels, width, sampleU, sampleV);
      }
    }
    if (this.#isRotated) this.#applyEdgeCoverage(x, y, count, output, to);
  }

  /** Scales each pixel of a row by its coverage. The quad is convex, so only the row's two ends are partial. */
  #applyEdgeCoverage(x: number, y: number, count: number, output: Int32Array, to: number): void {
    let left = 0;
    for (; left < count; left++) {
      if (output[to + left] === 0) continue;
      const coverage = this.#computeCoverage(x + left, y);
      if (coverage === 255) break;
      output[to + left] = scalePixel(output[to + left], coverage);
    }
    for (let right = count - 1; right > left; right--) {
      if (output[to + right] === 0) continue;
      const coverage = this.#computeCoverage(x + right, y);
      if (coverage === 255) break;
      output[to + right] = scalePixel(output[to + right], coverage);
    }
  }

  /** A pixel's coverage by the quad, from 0 to 255. */
  #computeCoverage(x: number, y: number): number {
    const u = this.#duDy * (y + 0.5 - this.#y) + this.#duDx * (x + 0.5 - this.#x);
    const v = this.#dvDy * (y + 0.5 - this.#y) + this.#dvDx * (x + 0.5 - this.#x);
    const insideU = (0.5 - Math.abs(u - 0.5)) * this.#width;
    const insideV = (0.5 - Math.abs(v - 0.5)) * this.#height;
    if (this.#isNearest) return insideU < 0 || insideV < 0 ? 0 : 255;
    return (computeEdgeCoverage(insideU) * computeEdgeCoverage(insideV) * 255 + 0.5) | 0;
  }
}

const clampToRange = (value: number, max: number): number => (value < 0 ? 0 : value > max ? max : value);

/** A pixel's coverage by an edge at signed `distance` from its centre. */
const computeEdgeCoverage = (distance: number): number => (distance > 0.5 ? 1 : distance < -0.5 ? 0 : distance + 0.5);

const sampleBilinear = (texels: Int32Array, width: number, u: number, v: number): number => {
  const offset = (Math.imul(v >> 8, width) + (u >> 8)) | 0;
  // A neighbour with no weight may lie outside the texture, so the texel itself is read instead.
  const right = ((u & 255) + 255) >> 8;
  const below = (offset + Math.imul(((v & 255) + 255) >> 8, width)) | 0;
  const a = texels[offset];
  const b = texels[(offset + right) | 0];
  const c = texels[below];
  const d = texels[(below + right) | 0];
  return ((a ^ b) | (a ^ c) | (a ^ d)) === 0 ? a : interpolateBilinear(a, b, c, d, u & 255, v & 255);
};
