import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { REPLACEMENTS } from '../math/index.ts';
import { GameError } from '../state/index.ts';
import { enterModule, guard, installGuard, leaveModule, runUnguarded } from './index.ts';

const real = { sin: Math.sin, Date, earlier: new Date(5) };
installGuard();

describe('inside guard', () => {
  it.each(Object.entries(REPLACEMENTS))('Math.%s throws an error that names its replacement', (name, replacement) => {
    const call = () => guard(() => Reflect.get(Math, name)(0.5, 2));
    expect(call).toThrow(GameError);
    expect(call).toThrow(`Math.${name} is called`);
    expect(call).toThrow(replacement);
  });

  it.each([
    ['Date.now', () => Date.now()],
    ['new Date()', () => new Date()],
    ['new Date()', () => new (class extends Date {})()],
    ['Date()', () => Date()],
    ['performance.now', () => performance.now()],
    ['process.hrtime', () => process.hrtime()],
    ['process.hrtime.bigint', () => process.hrtime.bigint()],
    ['process.uptime', () => process.uptime()],
    ['Temporal.Now.instant', () => Temporal.Now.instant()],
    ['Temporal.Now.plainDateISO', () => Temporal.Now.plainDateISO()],
    ['crypto.getRandomValues', () => crypto.getRandomValues(new Uint8Array(1))],
    ['crypto.randomUUID', () => crypto.randomUUID()],
    ['setTimeout', () => clearTimeout(setTimeout(() => {}))],
    ['setInterval', () => clearInterval(setInterval(() => {}))],
    ['setImmediate', () => clearImmediate(setImmediate(() => {}))],
  ])('%s is rejected, and works again afterwards', (name, call) => {
    expect(() => guard<unknown>(call)).toThrow(`${name} is called by game code`);
    expect(call).not.toThrow();
  });

  it('exact maths and a date made from a number are allowed', () => {
    expect(guard(() => [Math.sqrt(9), Math.floor(2.5), new Date(7).getTime(), Date.UTC(1970, 0)])).toEqual([
      3, 2, 7, 0,
    ]);
  });

  it('the error names the calling file, even through an alias or a built-in', () => {
    const { sin } = Math;
    expect(() => guard(() => sin(1))).toThrow(/at \S*guard\.test\.ts:\d+:\d+\. /);
    expect(() => guard(() => [1].map(sin))).toThrow(/at \S*guard\.test\.ts:\d+:\d+\. /);
  });

  it('a catch in the game cannot hide a violation, or leave it for the next call', () => {
    const hide = () => {
      try {
        return Math.random();
      } catch {
        return 0;
      }
    };
    expect(() => guard(hide)).toThrow('Math.random');
    expect(guard(() => 1)).toBe(1);
  });

  it('a nested guard leaves the outer guard enabled', () => {
    expect(() => guard(() => guard(() => 1) + Math.random())).toThrow('Math.random');
  });

  it('runUnguarded disables the guard only during its callback', () => {
    expect(guard(() => runUnguarded(() => Math.cos(0)))).toBe(1);
    expect(() => guard(() => runUnguarded(() => Math.cos(0)) + Math.sin(0))).toThrow('Math.sin');
    expect(() => guard(() => runUnguarded(() => guard(() => Math.tan(0))))).toThrow('Math.tan');
  });

  it('a game can still write to the console', () => {
    expect(() => guard(() => console.debug())).not.toThrow();
  });
});

describe('outside guard', () => {
  it('everything works again after the game throws', () => {
    expect(() => guard(() => JSON.parse('{'))).toThrow(SyntaxError);
    expect(Math.cos(0)).toBe(1);
  });

  it('functions keep their results, names and lengths', () => {
    expect([Math.sin(1), Math.sin.name, Math.atan2.length, Math.hypot(2, 3, 6)]).toEqual([real.sin(1), 'sin', 2, 7]);
    expect(Object.keys(Math)).toEqual([]);
  });

  it('dates made before and after are of one class, which can be extended', () => {
    class Later extends Date {}
    expect([real.earlier instanceof Date, new Date() instanceof real.Date, new Later(3) instanceof Later]).toEqual([
      true,
      true,
      true,
    ]);
    expect(new Date().constructor).toBe(Date);
    expect([Date.name, typeof Date(), structuredClone(new Later(3)).getTime()]).toEqual(['Date', 'string', 3]);
  });

  it('setTimeout can still be promisified', async () => {
    expect(await promisify(setTimeout)(0, 'done')).toBe('done');
  });
});

describe('top-level code', () => {
  it('is guarded from entering to leaving', () => {
    enterModule();
    expect(() => Math.sin(1)).toThrow('Math.sin');
    expect(leaveModule).toThrow('Math.sin');
    expect(Math.cos(0)).toBe(1);
  });

  it('keeps an enclosing guard enabled', () => {
    const bundle = () => {
      enterModule();
      leaveModule();
      Math.sin(1);
    };
    expect(() => guard(bundle)).toThrow('Math.sin');
  });

  it('leaves the guard off when the module throws', async () => {
    enterModule();
    await Promise.resolve();
    expect(Math.cos(0)).toBe(1);
  });
});
