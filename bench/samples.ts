import { readFile } from 'node:fs/promises';
import { registerHooks } from 'node:module';
import type { Game, GameOptions, ReadFile } from '../core/src/index.ts';

const ROOT = new URL('../package.json', import.meta.url).href;

// The samples import `retick`, which must be the built package here too.
registerHooks({
  resolve: (name, context, next) => next(name, /^retick($|\/)/.test(name) ? { ...context, parentURL: ROOT } : context),
});

export const retick: typeof import('../core/src/index.ts') = await import('retick');

/** Returns a reader for the files of the sample `id`. */
export function createSampleReader(id: string): ReadFile {
  return (path) => readFile(new URL(`fixtures/${id}/${path}`, ROOT));
}

/** Loads a sample game on the built package. `overrides` replace its options. */
export async function loadSample(id: string, overrides?: Partial<GameOptions>): Promise<Game> {
  const { default: game } = await import(new URL(`fixtures/${id}/game.ts`, ROOT).href);
  const definition = overrides ? retick.defineGame({ ...game.options, ...overrides }) : game;
  return retick.loadGame(definition, createSampleReader(id));
}

/** CPU time in milliseconds, which machine load affects less than wall time. */
export function getCpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}
