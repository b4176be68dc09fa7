import { homedir } from 'node:os';
import { join } from 'node:path';

/** A subdirectory of the per-user cache. Never a shared temporary directory, since its contents are executed. */
export function getCacheDirectory(name: string): string {
  const { RETICK_CACHE, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  return join(RETICK_CACHE || join(XDG_CACHE_HOME || LOCALAPPDATA || join(homedir(), '.cache'), 'retick'), name);
}
