import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import manifest from '../package.json' with { type: 'json' };

/** Links each workspace of a copy of the repository, at `root`, into its node_modules, as npm does. */
export function linkWorkspaces(root: string): void {
  const scope = join(root, 'node_modules/@retick');
  mkdirSync(scope, { recursive: true });
  for (const name of manifest.workspaces) symlinkSync(join(root, name), join(scope, name), 'junction');
}
