import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The fields of a package.json, not validated. */
export type Manifest = Readonly<Record<string, unknown>>;

/** The package.json in `directory`. A missing or malformed one is empty: the bundler reports it if the game needs it. */
export function readManifest(directory: string): Manifest {
  const path = join(directory, 'package.json');
  try {
    return existsSync(path) ? { ...JSON.parse(new TextDecoder().decode(readFileSync(path))) } : {};
  } catch {
    return {};
  }
}
