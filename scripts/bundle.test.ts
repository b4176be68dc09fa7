import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createTempDirectory, runProcess } from '../cli/test/run.ts';

const MODULES = ['io/cache-directory', 'io/options', 'project/index', 'commands/program', 'commands/replay'];

function bundleCli(modules) {
  const root = createTempDirectory({
    ...Object.fromEntries(modules.map((name) => [`cli/src/${name}.ts`, `console.log('${name}');`])),
    'cli/src/main.ts': modules.map((name) => `import './${name}.ts';`).join(''),
  });
  return runProcess(process.execPath, [join(import.meta.dirname, 'bundle.ts')], { cwd: join(root, 'cli') });
}

test('the build succeeds when every chunk prefix matches a module', async () => {
  expect(await bundleCli(MODULES)).toMatchObject({ status: 0 });
});

test.each(['commands/replay', 'io/options'])('the build fails if %s.ts is renamed', async (renamed) => {
  const { status, stderr } = await bundleCli(MODULES.map((name) => (name === renamed ? `${name}-2` : name)));
  expect([status, stderr]).toEqual([1, expect.stringContaining(`match no module: ${renamed}.ts.`)]);
});
