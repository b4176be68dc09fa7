import {
  getHighWord,
  isNegative,
  evaluatePolynomial,
  computePowerOfTwo,
  computeProductError,
  computeQuotientError,
  computeSumError,
  DoubleDouble,
} from './float.ts';

/** ln 2 truncated to 40 bits, so that its product with any exponent is exact. */
const LN2_HIGH = 0.6931471805592082;
const LN2_LOW = 7.371002565167799e-13;
const TWO_THIRDS_LOW = 3.700743415417188e-17;
const MIN_NORMAL = 2.2250738585072014e-308;

/** Taylor series of (e^r - 1 - r) / r^2. */
const EXP_SERIES = [
  1 / 87178291200,
  1 / 6227020800,
  1 / 479001600,
  1 / 39916800,
  1 / 3628800,
  1 / 362880,
  1 / 40320,
  1 / 5040,
  1 / 720,
  1 / 120,
  1 / 24,
  1 / 6,
  1 / 2,
];
/** Taylor series of (2 atanh(s) - 2s - 2s^3/3) / s^5, in s^2. */
const LOG_SERIES = [2 / 25, 2 / 23, 2 / 21, 2 / 19, 2 / 17, 2 / 15, 2 / 13, 2 / 11, 2 / 9, 2 / 7, 2 / 5];

const accumulator = /* @__PURE__ */ new DoubleDouble();
const exponentArgument = /* @__PURE__ */ new DoubleDouble();

/** e to the power x, with the same bits on every engine. */
export function exp(x: number): number {
  accumulator.set(x, 0);
  applyExp(accumulator);
  return accumulator.high;
}

/** The natural logarithm, with the same bits on every engine. */
export function log(x: number): number {
  accumulator.high = x;
  applyLog(accumulator);
  return accumulator.high;
}

/** x to the power y, with the same bits on every engine. A result that a double can hold, such as 10^15, is exact. */
export function pow(x: number, y: number): number {
  accumulator.high = x;
  exponentArgument.high = y;
  applyPow(accumulator, exponentArgument);
  return accumulator.high;
}

/** Reads and writes only the high parts. */
function applyPow(value: DoubleDouble, exponent: DoubleDouble): void {
  const x = value.high;
  const y = exponent.high;
  if (y === 0) return value.set(1, 0);
  if (y === 2) return value.set(x * x, 0);
  if (y === -1) return value.set(1 / x, 0);
  if (y === 0.5 && x > 0) return value.set(Math.sqrt(x), 0);
  if (x < 0 && x > -Infinity && Math.floor(y) !== y) return value.set(NaN, 0);

  value.high = Math.abs(x);
  applyLog(value);
  // The other special cases follow from the product: 0 * Infinity is NaN, and so is pow(1, Infinity).
  const ln = value.high;
  value.set(y * ln, ln === 0 ? 0 : computeProductError(y, ln) + y * value.low);
  applyExp(value);
  if (isNegative(x) && Math.abs(y % 2) === 1) value.high = -value.high;
}

/** Reads `high` and `low`, and writes `high`. */
function applyExp(value: DoubleDouble): void {
  const x = value.high;
  if (x > 710) return value.set(Infinity, 0);
  if (x < -746) return value.set(0, 0);

  // e^x = 2^k * e^r, with |r| at most ln(2) / 2.
  const k = Math.round(x * Math.LOG2E) | 0;
  const high = x - k * LN2_HIGH;
  const low = value.low - k * LN2_LOW;
  const r = high + low;
  const linearTerm = 1 + r;
  const correction =
    1 - linearTerm + r + computeSumError(high, low) * linearTerm + r * r * evaluatePolynomial(EXP_SERIES, r);
  value.high = scaleByPowerOfTwo(linearTerm + correction, k);
}

/** Reads `high`, and writes `high` and `low`. */
function applyLog(value: DoubleDouble): void {
  const x = value.high;
  if (x === 0) return value.set(-Infinity, 0);
  if (x === Infinity) return value.set(x, 0);
  if (!(x > 0)) return value.set(NaN, 0);

  // x = 2^k * m, with m between sqrt(1/2) and sqrt(2).
  const subnormalShift = x < MIN_NORMAL ? 54 : 0;
  const k = ((getHighWord(x * computePowerOfTwo(subnormalShift)) - getHighWord(Math.SQRT1_2)) >> 20) - subnormalShift;
  const m = scaleByPowerOfTwo(x, 0 - k);

  // ln m = 2s + s^3 (2/3 + 2s^2/5 + ...), where s = (m - 1) / (m + 1).
  // pow magnifies the error up to 745 times, so the first two terms keep their low parts.
  const s = (m - 1) / (m + 1);
  const z = s * s;
  const cube = s * z;
  const cubeLow = computeProductError(s, z) + s * computeProductError(s, s);
  const series = z * evaluatePolynomial(LOG_SERIES, z);
  const factor = 2 / 3 + series;
  const factorLow = 2 / 3 - factor + series + TWO_THIRDS_LOW;
  const higherTerms = cube * factor;
  const higherTermsLow = computeProductError(cube, factor) + cubeLow * factor + cube * factorLow;
  const lnM = 2 * s + higherTerms;
  const sLow = computeQuotientError(m - 1, 0, m + 1, computeSumError(m, 1));
  const lnMLow = 2 * s - lnM + higherTerms + higherTermsLow + (2 * sLow) / (1 - z);
  value.setSum(k * LN2_HIGH + lnM, computeSumError(k * LN2_HIGH, lnM) + lnMLow + k * LN2_LOW);
}

/** Multiplies in two steps, because 2^n can be outside the normal range when the result is inside it. */
function scaleByPowerOfTwo(x: number, n: number): number {
  const half = n >> 1;
  return x * computePowerOfTwo(half) * computePowerOfTwo(n - half);
}
