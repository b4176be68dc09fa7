// An infinite level for tests: chunks of 4x4 cells of 25 px, active within 200 px of a player that has no body.
import {
  type ChunkBlueprint,
  chunkLevel,
  createWorld,
  defineGame,
  type Game,
  type GameObject,
  type GameOptions,
  loadGame,
  prefab,
  type Prefab,
  type Simulation,
  type WorldOptions,
} from '../../index.ts';
import { readFrom } from '../../readers/testing/files.ts';
import type { ChunkLevelOptions } from '../chunk-level.ts';

export const CHUNK = 100;

/** A blueprint from rows of letters, separated by spaces. */
export function createBlueprint(rows: string, legend: Readonly<Record<string, Prefab>> = {}): ChunkBlueprint {
  const lines = rows.split(' ');
  const cells = lines.flatMap((line) => Array.from(line, (letter) => legend[letter]));
  return {
    path: rows,
    prefabs: Object.values(legend),
    load: async () => ({ columns: lines[0].length, rows: lines.length, cells }),
  };
}

export const EMPTY_BLUEPRINT = createBlueprint('.... .... .... ....');

export interface ChunkGameOptions extends Partial<ChunkLevelOptions>, Pick<GameOptions, 'prefabs' | 'singletons'> {
  readonly player?: Prefab;
  readonly game?: Partial<GameOptions>;
}

export function createChunkGame(options: ChunkGameOptions = {}): Game {
  const { player = prefab('player'), prefabs, singletons, game, ...level } = options;
  const pools = [{ from: 0, blueprints: [EMPTY_BLUEPRINT] }];
  const placements = [{ prefab: player, x: 50, y: 50 }];
  const levels = { endless: chunkLevel({ cells: 4, cellSize: 25, radius: 200, pools, placements, ...level }) };
  return defineGame({ id: 'endless', levels, prefabs, singletons, ...game });
}

export async function createChunkWorld(options: ChunkGameOptions = {}, world: WorldOptions = {}): Promise<Simulation> {
  return createWorld(await loadGame(createChunkGame(options), readFrom({})), world);
}

/** Teleports the player to the centre of a chunk, and steps until the loaded objects have started. */
export function teleportToChunk(world: Simulation, x: number, y: number): void {
  world.find('player')!.teleport((x + 0.5) * CHUNK, (y + 0.5) * CHUNK);
  world.step();
  world.step();
}

export function findObjectsByName(world: Simulation, name: string): GameObject[] {
  return world.objects.filter((object) => object.name === name);
}

/** A chunk's objects, as `name x y` from its corner, sorted. */
export function listChunkObjects(world: Simulation, x: number, y: number): string[] {
  return world.objects
    .filter(
      (object) =>
        object.name !== 'player' &&
        !object.isTerrain &&
        Math.floor(object.x / CHUNK) === x &&
        Math.floor(object.y / CHUNK) === y,
    )
    .map((object) => `${object.name} ${object.x - x * CHUNK} ${object.y - y * CHUNK}`)
    .sort();
}

/** The records of inactive chunks, by probe. */
export function getChunkRecords(world: Simulation): Record<string, unknown> {
  return Object.fromEntries(Object.entries(world.describe()).filter(([probe]) => probe.startsWith('world.chunk(')));
}
