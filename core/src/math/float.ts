// Bit access and error-free transformations of doubles. A double-double, high + low, has about 106 bits of precision.

// A DataView, unlike overlaid typed arrays, reads the same on either byte order.
const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** 2^27 + 1, which splits a double into two halves whose products are exact. */
const SPLITTER = 134217729;
const TWO_TO_600 = 4.149515568880993e180;

/**
 * An unevaluated sum, `high + low`. V8 boxes each double passed to or from a call that it does not inline, so long
 * calculations mutate these objects, and every function that takes or returns a double is short enough to inline.
 */
export class DoubleDouble {
  high = NaN;
  low = NaN;

  set(high: number, low: number): void {
    this.high = high;
    this.low = low;
  }

  /** Stores `a + b` exactly (fast two-sum). Requires `a` = 0 or |a| >= |b|. */
  setSum(a: number, b: number): void {
    this.set(a + b, a - (a + b) + b);
  }
}

/** The sign, the exponent and the top 20 bits of the mantissa. */
export function getHighWord(x: number): number {
  bits.setFloat64(0, x);
  return bits.getInt32(0);
}

/** The bottom 32 bits of the mantissa. */
export function getLowWord(x: number): number {
  bits.setFloat64(0, x);
  return bits.getInt32(4);
}

/** 2^n, for an integer n from -1022 to 1023. */
export function computePowerOfTwo(n: number): number {
  bits.setInt32(0, (n + 1023) << 20);
  bits.setInt32(4, 0);
  return bits.getFloat64(0);
}

/** The rounding error of `a + b` (Knuth's two-sum). */
export function computeSumError(a: number, b: number): number {
  const sum = a + b;
  const fromB = sum - a;
  return a - (sum - fromB) + (b - fromB);
}

/** The rounding error of `a * b` (Dekker's product). Exact, unless a step overflows or underflows. */
export function computeProductError(a: number, b: number): number {
  const aHigh = getHighHalf(a);
  const bHigh = getHighHalf(b);
  return computeSplitProductError(aHigh, a - aHigh, bHigh, b - bHigh, a * b);
}

function getHighHalf(x: number): number {
  const scaled = x * SPLITTER;
  return scaled - (scaled - x);
}

function computeSplitProductError(aHigh: number, aLow: number, bHigh: number, bLow: number, product: number): number {
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

/** The difference `(a + aLow) / (b + bLow) - a / b`. */
export function computeQuotientError(a: number, aLow: number, b: number, bLow: number): number {
  const quotient = a / b;
  return (a - quotient * b - computeProductError(quotient, b) + (aLow - quotient * bLow)) / b;
}

/** A polynomial at x, by Horner's rule. The highest power's coefficient comes first. */
export function evaluatePolynomial(coefficients: readonly number[], x: number): number {
  let sum = coefficients[0];
  for (let i = 1; i < coefficients.length; i++) sum = sum * x + coefficients[i];
  return sum;
}

/** A power of two that scales `magnitude` so that its square neither overflows nor underflows. */
export function computeSafeScale(magnitude: number): number {
  if (magnitude > 1e100) return 1 / TWO_TO_600;
  return magnitude < 1e-100 ? TWO_TO_600 : 1;
}

/** Whether the sign bit is set, as it is in -0. */
export function isNegative(x: number): boolean {
  return x < 0 || Object.is(x, -0);
}

/** An odd function's value at x, from its value at |x|. */
export function applyOddSymmetry(x: number, value: number): number {
  return isNegative(x) ? -value : value;
}
