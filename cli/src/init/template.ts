import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { resolveInternalPath, readOwnPackage } from '../project/index.ts';

/** File contents, keyed by path relative to the project. */
export type Files = Map<string, string | Uint8Array>;

const TEMPLATE_ID = 'my-game';
const MAX_ID_LENGTH = 60;

/** Converts a directory name to a valid game id and package name. */
export function toGameId(name: string): string {
  const words = name
    .normalize('NFKD')
    .replaceAll(/\p{M}/gu, '')
    .toLowerCase()
    .slice(0, MAX_ID_LENGTH)
    .match(/[a-z\d]+/g);
  const id = words?.join('-') ?? TEMPLATE_ID;
  // A package cannot be named after one that it depends on.
  return id === 'retick' ? TEMPLATE_ID : id;
}

/** Reads every file below `directory`. */
export function readTree(directory: string): Map<string, Buffer> {
  const files = readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return new Map(paths.map((path) => [relative(directory, path).replaceAll(sep, '/'), readFileSync(path)]));
}

/** The text files of a new project. */
export function readTemplateFiles(id: string): Files {
  const { version, devDependencies } = readOwnPackage().manifest;
  const tarballSpecifier = `file:vendor/retick-${version}.tgz`;
  const manifest = {
    name: id,
    private: true,
    type: 'module',
    retick: 'src/game.ts',
    scripts: {
      start: 'retick play',
      test: 'tsc && retick test',
      update: 'retick test --update',
      build: 'retick build --out dist',
    },
    dependencies: { retick: tarballSpecifier },
    devDependencies: { typescript: devDependencies.typescript },
    // The tarball is already built. This stops npm from prompting about its build script.
    allowScripts: { [tarballSpecifier]: false },
    engines: { node: '>=26' },
  };
  const files: Files = new Map([['package.json', `${JSON.stringify(manifest, undefined, 2)}\n`]]);
  for (const [path, bytes] of readTree(resolveInternalPath('#templates/game'))) {
    // npm omits .gitignore from a package, so the template uses _ for a leading dot.
    files.set(path.replace(/^_/, '.'), bytes.toString().replaceAll(TEMPLATE_ID, id));
  }
  return files;
}
