// Installs the tarball under npm, pnpm and Yarn, and runs the main job and a plain Vite app in each. It needs the network.
// Usage: node scripts/check-setups.ts [TEXT], to run only the checks whose name contains TEXT.
import { cpSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createTemporaryDirectory } from '../cli/src/io/temporary.ts';
import manifest from '../package.json' with { type: 'json' };
import { launchChromium } from '../testing/chromium.ts';
import { checkMainJob } from './setups/main-job.ts';
import { runCommand, writeFiles } from './setups/shell.ts';
import { checkViteApp, type ViteApp } from './setups/vite-app.ts';

const OLDEST_PIXI = manifest.peerDependencies['pixi.js'].slice(1);
const VITE_APPS: readonly ViteApp[] = [
  { manager: 'npm', pixiVersion: '8.23.0', base: '/' },
  { manager: 'pnpm', pixiVersion: OLDEST_PIXI, base: './' },
  { manager: 'yarn', pixiVersion: '8.23.0', base: '/arcade/' },
];

using temporary = createTemporaryDirectory();
const tools = join(temporary.path, 'tools');
const template = join(temporary.path, 'template');
const tarball = join(template, `vendor/retick-${manifest.version}.tgz`);

writeFiles(tools, { 'package.json': '{}' });
runCommand(tools, 'npm install pnpm @yarnpkg/cli-dist');
Object.assign(process.env, {
  PATH: join(tools, 'node_modules/.bin') + delimiter + process.env.PATH,
  // Yarn does not read npm's configuration, and in CI it refuses to create a lockfile.
  YARN_NPM_REGISTRY_SERVER: runCommand(tools, 'npm config get registry').trim(),
  YARN_ENABLE_IMMUTABLE_INSTALLS: 'false',
  YARN_ENABLE_TELEMETRY: 'false',
});
runCommand(join(import.meta.dirname, '..'), `node cli/src/main.ts init "${template}"`);

await using browser = await launchChromium();
const checks = new Map<string, (directory: string) => Promise<void>>();
for (const app of VITE_APPS) {
  const { manager, pixiVersion, base } = app;
  checks.set(`${manager}: the main job`, (directory) => {
    cpSync(template, directory, { recursive: true });
    return checkMainJob(directory, manager, browser);
  });
  checks.set(`${manager}: a Vite app with Pixi ${pixiVersion} and base ${base}`, (directory) =>
    checkViteApp(directory, tarball, app, browser),
  );
}

const selectedChecks = [...checks].filter(([name]) => name.includes(process.argv[2] ?? ''));
if (selectedChecks.length === 0) throw new Error(`No check's name contains "${process.argv[2]}".`);
for (const [index, [name, runCheck]] of selectedChecks.entries()) {
  try {
    await runCheck(join(temporary.path, `project-${index}`));
    console.log(`PASS ${name}`);
  } catch (error) {
    console.log(`FAIL ${name}\n${(error as Error).message}`);
    process.exitCode = 1;
  }
}
