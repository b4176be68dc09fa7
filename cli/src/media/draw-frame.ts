import type { Simulation } from '#core/game';
import type { Size } from '#core/replay';
import { Stage } from '#core/view';
import { Compositor, type Frame } from '#node';
import { runGameCode, runPainter } from '../project/index.ts';

/** The frame size, unless an option or a `frame` line overrides it. */
export const DEFAULT_SIZE: Size = { width: 960, height: 540 };

/** Renders a world, into `reused` if it is passed. */
export type FrameRenderer = (reused?: Frame) => Frame;

/** The world must have cosmetics, and its game's art must be loaded. */
export async function createFrameRenderer(
  world: Simulation,
  { width, height }: Size,
  debug = false,
): Promise<FrameRenderer> {
  const compositor = await Compositor.create({ runPainter });
  const stage = new Stage(world.game.view, width, height);
  const options = { debug };
  return (reused) =>
    compositor.render(
      runGameCode(() => stage.draw(world, options), world),
      reused,
    );
}
