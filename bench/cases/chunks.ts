// The cost of visiting many `salvage` chunks. The targets: after 100,000 chunks nothing takes over 1.5 times as long
// as after 100, and a chunk that only lost pickups takes under 100 bytes. `seek` measures seeking in this game.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { createWorld } from '../../dist/core/index.js';
import type { Simulation } from '../../core/src/index.ts';
import { loadSample } from '../samples.ts';

const CHUNK = 400;
/** The number of chunks within two chunks of a chunk's centre. */
const CHUNKS_IN_RANGE = 13;

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

const game = await loadSample('salvage');

function teleportToChunk(world: Simulation, column: number, row: number): void {
  world.find('player')!.teleport((column + 0.5) * CHUNK, (row + 0.5) * CHUNK);
  world.step();
}

/** Creates a world, removes the copper from `chunks` chunks far from the ship, and returns the pilot to the origin. */
function createVisitedWorld(chunks: number): Simulation {
  const world = createWorld(game);
  for (let hop = 0; hop * CHUNKS_IN_RANGE < chunks; hop++) {
    teleportToChunk(world, 20 + 5 * (hop % 90), 20 + 5 * Math.floor(hop / 90));
    for (const object of world.objects) if (object.name === 'vein' && object.x > CHUNK) object.destroy();
  }
  teleportToChunk(world, 0, 0);
  return world;
}

function measureMicroseconds(times: number, work: () => void): number {
  const start = performance.now();
  for (let time = 0; time < times; time++) work();
  return ((performance.now() - start) * 1000) / times;
}

/** Compares the minimum time over many short rounds. The worlds are interleaved, so machine load affects both. */
function compareWorlds(worlds: Simulation[], times: number, prepare: (world: Simulation) => () => void): object {
  const works = worlds.map(prepare);
  const rounds = Array.from({ length: 40 }, () => works.map((work) => measureMicroseconds(times, work)));
  const [few, many] = works.map((_, index) => Math.min(...rounds.map((round) => round[index])));
  return { 'µs after 100': +few.toFixed(2), 'µs after 100,000': +many.toFixed(2), ratio: +(many / few).toFixed(2) };
}

function measureHeapBytes(): number {
  collectGarbage();
  return process.memoryUsage().heapUsed;
}

function measureJourney(): void {
  const worlds = [createVisitedWorld(100)];
  const journey = measureMicroseconds(1, () => worlds.push(createVisitedWorld(100_000)));
  console.log(`Visiting 100,000 chunks took ${(journey / 1e6).toFixed(1)} s.`);
  console.table({
    tick: compareWorlds(worlds, 500, (world) => () => world.step()),
    snapshot: compareWorlds(worlds, 500, (world) => {
      const reused = world.snapshot();
      return () => world.snapshot(reused);
    }),
    hash: compareWorlds(worlds, 200, (world) => () => world.hash()),
    'swap 13 chunks': compareWorlds(worlds, 10, (world) => {
      let hop = 0;
      return () => teleportToChunk(world, 20 + 5 * (hop++ % 2), 20);
    }),
  });

  const [few, many] = worlds;
  const stored = Object.keys(many.describe()).filter((probe) => probe.startsWith('world.chunk(')).length;
  const withRecords = measureHeapBytes();
  many.restore(few.snapshot());
  console.log(`${stored} chunks take ${((withRecords - measureHeapBytes()) / stored).toFixed(1)} bytes of heap each.`);
}

measureJourney();
