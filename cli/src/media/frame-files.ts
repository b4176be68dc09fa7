import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Simulation } from '#core/game';
import type { Size } from '#core/replay';
import { createFileError } from '../io/index.ts';
import type { TickObserver } from '../replay/playback.ts';
import type { TickSet } from '../replay/ticks.ts';
import type { FrameRenderer } from './draw-frame.ts';
import { PngPool } from './png-pool.ts';

/** Writes selected ticks of a replay as `DIR/000060.png`. */
export class FrameFiles implements TickObserver {
  frameCount = 0;
  readonly #directory: string;
  readonly #ticks: TickSet;
  readonly #draw: FrameRenderer;
  readonly #pool: PngPool;
  /** File names are zero-padded to one length, so that they sort by tick. */
  readonly #digitCount: number;

  constructor(directory: string, ticks: TickSet, size: Size, draw: FrameRenderer) {
    try {
      mkdirSync(directory, { recursive: true });
    } catch (error) {
      throw createFileError(error, 'written', directory);
    }
    this.#directory = directory;
    this.#ticks = ticks;
    this.#draw = draw;
    this.#pool = new PngPool(size, ticks.estimatedCount);
    this.#digitCount = Math.max(6, String(ticks.end).length);
  }

  next(tick: number): number {
    return this.#ticks.next(tick);
  }

  onTick({ tick }: Simulation): void {
    this.#pool.write(join(this.#directory, `${String(tick).padStart(this.#digitCount, '0')}.png`), this.#draw);
    this.frameCount++;
  }

  close(): Promise<void> {
    return this.#pool.close();
  }
}
