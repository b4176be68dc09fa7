import { join } from 'node:path';
import { build } from 'rolldown';
import { expect, test } from 'vitest';

const PARTS = ['Platformer', 'TopDown', 'MovingPlatform', 'Respawn', 'Traveller', 'Animator', 'SquashAndStretch'];

/** The parts that are defined in a bundle of these exports. */
async function partsWith(names) {
  const code = `export { defineGame, createWorld, Stage, ${names} } from ${JSON.stringify(join(import.meta.dirname, 'index.ts'))};`;
  const entry = {
    name: 'entry',
    resolveId: (id) => (id === 'entry' ? id : null),
    load: (id) => (id === 'entry' ? code : null),
  };
  const { output } = await build({ input: 'entry', plugins: [entry], write: false });
  return PARTS.filter((name) => output[0].code.includes(`component("${name}"`));
}

test.each(['Platformer', 'TopDown'])('a bundle of %s, Animator and knockBack holds no other part', async (name) => {
  expect(await partsWith(`${name}, Animator, knockBack`)).toEqual([name, 'Animator']);
});
