import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, normalize } from 'node:path';
import { expect, test } from 'vitest';
import { readManual, readPage, ROOT } from './markdown.ts';
import { runCli, runProcess, createTempDirectory } from './run.ts';

const pages = readManual();

/** The source file behind each of the package's entries. */
const entries = new Map(
  Object.entries(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).exports)
    .filter(([, target]) => target.types)
    .map(([path, { types }]) => [
      `retick${path.slice(1)}`,
      join(ROOT, types.replace('dist/types/', '').replace('.d.ts', '.ts')),
    ]),
);

test('every TypeScript sample type-checks against the public entries', async () => {
  const samples = pages.flatMap(({ path, fences }) =>
    fences
      .filter(({ language }) => language === 'ts')
      // Padded, so that an error gives the line of the page.
      .map(({ code, line }) => [`${path}.${line}.ts`, '\n'.repeat(line - 1) + code]),
  );
  expect(samples.length).toBeGreaterThan(20);
  const tsconfig = {
    extends: join(ROOT, 'cli/templates/game/tsconfig.json'),
    compilerOptions: {
      types: ['node'],
      moduleDetection: 'force',
      paths: Object.fromEntries([...entries].map(([name, file]) => [name, [file]])),
    },
    include: ['.', join(ROOT, 'cli/templates/game/src/assets.d.ts')],
  };
  const cwd = createTempDirectory({ ...Object.fromEntries(samples), 'tsconfig.json': JSON.stringify(tsconfig) });
  symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'), 'junction');
  const { status, stdout } = await runProcess(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc')], {
    cwd,
  });
  expect(stdout).toBe('');
  expect(status).toBe(0);
});

test("the README's game passes the README's log, and draws its frame", async () => {
  const { fences } = readPage('README.md');
  const cwd = createTempDirectory({
    'game.ts': fences.find(({ code }) => code.includes('export default defineGame')).code,
    'tiny.replay': fences.find(({ code }) => code.startsWith('retick-replay')).code,
  });
  expect(await runCli(['test', '--update', '--game', 'game.ts'], { cwd })).toMatchObject({ status: 0, stderr: '' });
  expect(existsSync(join(cwd, 'tiny.goldens/first-coin.png'))).toBe(true);
});

/** The anchors that GitHub gives a page's headings. */
function listAnchors(path) {
  return Array.from(readPage(path).prose.matchAll(/^#+ (.*)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

test('every relative link leads to a file, and to a heading if it names one', () => {
  const links = pages.flatMap(({ path, prose }) =>
    Array.from(prose.matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g), ([, file, anchor]) => ({
      from: path,
      to: file ? join(dirname(path), file) : path,
      anchor,
    })),
  );
  expect(links.filter(({ anchor }) => anchor).length).toBeGreaterThan(10);
  expect(
    links.filter(({ to, anchor }) => !existsSync(join(ROOT, to)) || (anchor && !listAnchors(to).includes(anchor))),
  ).toEqual([]);
});

test('the README links to every page of the manual', () => {
  const { prose } = readPage('README.md');
  const linked = Array.from(prose.matchAll(/\]\((docs\/[^)#]*)/g), ([, path]) => normalize(path));
  expect(pages.map(({ path }) => path).filter((path) => dirname(path) === 'docs' && !linked.includes(path))).toEqual(
    [],
  );
});

const code = pages.flatMap(({ prose, fences }) => [...(prose.match(/`[^`]+`/g) ?? []), ...fences.map((f) => f.code)]);
const named = new Set(code.join(' ').match(/\w+/g));

test.each([...entries])('the manual names every export of %s', (_, file) => {
  const lists = readFileSync(file, 'utf8').match(/(?<=^export (type )?\{)[^}]*/gm);
  const names = lists.flatMap((list) => list.match(/\w+(?=\s*(,|$))/g));
  expect(names.length).toBeGreaterThan(1);
  expect(names.filter((name) => !named.has(name)).join(' ')).toBe('');
});
