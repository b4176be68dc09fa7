import { type ArtLayer, listLayerAssets, type Rectangle } from '#core/art';
import type { Level } from '#core/levels';
import type { ReadFile } from '#core/state';
import { Draw, drawLayer, DrawList, Viewport } from '#core/draw';
import { Compositor, createFrame, type Frame } from '#node';

/** The area of a level's collision grid, in pixels. */
export function getGridBounds({ left, top, columns, rows, tileWidth, tileHeight }: Level): Rectangle {
  return { x: left, y: top, width: columns * tileWidth, height: rows * tileHeight };
}

/** Draws the part of `layers` inside `bounds`: at scale 1, on transparency, and with no parallax. */
export async function drawLayers(bounds: Rectangle, layers: readonly ArtLayer[], read: ReadFile): Promise<Frame> {
  const { x, y, width, height } = bounds;
  const frame = createFrame(width, height);
  for (const asset of new Set(layers.flatMap(listLayerAssets))) await asset.load(read);
  const viewport = new Viewport({ height, minWidth: width, pixelArt: true, background: 'transparent' }, width, height);
  viewport.centreX = x + width / 2;
  viewport.centreY = y + height / 2;
  const draw = new Draw();
  draw.beginFrame(new DrawList(), viewport);
  for (const layer of layers) drawLayer(draw, { ...layer, order: 0, parallaxX: 1, parallaxY: 1 }, 0);
  return (await Compositor.create()).render(draw.finishFrame(), frame);
}
