// Runs `npm run lint:imports` on a temporary tree that has one violation of each rule.
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { LAYERS } from '../.dependency-cruiser.ts';
import { createTempDirectory, runPackageBinary, writeFiles } from '../cli/test/run.ts';
import { linkWorkspaces } from '../testing/workspaces.ts';

const ROOT = join(import.meta.dirname, '..');

/** Empty modules for the cases to import. */
const TARGETS = [
  ...['index', 'math/index', 'math/sin', 'view/index', 'readers/index', 'testing/helper'].map(
    (name) => `core/src/${name}`,
  ),
  'core/src/physics/solver/target',
  'render-pixi/src/ui/target',
  'render-node-canvas/src/compositor/target',
  'cli/src/suite/target',
  'cli/src/main',
  'fixtures/second/game',
];

/** The violated rule, the file, and its source. */
const VIOLATIONS = [
  ['upward-import', 'core/src/world/value.ts', "import { a } from '../view/index.ts';"],
  ['upward-import', 'core/src/world/type.ts', "import type { A } from '../view/index.ts';"],
  ['upward-import', 'core/src/world/import-type.ts', "export type A = import('../view/index.ts').A;"],
  ['upward-import', 'core/src/world/dynamic.ts', "export const load = () => import('../view/index.ts');"],
  ['upward-import', 'core/src/world/template.ts', 'export const load = () => import(`../view/index.ts`);'],
  ['upward-import', 'core/src/world/re-export.ts', "export type { A } from '../view/index.ts';"],
  ['upward-import', 'core/src/world/export-all.ts', "export * from '../view/index.ts';"],
  ['upward-import', 'core/src/physics/shapes/a.ts', "import '../solver/target.ts';"],
  ['upward-import', 'render-pixi/src/dom/a.ts', "import '../ui/target.ts';"],
  ['upward-import', 'render-node-canvas/src/png/a.ts', "import '../compositor/target.ts';"],
  ['upward-import', 'cli/src/report/a.ts', "import '../suite/target.ts';"],
  ['entry-import', 'cli/src/io/entry.ts', "import '../main.ts';"],
  ['unlisted-directory', 'core/src/unlisted/a.ts', ''],
  ['unlisted-directory', 'core/src/physics/unlisted/a.ts', ''],
  ['unlisted-directory', 'cli/src/unlisted/a.ts', "import '../suite/target.ts';"],
  ['unlisted-directory', 'unlisted/src/a.ts', ''],
  ['external-import', 'core/src/math/builtin.ts', "import 'node:fs';"],
  ['external-import', 'core/src/math/package.ts', "import 'valibot';"],
  ['external-import', 'core/src/readers/builtin.ts', "import 'node:fs';"],
  ['external-import', 'render-pixi/src/dom/builtin.ts', "import 'node:fs';"],
  ['external-import', 'render-node-canvas/src/png/package.ts', "import 'pixi.js';"],
  ['external-import', 'fixtures/first/internal.ts', "import 'retick/node';"],
  ['cross-workspace-path', 'cli/src/io/relative.ts', "import '../../../core/src/index.ts';"],
  ['cross-workspace-path', 'cli/src/io/workspace.ts', "import '@retick/core';"],
  ['cross-sample-import', 'fixtures/first/game.ts', "import '../second/game.ts';"],
  ['bypassed-index', 'core/src/world/deep.ts', "import '../math/sin.ts';"],
  ['readers-import', 'core/src/game/readers.ts', "import '../readers/index.ts';"],
  ['test-code-import', 'cli/src/io/helper.ts', "import './testing/helper.ts';"],
  ['cycle', 'cli/src/site/cycle-a.ts', "import type { B } from './cycle-b.ts';"],
  ['cycle', 'core/src/world/cycle-a.ts', "import './cycle-b.ts';"],
];

const OTHER_FILES = {
  'cli/src/io/testing/helper.ts': "import '../../suite/target.ts';",
  'cli/src/site/cycle-b.ts': "export const load = () => import('./cycle-a.ts');",
  'core/src/world/cycle-b.ts': "import './cycle-a.ts';",
  'core/src/world/valid-a.ts': "import '../math/index.ts'; import './valid-b.ts';",
  'core/src/world/valid-b.ts': "import type { A } from './valid-a.ts';",
  'core/src/math/valid.test.ts': "import 'node:fs'; import '../view/index.ts';",
  'core/src/readers/valid.ts': "import 'valibot';",
  'cli/src/commands/valid.ts': "import 'node:fs'; import '#core'; import '../suite/target.ts';",
  'fixtures/first/valid.ts': "import 'retick'; import 'retick/pixi';",
};

let status, reported;

beforeAll(async () => {
  const cwd = createTempDirectory({ ...Object.fromEntries(TARGETS.map((name) => [`${name}.ts`, ''])), ...OTHER_FILES });
  writeFiles(cwd, Object.fromEntries(VIOLATIONS.map(([, file, source]) => [file, source])));
  const { workspaces } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
  for (const path of ['.dependency-cruiser.ts', 'package.json', ...workspaces.map((name) => `${name}/package.json`)])
    cpSync(join(ROOT, path), join(cwd, path));
  linkWorkspaces(cwd);
  writeFiles(cwd, { 'node_modules/valibot/index.js': '', 'node_modules/pixi.js/index.js': '' });
  const PATH = join(ROOT, 'node_modules/.bin') + delimiter + process.env.PATH;
  const result = await runPackageBinary('npm', ['run', 'lint:imports'], { cwd, env: { NO_COLOR: '1', PATH } });
  status = result.status;
  reported = Array.from(result.stdout.matchAll(/^ *error ([\w-]+): (\S+)/gm), ([, rule, file]) => `${rule} ${file}`);
});

test.each(VIOLATIONS)('%s is reported for %s', (rule, file) => {
  expect(reported).toContain(`${rule} ${file}`);
});

test('the check fails, and reports nothing else', () => {
  expect(status).not.toBe(0);
  expect(reported).toHaveLength(VIOLATIONS.length);
});

test('every declared layer exists', () => {
  const paths = Object.entries(LAYERS).flatMap(([parent, layers]) =>
    layers.split(' ').map((layer) => `${parent}/${layer}`),
  );
  expect(paths.filter((path) => !existsSync(join(ROOT, path)))).toEqual([]);
});
