import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { checkGame } from '../core/src/testing/fuzzer/check-game.ts';
import { FEATURES } from '../core/src/testing/fuzzer/features/index.ts';
import { shrinkFailure } from '../core/src/testing/fuzzer/shrink-failure.ts';
import { Body, component } from '../core/src/index.ts';

// Vitest's module runner slows the engine down several times, so the runner gets its own process.
test('random games give the same hashes in every mode', () => {
  const script = join(import.meta.dirname, 'fuzz-rollback.ts');
  const args = [script, 'Infinity', '--seed', '143', '--games', '4'];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  expect(stdout + stderr).toBe('0 of 4 games failed (seeds 143 to 146).\n');
  expect(status).toBe(0);
});

test('feature names are unique', () => {
  expect(new Set(FEATURES.map(({ name }) => name)).size).toBe(FEATURES.length);
});

test('state that only wrong input changes fails the rollback mode, and shrinks to the object that has it', async () => {
  FEATURES.unshift({
    name: 'leak',
    probability: 1,
    apply(scene) {
      let hasLeaked = false;
      const Leak = component('Leak', {
        update({ object }, world) {
          hasLeaked ||= world.input.held('fail');
          object.angle = Number(hasLeaked);
        },
      });
      scene.addObject('leak', { x: 0, y: 0 }, Body({ type: 'static', radius: 1 }), Leak());
      for (const x of [50, 100]) scene.addObject('other', { x, y: 50 }, Body({ radius: 4 }));
    },
  });
  onTestFinished(() => void FEATURES.shift());
  const { failures } = await checkGame({ seed: 2, keptKeys: ['other1', 'leak0', 'other2'] }, 'rollback');
  expect(failures).toMatchObject([{ mode: 'rollback', changes: ['leak0.angle 0 → 1'] }]);
  expect((await shrinkFailure(failures[0])).id.keptKeys).toEqual(['leak0']);
});
