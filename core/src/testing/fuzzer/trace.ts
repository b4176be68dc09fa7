import { Camera, Player, Quad, type Simulation, type Snapshot, Stage, type State } from '../../index.ts';
import { foldValues } from './checksum.ts';
import { CosmeticChecksum } from './features/cosmetics.ts';
import type { GeneratedGame } from './generate-game.ts';

/** What a straight run produced, indexed by tick. It is serialisable, so it can be sent to another process. */
export interface Trace {
  readonly cosmetics: boolean;
  readonly hashes: string[];
  /** Empty unless `cosmetics` is true. */
  readonly cosmeticHashes: number[];
  readonly snapshots: Snapshot[];
}

/** The first point at which a run differs from a trace, or throws. */
export class Divergence extends Error {
  readonly tick: number;
  /** Absent if the run threw. */
  readonly state: State | undefined;

  constructor(message: string, tick: number, state?: State) {
    super(message);
    this.tick = tick;
    this.state = state;
  }
}

/** A world that plays a generated game's log. */
export class Run {
  readonly player: Player;
  readonly world: Simulation;
  readonly #stage: Stage | undefined;

  constructor({ game, log }: GeneratedGame, cosmetics: boolean, seekable = false) {
    this.player = new Player(game, log, { cosmetics, seekable });
    this.world = this.player.world;
    this.#stage = cosmetics ? new Stage(game.view) : undefined;
  }

  /** Calls `work`, and converts what it throws to a `Divergence` at the current tick. */
  catchErrors(work: () => unknown): void {
    try {
      work();
    } catch (error) {
      throw convertError(error, this.world.tick);
    }
  }

  step(): void {
    this.catchErrors(() => this.player.step());
  }

  /** Throws a `Divergence` unless the current state equals that of `trace` at the same tick. */
  assertMatches(trace: Trace): void {
    const { tick } = this.world;
    this.catchErrors(() => {
      if (this.world.hash() !== trace.hashes[tick]) throw new Divergence('the hash differs', tick, this.getState());
      if (trace.cosmetics && this.hashCosmetics() !== trace.cosmeticHashes[tick])
        throw new Divergence('cosmetic state differs', tick, this.getState());
    });
  }

  /** Steps to `endTick`, or to the end of the log, and compares every tick, the current one included. */
  playAndCompare(trace: Trace, endTick: number): void {
    this.assertMatches(trace);
    while (this.world.tick < endTick && !this.player.done) {
      this.step();
      this.assertMatches(trace);
    }
  }

  hashCosmetics(): number {
    return foldValues(0, ...Object.values(this.#getCosmeticState()));
  }

  getState(): State {
    return { ...this.world.describe({ tunables: true }), ...(this.#stage && this.#getCosmeticState()) };
  }

  #getCosmeticState(): Record<string, number> {
    const { quads, count, textures } = this.#stage!.draw(this.world, { alpha: 0.5 });
    let drawListHash = 0;
    for (let offset = 0; offset < count * Quad.SIZE; offset += Quad.SIZE) {
      // A restore in another process may hold an equal copy of some art, which then has a texture index of its own.
      const fields = quads.slice(offset, offset + Quad.FLAGS + 1);
      fields[Quad.TEXTURE] = textures[fields[Quad.TEXTURE]].width;
      drawListHash = foldValues(drawListHash, ...fields);
    }
    const { x, y, zoom } = this.world.get(Camera);
    const { value } = this.world.get(CosmeticChecksum);
    return { 'camera.x': x, 'camera.y': y, 'camera.zoom': zoom, cosmeticChecksum: value, drawListHash };
  }
}

export function convertError(error: unknown, tick: number, context = 'throws'): Divergence {
  if (error instanceof Divergence) return error;
  const stack = error instanceof Error ? error.stack! : String(error);
  return new Divergence(`${context} ${stack.split('\n').slice(0, 6).join('\n')}`, tick);
}

/** Plays the log straight through. `inspect` runs at every tick. */
export function recordTrace(generated: GeneratedGame, cosmetics: boolean, inspect: (run: Run) => void): Trace {
  const run = new Run(generated, cosmetics);
  const trace: Trace = { cosmetics, hashes: [], cosmeticHashes: [], snapshots: [] };
  run.catchErrors(() => {
    do {
      trace.hashes.push(run.world.hash());
      trace.snapshots.push(run.world.snapshot());
      if (cosmetics) trace.cosmeticHashes.push(run.hashCosmetics());
      inspect(run);
    } while (run.player.step());
  });
  return trace;
}
