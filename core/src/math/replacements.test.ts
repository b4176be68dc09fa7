import { expect, test } from 'vitest';
import * as maths from './index.ts';

const EXACT = 'abs ceil clz32 f16round floor fround imul max min round sign sqrt sumPrecise trunc'.split(' ');

test("every function of this engine's Math is either exact or has a replacement", () => {
  const functions = Object.getOwnPropertyNames(Math).filter((name) => typeof Math[name] === 'function');
  const inexact = functions.filter((name) => !EXACT.includes(name));
  expect(Object.keys(maths.REPLACEMENTS).toSorted()).toEqual(inexact.toSorted());
});

const formulas = Object.entries(maths.REPLACEMENTS).filter(([name]) => name !== 'random');

test.each(formulas)('Math.%s can be replaced by %s', (name, expression) => {
  const replacement = new Function('x', 'y', `{ ${Object.keys(maths)} }`, `return ${expression}`);
  const y = 3;
  for (const x of [-8, -0.3, 0.6, 2.5]) {
    const native = name === 'atan2' ? Math.atan2(y, x) : Math[name](x, y);
    expect(replacement(x, y, maths)).toEqual(Number.isNaN(native) ? NaN : expect.closeTo(native, 10));
  }
});
