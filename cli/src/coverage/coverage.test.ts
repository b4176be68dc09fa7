import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTempDirectory, runCli } from '../../test/run.ts';
import { createTinyGameSource } from '../../test/tiny-game.ts';

const RULES = `// Line 1 is a comment, with non-ASCII text: é 🎮.
import { double } from 'library';
export interface Counter {
  count: number;
}
export function applyInput(counter: Counter, isHeld: boolean): number {
  if (isHeld) {
    return double(counter.count);
  }
  return 0;
}
export function getUnusedValue(): number {
  const value = 1;
  // A comment does not split a range.
  return value;
}
export function getRadius(): number {
  return 3;
}
`;
const FILES = {
  'package.json': '{}',
  'node_modules/library/index.js': 'export function double(value) {\n  return 2 * value;\n}\n',
  'rules.ts': RULES,
  'game.ts': createTinyGameSource({
    top: "import { applyInput, getRadius } from './rules.ts';",
    update: 'self.value = applyInput(self, world.input.held("go"));',
    draw: 'getRadius();',
  }),
  'idle.replay': 'retick-replay 1\ngame tiny\n60 -\nexpect dot.count = 60\n',
  'held.replay': 'retick-replay 1\ngame tiny\n60 go\nframe end 32x32\n',
};

async function measureCoverage(...args) {
  const cwd = createTempDirectory(FILES);
  const { stdout, status } = await runCli(['test', '--game', 'game.ts', '--coverage', '--update', ...args], { cwd });
  expect(status, stdout).toBe(0);
  return { stdout, lcov: readFileSync(join(cwd, 'coverage/lcov.info'), 'utf8') };
}

test('unused functions, draw code without a frame, and code that only wrong input runs are uncovered', async () => {
  const { stdout, lcov } = await measureCoverage('idle.replay');
  expect(stdout).toMatch(/^rules\.ts +2\/6 +33 +8, 13-18$/m);
  expect(lcov).toContain(
    'SF:rules.ts\nDA:7,1\nDA:8,0\nDA:10,1\nDA:13,0\nDA:15,0\nDA:18,0\nLF:6\nLH:2\nend_of_record\n',
  );
  expect(lcov.match(/^SF:.*/gm)).toEqual(['SF:game.ts', 'SF:rules.ts']);
});

test('coverage is merged over logs, and a frame runs draw code', async () => {
  const { stdout } = await measureCoverage();
  expect(stdout).toMatch(/^rules\.ts +4\/6 +66 +13-15$/m);
  // Lines 3, 6, 7, 10, 13, 15 and 16.
  expect(stdout).toMatch(/^game\.ts +7\/7 +100$/m);
});
