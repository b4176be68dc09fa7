// Usage: npm run bench [-- CASE...]
// Runs the physics comparison and each script in cases/, one after another. Every figure is a ratio from one run.
import { spawnSync } from 'node:child_process';
import { globSync } from 'node:fs';
import { basename, join } from 'node:path';

const scripts = new Map([
  ['physics', 'physics/run.js'],
  ...globSync('cases/*.ts', { cwd: import.meta.dirname })
    .toSorted()
    .map((file) => [basename(file, '.ts'), file] as const),
]);
const requestedCases = process.argv.length > 2 ? process.argv.slice(2) : [...scripts.keys()];
for (const name of requestedCases) {
  const script = scripts.get(name);
  if (!script) {
    console.error(`There is no case "${name}". The cases are: ${[...scripts.keys()].join(', ')}.`);
    process.exit(2);
  }
  console.log(`\n== ${name} ==`);
  if (spawnSync(process.execPath, [join(import.meta.dirname, script)], { stdio: 'inherit' }).status !== 0)
    process.exitCode = 1;
}
