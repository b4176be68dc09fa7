import type { Simulation } from '#core/game';
import type { Frame } from '#node';
import { GifWriter } from './gif/write-gif.ts';
import type { TickObserver } from '../replay/playback.ts';
import type { TickSet } from '../replay/ticks.ts';
import type { FrameRenderer } from './draw-frame.ts';

/** Writes selected ticks of a replay as a GIF. If the game throws, the GIF has the frames before the error. */
export class GifFile implements TickObserver {
  frameCount = 0;
  readonly #writer: GifWriter;
  readonly #ticks: TickSet;
  readonly #draw: FrameRenderer;
  #frame: Frame | undefined;

  constructor(file: string, ticks: TickSet, draw: FrameRenderer) {
    this.#writer = new GifWriter(file);
    this.#ticks = ticks;
    this.#draw = draw;
  }

  next(tick: number): number {
    return this.#ticks.next(tick);
  }

  onTick({ tick }: Simulation): void {
    this.#writer.add(tick, (this.#frame = this.#draw(this.#frame)));
    this.frameCount++;
  }

  close(isInterrupted: boolean): void {
    if (this.frameCount > 0 && !isInterrupted) this.#writer.finish();
  }
}
