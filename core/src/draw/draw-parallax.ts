import type { ParallaxLayer } from '../art/index.ts';
import type { Draw } from './draw.ts';
import type { QuadWriter } from './quad-writer.ts';
import { DEFAULT_VIEW_HEIGHT } from './viewport.ts';

export interface ParallaxToggles {
  /** Scrolls every layer with the world, as if each factor were 1. */
  readonly flat?: boolean;
  /** Labels each layer with its factor, and marks the seams between its copies with a dashed line. */
  readonly showLayers?: boolean;
}

const OVERLAY_COLOURS = [0xffffff, 0xffd84d, 0xff7ad9, 0x6ef2ff, 0xff9a52, 0xb6ff6b, 0xc5a3ff];
const OVERLAY_ORDER = 1e6;
const SEAM_STYLE = { width: 2, dash: 7 };

/** Draws scenery layers at the clock's time, which moves those that drift. Leaves `draw` reset. */
export function drawParallax(
  draw: Draw,
  layers: readonly ParallaxLayer[],
  clock: { readonly seconds: number },
  toggles?: ParallaxToggles,
): void {
  const { writer, viewport } = draw;
  for (let index = 0; index < layers.length; index++) {
    const layer = layers[index];
    const factor = toggles?.flat === true ? 1 : layer.factor;
    const period = layer.period ?? layer.art.width;
    draw.reset();
    writer.order = layer.order;

    // A copy's pixel width is an integer, so copies abut exactly. Scrolling is measured in copies, so that rounding
    // error does not accumulate with distance.
    const stride = Math.max(1, Math.round(period * writer.scale));
    const copies = 0.5 + (factor * (viewport.centreX - period / 2) - layer.drift * clock.seconds) / period;
    const seam = Math.round(viewport.pixelWidth / 2 - copies * stride);
    const firstSeam = (((seam % stride) + stride) % stride) - stride;
    const originY = layer.originY ?? (viewport.settings.height ?? DEFAULT_VIEW_HEIGHT) / 2;
    const top = Math.round(layer.y * writer.scale) + viewport.originY(originY + factor * (viewport.centreY - originY));
    writeCopies(writer, layer, firstSeam | 0, stride | 0, top | 0);
    if (toggles?.showLayers === true) drawLayerOverlay(draw, `${layer.name} ×${factor}`, index, firstSeam, stride);
  }
  if (toggles?.showLayers === true) drawLayerOverlay(draw, 'play layer ×1', layers.length, Infinity, 1);
  draw.reset();
}

function writeCopies(writer: QuadWriter, layer: ParallaxLayer, firstSeam: number, stride: number, top: number): void {
  const { resolved: art } = layer.art;
  const { width: frameWidth, height: frameHeight } = writer.list;
  const bottom = top + Math.round((layer.height ?? art.height) * writer.scale);
  const scaleY = (bottom - top) / art.height;
  const left = Math.round(art.trimRect.x * writer.scale);
  const width = Math.round(art.trimRect.width * writer.scale);
  const height = Math.round(art.trimRect.height * scaleY);
  writer.setStyle(undefined);
  // Art that is wider than the period extends into the frame from copies further left.
  for (let x = firstSeam - Math.floor((left + width) / stride) * stride; x < frameWidth; x += stride) {
    writer.setBox(x + left, top + Math.round(art.trimRect.y * scaleY), width, height);
    writer.emitQuad(writer.getTexture(art));
  }
  if (layer.above !== undefined) {
    writer.setColour(layer.above, undefined);
    writer.fillRect(0, 0, frameWidth, top);
  }
  if (layer.below !== undefined) {
    writer.setColour(layer.below, undefined);
    writer.fillRect(0, bottom, frameWidth, frameHeight);
  }
}

function drawLayerOverlay(draw: Draw, label: string, index: number, firstSeam: number, stride: number): void {
  const { scale, pixelWidth, insetX } = draw.viewport;
  const colour = OVERLAY_COLOURS[index % OVERLAY_COLOURS.length];
  draw.space = 'screen';
  draw.order = OVERLAY_ORDER;
  for (let x = firstSeam; x <= pixelWidth; x += stride)
    draw.line((x - insetX) / scale, 0, (x - insetX) / scale, draw.viewHeight, colour, SEAM_STYLE);

  const style = { colour, size: draw.viewHeight / 30 };
  const rowHeight = draw.textWidth('00', style);
  const top = rowHeight * (3 + index * 1.2);
  draw.depth = 1;
  draw.rect(rowHeight / 2, top, draw.textWidth(label, style) + rowHeight / 2, rowHeight, 0x101828, { alpha: 0.75 });
  draw.text(label, rowHeight * 0.8, top + rowHeight / 6, style);
}
