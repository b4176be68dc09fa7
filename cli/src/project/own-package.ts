import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export interface OwnPackage {
  readonly directory: string;
  readonly manifest: { readonly version: string; readonly devDependencies: Readonly<Record<string, string>> };
}

/** Resolves an internal specifier, such as `#core`, to a file: source in a checkout, else built code. */
export function resolveInternalPath(specifier: string): string {
  return fileURLToPath(import.meta.resolve(specifier));
}

/** The package that is running. */
export function readOwnPackage(): OwnPackage {
  // Both cli/src/main.ts and dist/cli/main.js are two directories below the root.
  const directory = join(resolveInternalPath('#cli/main'), '../../..');
  return { directory, manifest: JSON.parse(readFileSync(join(directory, 'package.json'), 'utf8')) };
}
