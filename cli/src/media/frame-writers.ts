import type { Player, Size } from '#core/replay';
import { GIF_TICKS_PER_FRAME } from './gif/write-gif.ts';
import { parseListedTicks, type ReplayOptions } from '../replay/options.ts';
import type { TickObserver } from '../replay/playback.ts';
import { TickSet } from '../replay/ticks.ts';
import { DEFAULT_SIZE, createFrameRenderer } from './draw-frame.ts';
import { FrameFiles } from './frame-files.ts';
import { GifFile } from './gif-file.ts';

/** 60 frames a second. */
const PNG_TICKS_PER_FRAME = 2;

/** Creates the observers for `--frames` and `--gif`. Each counts the frames that it has drawn. */
export async function createFrameWriters(
  { world, log }: Player,
  options: ReplayOptions,
  size: Size = DEFAULT_SIZE,
): Promise<(TickObserver & { frameCount: number })[]> {
  const { frames, gif, every, debug } = options;
  const listedTicks = parseListedTicks(options, log);
  const selectTicks = (defaultInterval: number): TickSet =>
    new TickSet(log.ticks, listedTicks, every ?? (listedTicks.length > 0 ? undefined : defaultInterval));
  const draw = await createFrameRenderer(world, size, debug);
  const writers = [];
  if (frames !== undefined) writers.push(new FrameFiles(frames, selectTicks(PNG_TICKS_PER_FRAME), size, draw));
  if (gif !== undefined) writers.push(new GifFile(gif, selectTicks(GIF_TICKS_PER_FRAME), draw));
  return writers;
}
