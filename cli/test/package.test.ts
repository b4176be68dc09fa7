// Installs the package outside the checkout, in both of the ways that users can, and runs the main job in each.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, describe, expect, test } from 'vitest';
import { linkWorkspaces } from '../../testing/workspaces.ts';
import { runCli, runPackageBinary, runProcess, createTempDirectory, writeFiles } from './run.ts';

const ROOT = join(import.meta.dirname, '../..');
const { version, devDependencies } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const LOG = 'retick-replay 1\ngame meadow\n100 right\n20 right jump\nframe jump\n100 right\n';
const env = {
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  TURBO_TELEMETRY_DISABLED: '1',
};

async function runOrThrow(cwd, program, ...args) {
  const { status, stdout, stderr } = await runPackageBinary(program, args, { cwd, env });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} exited with ${status}:\n${stdout}\n${stderr}`);
  return stdout;
}

/** The working tree as a new repository, so that building it cannot disturb the checkout's dist. */
async function copyTree() {
  const copy = createTempDirectory();
  const paths = (await runOrThrow(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split(
    '\0',
  );
  for (const path of paths) if (path && existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(copy, path));
  await runOrThrow(copy, 'git', 'init');
  await runOrThrow(copy, 'git', 'add', '.');
  await runOrThrow(
    copy,
    'git',
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
    'commit',
    '-m',
    'Copy',
  );
  return copy;
}

async function packTree(copy) {
  // The checkout's tools, with workspaces that lead into the copy.
  mkdirSync(join(copy, 'node_modules'));
  for (const name of readdirSync(join(ROOT, 'node_modules'))) {
    const [from, to] = [join(ROOT, 'node_modules', name), join(copy, 'node_modules', name)];
    if (name === '@retick') linkWorkspaces(copy);
    else if (statSync(from).isDirectory()) symlinkSync(from, to, 'junction');
  }
  await runOrThrow(copy, 'npm', 'pack');
  return join(copy, `retick-${version}.tgz`);
}

const SOURCES = { 'npm pack': packTree, 'a git URL': (copy) => `git+${pathToFileURL(copy)}` };

let copy;
let hash;
const goldens = createTempDirectory({ 'a.replay': LOG });

beforeAll(async () => {
  [copy] = await Promise.all([copyTree(), runCli(['test', '--update'], { cwd: goldens })]);
  [, hash] = /^check (\w+)$/m.exec(readFileSync(join(goldens, 'a.replay'), 'utf8'));
});

describe.concurrent.each(Object.keys(SOURCES))('installed from %s', (source) => {
  const consumerDirectory = join(createTempDirectory(), 'dé jà');
  const installed = join(consumerDirectory, 'node_modules/retick');
  const command = (...args) =>
    runOrThrow(consumerDirectory, join(consumerDirectory, 'node_modules/.bin/retick'), ...args);

  beforeAll(async () => {
    writeFiles(consumerDirectory, { 'package.json': '{ "type": "module" }' });
    cpSync(goldens, join(consumerDirectory, 'replays'), { recursive: true });
    await runOrThrow(
      consumerDirectory,
      'npm',
      'install',
      await SOURCES[source](copy),
      `vitest@${devDependencies.vitest}`,
    );
  }, 240_000);

  test("it replays a log to the checkout's hash, and writes the checkout's frames", async () => {
    expect(JSON.parse(await command('replay', 'replays/a.replay', '--json', '--frames', 'frames'))).toMatchObject({
      ticks: 220,
      hash,
    });
    expect(
      readFileSync(join(consumerDirectory, 'frames/000120.png')).equals(
        readFileSync(join(goldens, 'a.goldens/jump.png')),
      ),
    ).toBe(true);
  });

  test("it passes the checkout's golden test", async () => {
    expect(await command('test', 'replays')).toContain('1 passed');
  });

  test('play serves a page, and every script that it imports', async () => {
    const server = spawn(
      process.execPath,
      [join(installed, 'dist/cli/main.js'), 'play', 'ledges', '--no-open', '--port', '0'],
      { cwd: consumerDirectory },
    );
    const closed = once(server, 'close');
    try {
      const page = String((await Promise.race([once(server.stdout, 'data'), closed]))[0]).trim();
      expect(page).toMatch(/^http:\/\/127\.0\.0\.1:/);
      const urls = new Set([page]);
      for (const url of urls) {
        const response = await fetch(url);
        expect([url, response.status]).toEqual([url, 200]);
        const imports = (await response.text()).matchAll(
          /(?:<script[^>]* src=|^import (?:[^"\n]* from )?|\bimport\((?="[^"]*ledges))"([./][^"]*)"/gm,
        );
        for (const [, path] of imports) urls.add(new URL(path, url).href);
      }
      expect([...urls].join()).toContain('ledges/game.ts');
    } finally {
      server.kill();
      await closed;
    }
  });

  test("the copy of commander carries commander's licence", () => {
    const licence = readFileSync(new URL('LICENSE', import.meta.resolve('commander')), 'utf8');
    const chunks = join(installed, 'dist/cli/chunks');
    const copy = readdirSync(chunks)
      .map((name) => readFileSync(join(chunks, name), 'utf8'))
      .find((code) => code.includes('commander.helpDisplayed'));
    expect(copy).toContain(licence);
  });

  test('all five entries can be imported', async () => {
    const imports = ['retick', 'retick/levels', 'retick/pixi', 'retick/node'].map(
      (name, index) => `import * as entry${index} from '${name}';`,
    );
    writeFiles(consumerDirectory, {
      'entries.test.js': `${imports.join('')} import 'retick/vitest'; import { expect, test } from 'vitest';
        test('entries', async () => {
          for (const each of [entry0.defineGame, entry1.tiledLevel, entry2.mount, entry3.encodePng]) expect(each).toBeTypeOf('function');
          await expect('replays/a.replay').toPassReplay();
        });`,
    });
    expect(
      await runOrThrow(
        consumerDirectory,
        join(consumerDirectory, 'node_modules/.bin/vitest'),
        'run',
        'entries',
        '--testTimeout=60000',
      ),
    ).toContain('1 passed');
  });

  test('retick imports no dependency, and nothing of Node', async () => {
    const script = `const seen = [];
      process.getBuiltinModule('module').registerHooks({ resolve: (id, context, next) => (seen.push(id), next(id, context)) });
      await import('retick');
      console.log(seen.filter((id) => !id.startsWith('.')).join());`;
    const { stdout } = await runProcess(process.execPath, ['--input-type=module', '-e', script], {
      cwd: consumerDirectory,
    });
    expect(stdout).toBe('retick\n');
  });

  test('init makes a project that type-checks, passes its tests and builds', async () => {
    const project = join(createTempDirectory(), 'Mon jeu');
    mkdirSync(project);
    const stdout = await runOrThrow(project, join(consumerDirectory, 'node_modules/.bin/retick'), 'init', '.');
    expect(stdout).toContain('Made the game mon-jeu in this directory. Run:');
    await runOrThrow(project, 'npm', 'install');
    expect(await runOrThrow(project, 'npm', 'test')).toContain('1 passed');
    await runOrThrow(project, 'npm', 'run', 'build');
    const made = ['dist/index.html', 'replays/win.goldens/jump.png', '.github/workflows/test.yml', '.gitignore'];
    expect(made.filter((path) => !existsSync(join(project, path)))).toEqual([]);
  }, 240_000);

  test('the published types are complete', async () => {
    const entries = ['retick', 'retick/levels', 'retick/node', 'retick/pixi'];
    const compilerOptions = { module: 'nodenext', lib: ['esnext', 'dom'], types: [], strict: true, noEmit: true };
    writeFiles(consumerDirectory, {
      'types.ts': `${entries.map((name) => `import '${name}';`).join('')} import { button } from 'retick';\nbutton(3);`,
      'tsconfig.json': JSON.stringify({ compilerOptions, files: ['types.ts'] }),
    });
    const { stdout } = await runPackageBinary(join(ROOT, 'node_modules/.bin/tsc'), [], { cwd: consumerDirectory });
    // The planted mistake shows that the types are not `any`.
    expect(stdout.match(/^(?:types\.ts|node_modules\/retick\/).*/gm)).toEqual([
      expect.stringMatching(/^types\.ts\(2,8\): error TS2345/),
    ]);
  });
});
