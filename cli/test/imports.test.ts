import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../testing/chromium.ts';
import { collectPageErrors, serveFiles } from '../../testing/pages.ts';
import { findGame, loadProject } from '../src/project/index.ts';
import { bundleSite } from '../src/site/bundle-site.ts';
import { loadServeConfig } from '../src/site/serve-config.ts';
import { startPlayServer } from '../src/site/serve.ts';
import { runCli, createTempDirectory } from './run.ts';
import { TINY_LOG, createTinyGameSource } from './tiny-game.ts';

const IMPORTS = `import text from './texts/intro.txt?raw';
const name: string = String('b');
const imported = {
  text,
  computed: (await import(\`./levels/\${name}.ts\`)).default,
  computedJson: (await import(\`./data/\${name}.json\`)).default,
  computedText: (await import(\`./texts/\${name}.txt?raw\`)).default,
  subpath: (await import(\`#levels/\${name}.ts\`)).default,
  lazy: (await import.meta.glob('./levels/*.ts')['./levels/a.ts']()).default,
  eager: Object.entries(import.meta.glob('./levels/**/*.ts', { eager: true, import: 'default' })),
  fromRoot: Object.keys(import.meta.glob('/src/data/*.json')),
  texts: Object.values(import.meta.glob('./texts/*.txt', { eager: true, query: '?raw', import: 'default' })),
};
console.log('imported ' + JSON.stringify(imported));`;

const EXPECTED = {
  text: 'é one\ntwo\n',
  computed: 'b',
  computedJson: { size: 2 },
  computedText: 'x\ny',
  subpath: 'b',
  lazy: 'a',
  eager: ['Z', 'a-b', 'a', 'a/c', 'b'].map((name) => [`./levels/${name}.ts`, name]),
  fromRoot: ['/src/data/b.json'],
  texts: ['x\ny', 'é one\ntwo\n'],
};

// As a clone with core.autocrlf has them, saved by an editor that writes a byte-order mark.
const directory = createTempDirectory({
  'package.json': '{ "retick": "src/game.ts", "imports": { "#levels/*": "./src/levels/*" } }',
  'a.replay': TINY_LOG,
  'src/game.ts': createTinyGameSource({ top: IMPORTS }),
  'src/texts/intro.txt': '\uFEFFé one\r\ntwo\r\n',
  'src/texts/b.txt': 'x\r\ny',
  'src/data/b.json': '\uFEFF{\r\n"size": 2\r\n}',
  ...Object.fromEntries(EXPECTED.eager.map(([path, name]) => [`src/${path}`, `export default '${name}' as string;`])),
});

const parseImported = (output) => JSON.parse(/^imported (.*)$/m.exec(output)[1]);

let browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser?.close());

async function expectImportsInPage(url) {
  await using tab = await browser.newPage({ viewport: { width: 200, height: 150 } });
  const errors = collectPageErrors(tab);
  const messages = [];
  tab.on('console', (message) => messages.push(message.text()));
  await tab.goto(url);
  await tab.waitForSelector('canvas');
  await expect.poll(() => [...errors, ...messages].join('\n'), { timeout: 30_000 }).toContain('imported');
  expect([parseImported(messages.join('\n')), errors]).toEqual([EXPECTED, []]);
}

test.each(['replay', 'test', 'verify'])('computed imports, globs and raw text load under %s', async (command) => {
  const { status, stderr } = await runCli([command, 'a.replay'], { cwd: directory });
  expect(status, stderr).toBe(0);
  expect(parseImported(stderr)).toEqual(EXPECTED);
});

test('an import whose specifier is entirely computed reports its line and the supported form', async () => {
  const cwd = createTempDirectory({
    'game.ts': createTinyGameSource({ top: "await import(String('./a.ts'));" }),
    'a.replay': TINY_LOG,
  });
  const { stderr } = await runCli(['replay', 'a.replay', '--game', '.'], { cwd });
  expect(stderr).toMatch(/^game\.ts:2:\d+: .*cannot be bundled\. Use a template literal/);
});

test('they give the same values under play, which serves no raw text from outside the project', async () => {
  await using server = await startPlayServer(await loadServeConfig({ game: directory }), 0);
  await expectImportsInPage(server.url);
  const outside = join(createTempDirectory({ 'private.txt': 'private text' }), 'private.txt');
  for (const query of ['?raw', '?import&raw'])
    expect(await (await fetch(`${server.url}@fs${outside}${query}`)).text()).not.toContain('private text');
});

test('they give the same values in a built site', async () => {
  const site = await serveFiles(await bundleSite(await loadProject(findGame({ game: directory }))));
  onTestFinished(site.close);
  await expectImportsInPage(site.url);
});
