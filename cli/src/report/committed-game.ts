import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { InputError } from '#core/state';
import { findGame } from '../project/find-game.ts';

/** Whether the game that `--game` or package.json names is in git's HEAD. `diff` and `repair` need that by default. */
export function isGameCommitted(game: string | undefined): boolean {
  try {
    const { module, directory } = findGame({ game });
    return spawnSync('git', ['cat-file', '-e', `HEAD:./${basename(module)}`], { cwd: directory }).status === 0;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}
