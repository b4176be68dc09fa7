import { hash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { getCacheDirectory } from '../io/cache-directory.ts';
import { writeAtomically } from '../io/index.ts';
import { areDependenciesUnchanged, type FileDependency } from './dependencies.ts';
import type { GameBundle } from './host-modules.ts';
import { resolveInternalPath } from './own-package.ts';

interface Entry {
  readonly bundle: GameBundle;
  readonly dependencies: readonly FileDependency[];
}

const MAX_ENTRIES = 100;
const ENTRY_NAME = /^[\da-f]{64}\.json$/;

/** Returns a game's bundle. If no dependency has changed, it is read from the cache without loading rolldown. */
export async function loadCachedBundle(module: string): Promise<GameBundle> {
  const name = `${hash('sha256', `${resolveInternalPath('#cli/main')}\n${module}\n${process.env.NODE_PATH ?? ''}`)}.json`;
  const cached = readEntry(name);
  if (cached) return cached;
  const { bundleGame } = await import('./bundle.ts');
  const { bundle, dependencies } = await bundleGame(module);
  if (dependencies && areDependenciesUnchanged(dependencies)) writeEntry(name, { bundle, dependencies });
  return bundle;
}

function readEntry(name: string): GameBundle | undefined {
  try {
    const { bundle, dependencies }: Entry = JSON.parse(readFileSync(join(getCacheDirectory('games'), name), 'utf8'));
    return areDependenciesUnchanged(dependencies) ? bundle : undefined;
  } catch {
    return undefined;
  }
}

function writeEntry(name: string, entry: Entry): void {
  try {
    const directory = getCacheDirectory('games');
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    writeAtomically(join(directory, name), JSON.stringify(entry));
    const entries = readdirSync(directory)
      .filter((fileName) => ENTRY_NAME.test(fileName))
      .map((fileName) => ({ path: join(directory, fileName), time: statSync(join(directory, fileName)).mtimeMs }));
    for (const { path } of entries.sort((a, b) => b.time - a.time).slice(MAX_ENTRIES)) rmSync(path, { force: true });
  } catch {
    // A full or read-only disk only makes the next start slower.
  }
}
