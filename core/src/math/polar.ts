// Cartesian to polar conversion. Every inverse trigonometric function is computed as the angle of a point.
import {
  isNegative,
  applyOddSymmetry,
  evaluatePolynomial,
  computeProductError,
  computeQuotientError,
  computeSafeScale,
  computeSumError,
  DoubleDouble,
} from './float.ts';
import { HALF_PI_LOW } from './trigonometry.ts';

/** atan(i / 8), for i from 0 to 8. */
const ATAN_TABLE_HIGH = [
  0.0, 0.12435499454676144, 0.24497866312686414, 0.35877067027057225, 0.4636476090008061, 0.5585993153435624,
  0.6435011087932844, 0.7188299996216245, 0.7853981633974483,
];
const ATAN_TABLE_LOW = [
  0.0, -3.1253241424539383e-18, 1.0698755618734451e-17, -2.4623815582638635e-17, 2.2698777452961687e-17,
  -5.4556305485916264e-18, 1.5834785051444286e-17, -2.1478388444456983e-17, 3.061616997868383e-17,
];
/** Taylor series of (atan u - u) / u^3, in u^2, for u up to 1/8. */
const ATAN_SERIES = [1 / 17, -1 / 15, 1 / 13, -1 / 11, 1 / 9, -1 / 7, 1 / 5, -1 / 3];

const pointX = /* @__PURE__ */ new DoubleDouble();
const pointY = /* @__PURE__ */ new DoubleDouble();
const result = /* @__PURE__ */ new DoubleDouble();

/** The length of the vector (x, y), with the same bits on every engine. */
export function hypot(x: number, y: number): number {
  pointX.high = x;
  pointY.high = y;
  computeLength();
  return result.high;
}

/** The angle of the point (x, y), from -pi to pi, with the same bits on every engine. Note that y comes first. */
export function atan2(y: number, x: number): number {
  pointX.set(x, 0);
  pointY.set(y, 0);
  computeAngle();
  return result.high;
}

/** The angle whose tangent is x, from -pi/2 to pi/2, with the same bits on every engine. */
export function atan(x: number): number {
  return atan2(x, 1);
}

/** The angle whose sine is x, from -pi/2 to pi/2, with the same bits on every engine. */
export function asin(x: number): number {
  pointY.set(x, 0);
  computeOtherLeg(pointY, pointX);
  computeAngle();
  return result.high;
}

/** The angle whose cosine is x, from 0 to pi, with the same bits on every engine. */
export function acos(x: number): number {
  pointX.set(x, 0);
  computeOtherLeg(pointX, pointY);
  computeAngle();
  return result.high;
}

function computeLength(): void {
  const width = Math.abs(pointX.high);
  const height = Math.abs(pointY.high);
  if (width === Infinity || height === Infinity) return result.set(Infinity, 0);
  const scale = computeSafeScale(Math.max(width, height));
  const a = width * scale;
  const b = height * scale;
  result.high = Math.sqrt(a * a + b * b) / scale;
}

/** sqrt(1 - x^2), factored so that nothing cancels near 1. The low part is one step of Newton's method. */
function computeOtherLeg(known: DoubleDouble, other: DoubleDouble): void {
  const x = known.high;
  const leg = Math.sqrt((1 - x) * (1 + x));
  const square = x * x;
  const residual =
    1 - square - leg * leg + (computeSumError(1, -square) - computeProductError(x, x) - computeProductError(leg, leg));
  other.set(leg, leg === 0 ? 0 : residual / (2 * leg));
}

/** The point's angle, as at most pi/4 from the nearest axis. Only a positive coordinate may have a low part. */
function computeAngle(): void {
  if (Number.isNaN(pointX.high) || Number.isNaN(pointY.high)) return result.set(NaN, 0);
  const isSteep = Math.abs(pointY.high) > Math.abs(pointX.high);
  const isLeft = isNegative(pointX.high);
  const quadrant = isSteep ? 1 : isLeft ? 2 : 0;
  const direction = isSteep === isLeft ? 1 : -1;
  computeArctangent(isSteep ? pointX : pointY, isSteep ? pointY : pointX);
  const low = quadrant * HALF_PI_LOW + direction * result.low;
  result.setSum(quadrant * (Math.PI / 2), direction * result.high);
  result.high = applyOddSymmetry(pointY.high, result.high + (result.low + low));
}

/** atan(|opposite / adjacent|), for a ratio up to 1. */
function computeArctangent(opposite: DoubleDouble, adjacent: DoubleDouble): void {
  const rise = Math.abs(opposite.high);
  const run = Math.abs(adjacent.high);
  // 0 / 0 has slope 0 and Infinity / Infinity has slope 1, as in Math.atan2.
  const slope = rise === 0 ? 0 : rise === run ? 1 : rise / run;
  const scale = computeSafeScale(run);
  const hasLowPart = slope > 1e-20 && run < Infinity;
  const slopeLow = hasLowPart ? computeQuotientError(rise * scale, opposite.low, run * scale, adjacent.low) : 0;

  // atan(slope) = atan(step) + atan(u), with u below 1/8.
  const index = Math.floor(slope * 8);
  const step = index / 8;
  const u = (slope - step) / (1 + slope * step);
  result.setSum(ATAN_TABLE_HIGH[index], u);
  result.low +=
    ATAN_TABLE_LOW[index] + slopeLow / (1 + slope * slope) + u * u * u * evaluatePolynomial(ATAN_SERIES, u * u);
}
