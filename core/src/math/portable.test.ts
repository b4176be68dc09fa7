import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { acos, asin, atan, atan2, cos, exp, hypot, log, pow, sin, tan } from './index.ts';
import {
  evaluateFunction,
  computeFingerprint,
  FUNCTION_NAMES,
  listWorstCaseAngles,
  sampleInputs,
  computeUlpError,
  findMaxError,
} from './testing/accuracy.ts';
import { Reference } from './testing/reference.ts';

const EXTENDED_RUNS = { numRuns: 500 };
const anyNumber = fc.oneof(
  fc.double(),
  fc.integer().map((n) => n / 1e8),
);

describe('the reference', () => {
  const reference = new Reference(256);
  const { one } = reference;
  const formatDigits = (x) => ((x * 10n ** 35n) / one).toString();

  test('gives the known digits of e, ln 2, pi and the square root of 2', () => {
    expect(formatDigits(reference.exp(one))).toBe('271828182845904523536028747135266249');
    expect(formatDigits(reference.log(2n * one))).toBe('69314718055994530941723212145817656');
    expect(formatDigits(reference.acos(-one))).toBe('314159265358979323846264338327950288');
    expect(formatDigits(reference.hypot(one, one))).toBe('141421356237309504880168872420969807');
  });

  test('measures the error of an incorrect result in ulp', () => {
    expect(computeUlpError('hypot', [3, 4], 5 + 3 * 2 ** -50)).toBe(3);
    expect(computeUlpError('hypot', [5e-324, 0], 2e-323)).toBe(3);
    expect(computeUlpError('exp', [0], NaN)).toBe(Infinity);
  });
});

describe.each(FUNCTION_NAMES)('%s', (name) => {
  test('is within 2 ulp of the true value over its range', () => {
    const { ulps, args } = findMaxError(name, sampleInputs(name, 1000));
    expect(ulps, `${name}(${args})`).toBeLessThan(2);
  });

  test('gives the zeros, infinities and NaNs that Math does', () => {
    const sizes = [0, Number.MIN_VALUE, 0.5, 1, 1.5, 2, 3, 1075, 2 ** 53 - 1, 2 ** 53, Number.MAX_VALUE, Infinity];
    const values = [NaN, ...sizes, ...sizes.map((size) => -size)];
    const secondArguments = Math[name].length === 2 ? values : [0];
    for (const args of values.flatMap((a) => secondArguments.map((b) => [a, b]))) {
      const isHugeAngle = /^(sin|cos|tan)$/.test(name) && Number.isFinite(args[0]) && Math.abs(args[0]) > 1e12;
      if (isHugeAngle) continue;
      const [actual, expected] = [evaluateFunction(name, args), Math[name](...args)];
      if (expected === 0 || !Number.isFinite(expected)) expect(actual, `${name}(${args})`).toBe(expected);
      else expect(actual / expected, `${name}(${args})`).toBeCloseTo(1, 14);
    }
  });
});

test.each(['sin', 'cos', 'tan'])('%s keeps its accuracy at the doubles closest to multiples of pi/2', (name) => {
  const angles = listWorstCaseAngles();
  expect(Math.min(...angles.map(([angle]) => Math.abs(Math.cos(angle))))).toBeLessThan(1e-18);
  expect(findMaxError(name, angles).ulps).toBeLessThan(2);
});

test('an angle beyond 1e12 is first wrapped by 2 * Math.PI', async () => {
  await fc.assert(
    fc.property(fc.double({ min: 1e12, minExcluded: true }), (angle) => {
      for (const f of [sin, cos, tan]) expect(f(angle)).toBe(f(angle % (2 * Math.PI)));
    }),
  );
});

test('odd and even symmetries are exact', async () => {
  await fc.assert(
    fc.property(anyNumber, anyNumber, (x, y) => {
      for (const odd of [sin, tan, asin, atan]) expect(odd(-x)).toBe(-odd(x));
      expect(cos(-x)).toBe(cos(x));
      expect(atan2(-y, x)).toBe(-atan2(y, x));
      expect(hypot(-y, x)).toBe(hypot(x, y));
      expect(pow(-x, 3)).toBe(-pow(x, 3));
    }),
    EXTENDED_RUNS,
  );
});

test('a sine or cosine never exceeds 1 in magnitude, even near an extremum', async () => {
  await fc.assert(
    fc.property(fc.nat(), fc.double({ min: -1e-7, max: 1e-7, noNaN: true }), (quarters, offset) => {
      const angle = (quarters * Math.PI) / 2 + offset;
      return Math.abs(sin(angle)) <= 1 && Math.abs(cos(angle)) <= 1;
    }),
    EXTENDED_RUNS,
  );
});

test('common values are exact', () => {
  expect([sin(0), cos(0), sin(Math.PI / 2), cos(Math.PI), exp(0), log(1)]).toEqual([0, 1, 1, -1, 1, 0]);
  expect([exp(1), log(Math.E), log(2), log(10)]).toEqual([Math.E, 1, Math.LN2, Math.LN10]);
  expect([hypot(3, 4), hypot(-5, 12), hypot(3 * 2 ** 900, 4 * 2 ** 900)]).toEqual([5, 13, 5 * 2 ** 900]);
  expect([pow(2, 10), pow(81, 0.25), pow(4, -1.5), pow(-2, 5)]).toEqual([1024, 3, 0.125, -32]);
});

test('the axes and diagonals are exact fractions of Math.PI', () => {
  const eighths = [atan2(0, 7), atan2(7, 7), atan2(7, 0), atan2(7, -7), atan2(0, -7)];
  expect(eighths).toEqual([0, 1, 2, 3, 4].map((n) => (n * Math.PI) / 4));
  expect([asin(1), acos(0), acos(-1), atan(Infinity)]).toEqual([Math.PI / 2, Math.PI / 2, Math.PI, Math.PI / 2]);
});

test('every integer power of a base up to 1000 is exact while it is a safe integer', () => {
  for (let base = 2; base <= 1000; base++) {
    for (let n = 1, exact = base; Number.isSafeInteger(exact); n++, exact *= base) expect(pow(base, n)).toBe(exact);
  }
});

test('every power of two is exact', () => {
  for (let n = -1074, exact = Number.MIN_VALUE; n <= 1023; n++, exact *= 2) expect(pow(2, n)).toBe(exact);
});

test('pow and hypot equal the equivalent basic arithmetic', async () => {
  await fc.assert(
    fc.property(anyNumber, (x) => {
      const size = Math.abs(x);
      expect([pow(x, 1), pow(x, 2), pow(x, -1), pow(size, 0.5)]).toEqual([x, x * x, 1 / x, Math.sqrt(size)]);
      expect(hypot(x, 0)).toBe(size);
    }),
    EXTENDED_RUNS,
  );
});

test('exp overflows and underflows only where the true value does', () => {
  const largest = 709.782712893384;
  expect(computeUlpError('exp', [largest])).toBeLessThan(2);
  expect([exp(largest + 1e-13), exp(-745.13), exp(-745.14)]).toEqual([Infinity, Number.MIN_VALUE, 0]);
});

// Recorded logs depend on every bit, so even a more accurate result is a breaking change.
test('the results have not changed by a single bit', () => {
  expect(computeFingerprint(1000)).toBe(-406166593);
});
