// Edited versions of the samples. The edits are applied in memory.
import { readFile } from 'node:fs/promises';
import type { Game, GameOptions, Log, Simulation } from '../../core/src/index.ts';
import { createSampleReader, retick } from '../samples.ts';

export interface GameEdit {
  readonly tuning?: Readonly<Record<string, number>>;
  readonly options?: Partial<GameOptions>;
  /** Runs once, after the game's own `start`. */
  readonly start?: (world: Simulation) => void;
  readonly file?: { readonly path: string; readonly transform: (text: string) => string };
}

export interface RepairCase {
  /** `sample/log`. */
  readonly logName: string;
  readonly description: string;
  readonly edit: GameEdit;
}

export const getSampleId = (logName: string): string => logName.split('/')[0];

export async function loadLog(logName: string): Promise<Log> {
  const url = new URL(`../../fixtures/${logName.replace('/', '/replays/')}.replay`, import.meta.url);
  return retick.parseLog(await readFile(url), logName);
}

export async function loadVariant(sampleId: string, edit: GameEdit = {}): Promise<Game> {
  const { options } = (await import(`../../fixtures/${sampleId}/game.ts`)).default;
  const start = (world: Simulation): void => {
    options.start?.(world);
    if (world.tick > 0) return;
    for (const [name, value] of Object.entries(edit.tuning ?? {})) world.tune(name, value);
    edit.start?.(world);
  };
  const readSampleFile = createSampleReader(sampleId);
  return retick.loadGame(retick.defineGame({ ...options, start, ...edit.options }), async (path) => {
    const bytes = await readSampleFile(path);
    if (path !== edit.file?.path) return bytes;
    return new TextEncoder().encode(edit.file.transform(new TextDecoder().decode(bytes)));
  });
}

/** Whether an `expect` line fails. A stale `check` line does not count. */
export function isLogBroken(game: Game, log: Log): boolean {
  return new retick.Player(game, log).run().some(({ mark }) => mark.kind === 'expect');
}

/** Overwrites cells of a `meadow` level. Each patch is a column, a row and the text that starts there. */
export function patchMeadowLevel(level: string, ...patches: (readonly [number, number, string])[]): GameEdit {
  const transform = (text: string): string => {
    const rows = text.split('\n');
    for (const [column, row, cells] of patches)
      rows[row] = rows[row].slice(0, column) + cells + rows[row].slice(column + cells.length);
    return rows.join('\n');
  };
  return { file: { path: `levels/${level}.txt`, transform } };
}

/** Overwrites cells of a layer of `cavern`. Each patch is a column, a row and a tile's global id. */
export function patchCavernLayer(layer: string, ...patches: (readonly [number, number, number])[]): GameEdit {
  const transform = (text: string): string =>
    text.replace(new RegExp(`(?<=name="${layer}"[^>]*>\\s*<data[^>]*>)[^<]*`), (csv) => {
      const tileIds = csv.split(',').map(Number);
      for (const [column, row, tileId] of patches) tileIds[row * 64 + column] = tileId;
      return tileIds.join();
    });
  return { file: { path: 'cavern.tmx', transform } };
}
