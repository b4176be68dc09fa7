import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, splitLines } from '#core/state';
import { formatPath, lockDirectory, readInput, writeAtomically } from '../io/index.ts';
import type { SiteFiles } from './bundle-site.ts';
import { GENERATOR } from './document.ts';

/** Lists the generated files, which are the only ones that a later build may remove. */
const MANIFEST = 'assets/retick-files.txt';
const GENERATED_PATH = /^assets\/[\w-][\w.-]*$/;

const readOptionalText = (path: string): string | undefined =>
  existsSync(path) ? Buffer.from(readInput(path)).toString() : undefined;

/** Writes a site over an earlier one. The page is replaced last, so a failure leaves the earlier site working. */
export function writeSite(directory: string, files: SiteFiles): void {
  // Concurrent builds would remove each other's assets, and leave some that no manifest lists.
  using _lock = lockDirectory(directory);
  const index = join(directory, 'index.html');
  if (readOptionalText(index)?.includes(GENERATOR) === false) {
    throw new InputError(
      'was not written by Retick, so it is not overwritten. Choose another --out.',
      formatPath(index),
    );
  }
  const previousPaths = splitLines(readOptionalText(join(directory, MANIFEST)) ?? '').filter((path) =>
    GENERATED_PATH.test(path),
  );
  const assets = [...files.keys()].filter((path) => path !== 'index.html');
  for (const path of assets) writeAtomically(join(directory, path), files.get(path)!);
  writeAtomically(index, files.get('index.html')!);
  for (const path of previousPaths) if (!files.has(path)) rmSync(join(directory, path), { force: true });
  writeAtomically(join(directory, MANIFEST), `${assets.join('\n')}\n`);
}
