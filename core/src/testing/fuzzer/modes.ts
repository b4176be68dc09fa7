import { Body } from '../../index.ts';
import { getPhysics } from '../../physics/index.ts';
import { Mispredictor } from '../../replay/index.ts';
import { InjectedError } from './features/lifecycle.ts';
import type { GeneratedGame } from './generate-game.ts';
import { convertError, Divergence, recordTrace, Run, type Trace } from './trace.ts';

/** Pixels a second. No generated game can reach this without a collision that adds energy. */
const MAX_SPEED = 1e7;
const SEEK_COUNT = 12;

/** Plays a game in a way that must reproduce `trace`, and throws a `Divergence` otherwise. */
type Mode = (generated: GeneratedGame, trace: Trace) => void;

export const MODES = {
  rollback(generated, trace) {
    const run = new Run(generated, trace.cosmetics);
    const mispredictor = new Mispredictor(run.player, { seed: generated.id.seed });
    while (!run.player.done) {
      const error = mispredictor.mispredictAndRestore();
      if (error !== undefined && !(error instanceof InjectedError))
        throw convertError(error, run.world.tick, 'mispredicted input throws');
      run.step();
      run.assertMatches(trace);
    }
  },

  'fresh-world'(generated, trace) {
    const random = generated.scene.createRandom('fresh-world');
    for (let tick = 0; tick < generated.log.ticks; tick += random.int(1, 24)) {
      const run = new Run(generated, trace.cosmetics);
      run.world.restore(trace.snapshots[tick]);
      run.playAndCompare(trace, tick + 16);
    }
  },

  // Another world's snapshot makes this one rebuild its caches.
  'cold-cache'(generated, trace) {
    const run = new Run(generated, trace.cosmetics);
    for (const snapshot of trace.snapshots.slice(0, -1)) {
      run.world.restore(snapshot);
      run.step();
      run.assertMatches(trace);
    }
  },

  'general-path'(generated, trace) {
    const run = new Run(generated, trace.cosmetics);
    getPhysics(run.world).shapes.disableFastPaths();
    run.playAndCompare(trace, generated.log.ticks);
  },

  seek(generated, trace) {
    const random = generated.scene.createRandom('seek');
    const run = new Run(generated, trace.cosmetics, true);
    const ownSnapshots = [run.world.snapshot()];
    for (let index = 0; index < SEEK_COUNT; index++) {
      run.catchErrors(() => run.player.seek(random.int(0, generated.log.ticks)));
      ownSnapshots.push(run.world.snapshot());
      run.playAndCompare(trace, run.world.tick + 4);
      // A world treats its own snapshots differently from another world's, and these jump forwards too.
      run.world.restore(random.pick(random.chance(0.5) ? ownSnapshots : trace.snapshots));
      run.playAndCompare(trace, run.world.tick + 4);
    }
  },
} satisfies Record<string, Mode>;

/** The straight run without cosmetics. It throws if a speed exceeds `MAX_SPEED`. */
export function recordStraightTrace(generated: GeneratedGame): Trace {
  return recordTrace(generated, false, ({ world }) =>
    world.each(Body, ({ object, vx, vy }) => {
      if (Math.abs(vx) + Math.abs(vy) <= MAX_SPEED) return;
      throw new Divergence(`${object.label} has velocity ${vx}, ${vy}, over ${MAX_SPEED} px/s`, world.tick);
    }),
  );
}

/** The straight run with cosmetics, drawing and the read-only calls of a host. None may change `straightTrace`. */
export function recordCosmeticTrace(generated: GeneratedGame, straightTrace: Trace): Trace {
  return recordTrace(generated, true, (run) => {
    run.assertMatches(straightTrace);
    if (run.world.tick % 3 === 0) run.world.probe('world.fault');
  });
}

/** Plays from each snapshot of `trace` to the next. The last goes first, so nothing is initialised by earlier ticks. */
export function playFromSnapshots(generated: GeneratedGame, trace: Trace): void {
  let endTick = generated.log.ticks;
  for (const snapshot of trace.snapshots.toReversed()) {
    const run = new Run(generated, trace.cosmetics);
    run.world.restore(snapshot);
    run.playAndCompare(trace, endTick);
    endTick = snapshot.tick;
  }
}
