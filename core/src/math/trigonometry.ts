import {
  applyOddSymmetry,
  evaluatePolynomial,
  computeProductError,
  computeQuotientError,
  computeSumError,
  DoubleDouble,
} from './float.ts';

/** pi/2 - `Math.PI / 2`. */
export const HALF_PI_LOW = 6.123233995736766e-17;
/** The third term of pi/2. An angle next to a multiple of pi/2 cancels the first hundred bits. */
const HALF_PI_THIRD_TERM = -1.4973849048591698e-33;

/** Up to this angle, three terms of pi/2 reduce every double accurately. */
const MAX_ACCURATE_ANGLE = 1e12;

/** Taylor series of (sin r - r) / r^3 and (cos r - 1 + r^2/2) / r^4, in r^2, for |r| up to pi/4. */
const SINE_SERIES = [
  1 / 355687428096000,
  -1 / 1307674368000,
  1 / 6227020800,
  -1 / 39916800,
  1 / 362880,
  -1 / 5040,
  1 / 120,
  -1 / 6,
];
const COSINE_SERIES = [1 / 20922789888000, -1 / 87178291200, 1 / 479001600, -1 / 3628800, 1 / 40320, -1 / 720, 1 / 24];

const reduced = /* @__PURE__ */ new DoubleDouble();
const sine = /* @__PURE__ */ new DoubleDouble();
const cosine = /* @__PURE__ */ new DoubleDouble();

/** The sine of an angle in radians, with the same bits on every engine. */
export function sin(angle: number): number {
  computeQuadrantSine(reduceAngle(angle), sine);
  return applyOddSymmetry(angle, sine.high);
}

/** The cosine of an angle in radians, with the same bits on every engine. */
export function cos(angle: number): number {
  computeQuadrantSine(reduceAngle(angle) + 1, cosine);
  return cosine.high;
}

/** The tangent of an angle in radians, with the same bits on every engine. */
export function tan(angle: number): number {
  const quadrant = reduceAngle(angle);
  computeQuadrantSine(quadrant, sine);
  computeQuadrantSine(quadrant + 1, cosine);
  return applyOddSymmetry(angle, computeQuotient(sine, cosine));
}

/** Stores |angle| - k * pi/2 in `reduced`, for the nearest integer k, and returns the quadrant, k modulo 4. */
function reduceAngle(angle: number): number {
  reduced.high = Math.abs(angle);
  return applyRangeReduction(reduced);
}

function applyRangeReduction(value: DoubleDouble): number {
  // The remainder of two doubles is exact, so huge angles are portable too.
  const angle = value.high > MAX_ACCURATE_ANGLE ? value.high % (2 * Math.PI) : value.high;
  const k = Math.floor(angle * (2 / Math.PI) + 0.5);
  const first = angle - k * (Math.PI / 2) - computeProductError(k, Math.PI / 2);
  const second = -k * HALF_PI_LOW;
  const low = computeSumError(first, second) - computeProductError(k, HALF_PI_LOW) - k * HALF_PI_THIRD_TERM;
  value.setSum(first + second, low);
  return k & 3;
}

/** Stores sin(reduced + quadrant * pi/2) in `result`. */
function computeQuadrantSine(quadrant: number, result: DoubleDouble): void {
  const { high: r, low } = reduced;
  const z = r * r;
  const parabola = 1 - z / 2;
  if (quadrant & 1) {
    const rounding = 1 - parabola - z / 2;
    result.setSum(parabola, rounding + (z * z * evaluatePolynomial(COSINE_SERIES, z) - r * low));
  } else {
    result.setSum(r, r * z * evaluatePolynomial(SINE_SERIES, z) + low * parabola);
  }
  if (quadrant & 2) result.set(-result.high, -result.low);
}

function computeQuotient(a: DoubleDouble, b: DoubleDouble): number {
  return a.high / b.high + computeQuotientError(a.high, a.low, b.high, b.low);
}
