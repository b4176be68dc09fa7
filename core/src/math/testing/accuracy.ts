// Seeded inputs for each portable function, and its worst error over them.
import { getHighWord, getLowWord } from '../float.ts';
import { acos, asin, atan, atan2, hypot } from '../polar.ts';
import { exp, log, pow } from '../exponential.ts';
import { mix32 } from '../hash.ts';
import { type Random, seededRandom } from '../random.ts';
import { cos, sin, tan } from '../trigonometry.ts';
import { decomposeDouble, Reference } from './reference.ts';

const FUNCTIONS = { exp, log, pow, sin, cos, tan, asin, acos, atan, atan2, hypot };

export type FunctionName = keyof typeof FUNCTIONS;
export const FUNCTION_NAMES = Object.keys(FUNCTIONS) as FunctionName[];

type InputSampler = (random: Random) => number[];

/** Unlike `range`, fills all 53 bits. */
const sampleRange = (random: Random, low: number, high: number): number =>
  low + (high - low) * (random.next() + random.next() / 0x1_0000_0000);
const sampleMagnitude = (random: Random, lowPower: number, highPower: number): number =>
  sampleRange(random, 1, 2) * pow(2, random.int(lowPower, highPower - 1));
const applyRandomSign = (random: Random, x: number): number => (random.chance(0.5) ? x : -x);
const sampleDouble = (random: Random): number => applyRandomSign(random, sampleMagnitude(random, -1074, 1023));
const sampleNearOne = (random: Random): number => 1 + applyRandomSign(random, sampleMagnitude(random, -52, -1));
const samplePowArguments = (random: Random, x: number): number[] => [x, sampleRange(random, -745, 709) / log(x)];
const sampleSimilarMagnitudes = (random: Random): number[] => {
  const x = applyRandomSign(random, sampleMagnitude(random, -1060, 1015));
  return [x, x * sampleRange(random, -4, 4)];
};

const ANGLES: InputSampler[] = [
  (r) => [sampleRange(r, -7, 7)],
  (r) => [applyRandomSign(r, sampleMagnitude(r, -30, 40) * 0.9)],
  (r) => [sampleRange(r, -1e12, 1e12)],
  (r) => [(Math.floor(sampleMagnitude(r, 0, 39)) * Math.PI) / 2],
  (r) => [applyRandomSign(r, sampleMagnitude(r, -1074, 0))],
];
const SINES: InputSampler[] = [
  (r) => [sampleRange(r, -1, 1)],
  (r) => [applyRandomSign(r, 1 - sampleMagnitude(r, -53, -1))],
  (r) => [applyRandomSign(r, sampleMagnitude(r, -1074, 0))],
];
const POINTS: InputSampler[] = [
  (r) => [sampleRange(r, -500, 500), sampleRange(r, -500, 500)],
  (r) => [sampleDouble(r), sampleDouble(r)],
  sampleSimilarMagnitudes,
];

const INPUTS: Record<FunctionName, InputSampler[]> = {
  exp: [
    (r) => [sampleRange(r, -745, 709.78)],
    (r) => [sampleRange(r, -2, 2)],
    (r) => [applyRandomSign(r, sampleMagnitude(r, -60, 0))],
  ],
  log: [(r) => [sampleMagnitude(r, -1074, 1024)], (r) => [sampleRange(r, 0.25, 4)], (r) => [sampleNearOne(r)]],
  pow: [
    (r) => [sampleRange(r, 0, 100), sampleRange(r, -10, 10)],
    (r) => [sampleRange(r, 0, 100), r.int(-20, 20)],
    (r) => samplePowArguments(r, sampleRange(r, 0.5, 2)),
    (r) => samplePowArguments(r, sampleNearOne(r)),
    (r) => samplePowArguments(r, sampleMagnitude(r, -1074, 1024)),
  ],
  sin: ANGLES,
  cos: ANGLES,
  tan: ANGLES,
  asin: SINES,
  acos: SINES,
  atan: [
    (r) => [sampleRange(r, -2, 2)],
    (r) => [applyRandomSign(r, sampleMagnitude(r, -70, 70))],
    (r) => [sampleDouble(r)],
  ],
  atan2: POINTS,
  hypot: POINTS,
};

/** Calls a portable function by name. */
export function evaluateFunction(name: FunctionName, [a, b]: number[]): number {
  return FUNCTIONS[name](a, b);
}

/** `count` argument lists, the same on every engine, that cover a function's range and its worst cases. */
export function sampleInputs(name: FunctionName, count: number): number[][] {
  const random = seededRandom(120);
  return Array.from({ length: count }, (_, i) => INPUTS[name][i % INPUTS[name].length](random));
}

/** The distance in ulp from `value` to the true result. */
export function computeUlpError(name: FunctionName, args: number[], value = evaluateFunction(name, args)): number {
  if (!Number.isFinite(value)) return Infinity;
  const lowestBit = Math.min(0, ...[value, ...args].map((x) => decomposeDouble(x).exponent));
  const reference = new Reference(200 - lowestBit);
  const [a, b] = args.map((x) => reference.from(x));
  return reference.computeUlpDistance(value, reference[name](a, b));
}

/** The largest error over some argument lists, and where it is. */
export function findMaxError(name: FunctionName, inputs: number[][]): { ulps: number; args: number[] } {
  return inputs
    .map((args) => ({ ulps: computeUlpError(name, args), args }))
    .reduce((a, b) => (b.ulps > a.ulps ? b : a));
}

/** The doubles up to 1e12 that lie closest to a multiple of pi/2, from its continued fraction at each exponent. */
export function listWorstCaseAngles(): number[][] {
  const reference = new Reference(256);
  const halfPi = reference.atan2(reference.one, 0n);
  const angles = new Set<number>();
  for (let shift = 13; shift <= 52; shift++) {
    let [numerator, denominator] = [halfPi << BigInt(shift), reference.one];
    let [previousMantissa, mantissa] = [1n, numerator / denominator];
    while (mantissa < 1n << 53n) {
      angles.add(Number(mantissa) / pow(2, shift));
      [numerator, denominator] = [denominator, numerator % denominator];
      [previousMantissa, mantissa] = [mantissa, (numerator / denominator) * mantissa + previousMantissa];
    }
  }
  return [...angles].filter((angle) => angle <= 1e12).map((angle) => [angle]);
}

/** A hash of every bit that the functions give for `count` sample inputs each. */
export function computeFingerprint(count: number): number {
  const results = FUNCTION_NAMES.flatMap((name) =>
    sampleInputs(name, count).map((args) => evaluateFunction(name, args)),
  );
  return results.reduce((hash, result) => mix32(mix32(hash, getHighWord(result)), getLowWord(result)), 0);
}
