import type { ResolvedArt } from '../art/index.ts';
import { QuadFlag } from './draw-list.ts';
import type { QuadWriter } from './quad-writer.ts';
import type { TileStyle } from './styles.ts';

/** Writes `art` with its anchor at the writer's (x, y), in units, scaled by its ux and vy and rotated by its angle. */
export function writeSprite(writer: QuadWriter, art: ResolvedArt): void {
  writer.x *= writer.scale;
  writer.y *= writer.scale;
  writer.ux *= writer.scale;
  writer.vy *= writer.scale;
  if (writer.angle === 0) computeAxisAlignedQuad(writer, art);
  else computeRotatedQuad(writer, art);
  writer.emitQuad(writer.getTexture(art));
}

// These two read the anchor from the writer's (x, y), in pixels from the origin, and pixels per unit from ux and vy.
export function computeAxisAlignedQuad(writer: QuadWriter, art: ResolvedArt): void {
  const width = art.trimRect.width * writer.ux;
  const height = art.trimRect.height * writer.vy;
  // The size is rounded separately from the position, so a moving sprite keeps its size and one texel per pixel.
  const pixelWidth = Math.floor(Math.abs(width) + 0.5) || Math.ceil(Math.abs(width));
  const pixelHeight = Math.floor(Math.abs(height) + 0.5) || Math.ceil(Math.abs(height));
  const x = writer.x + art.left * writer.ux;
  const y = writer.y + art.top * writer.vy;
  writer.x = writer.originX + (width < 0 ? snapEdge(x + width) + pixelWidth : snapEdge(x));
  writer.y = writer.originY + (height < 0 ? snapEdge(y + height) + pixelHeight : snapEdge(y));
  writer.ux = width < 0 ? -pixelWidth : pixelWidth;
  writer.vy = height < 0 ? -pixelHeight : pixelHeight;
  writer.uy = writer.vx = 0;
}

function computeRotatedQuad(writer: QuadWriter, { left, top, trimRect }: ResolvedArt): void {
  writer.resolveAngle();
  const { ux: scaleX, vy: scaleY, cosine, sine } = writer;
  // Pixel art rotates about an integer position, or its texels would shimmer as it moves.
  if (writer.pixelArt) {
    writer.x = snapEdge(writer.x);
    writer.y = snapEdge(writer.y);
  }
  writer.x += left * scaleX * cosine - top * scaleY * sine + writer.originX;
  writer.y += left * scaleX * sine + top * scaleY * cosine + writer.originY;
  writer.ux = trimRect.width * scaleX * cosine;
  writer.uy = trimRect.width * scaleX * sine;
  writer.vx = -trimRect.height * scaleY * sine;
  writer.vy = trimRect.height * scaleY * cosine;
  writer.flags |= QuadFlag.ANGLED;
}

/**
 * Rounds to an integer pixel. Adjacent quads compute a shared edge by different sums, which can differ in the last bit,
 * so a small bias makes both round in the same direction.
 */
export function snapEdge(pixels: number): number {
  return Math.floor(pixels + 0.5001);
}

/** Stretches `art` over the box at the writer's (x, y), of size ux by vy, all in units. */
export function writeTile(writer: QuadWriter, art: ResolvedArt, style: TileStyle | undefined): void {
  const { x, y, ux: width, vy: height, scale } = writer;
  const { trimRect } = art;
  const isTransposed = style?.flipDiagonal === true;
  const flipX = style?.flipX === true;
  const flipY = style?.flipY === true;
  // The edges of `trimRect` as fractions of the box: 0 and 1, unless an atlas trimmed it.
  const u0 = trimRect.x / art.width;
  const v0 = trimRect.y / art.height;
  const u1 = (trimRect.x + trimRect.width) / art.width;
  const v1 = (trimRect.y + trimRect.height) / art.height;
  const startX = flipX ? x + width : x;
  const startY = flipY ? y + height : y;
  const spanX = flipX ? -width : width;
  const spanY = flipY ? -height : height;
  const fromX = snapEdge((startX + spanX * (isTransposed ? v0 : u0)) * scale);
  const fromY = snapEdge((startY + spanY * (isTransposed ? u0 : v0)) * scale);
  const deltaX = snapEdge((startX + spanX * (isTransposed ? v1 : u1)) * scale) - fromX;
  const deltaY = snapEdge((startY + spanY * (isTransposed ? u1 : v1)) * scale) - fromY;

  writer.setStyle(style);
  writer.x = fromX + writer.originX;
  writer.y = fromY + writer.originY;
  writer.ux = isTransposed ? 0 : deltaX;
  writer.uy = isTransposed ? deltaY : 0;
  writer.vx = isTransposed ? deltaX : 0;
  writer.vy = isTransposed ? 0 : deltaY;
  if (!writer.isVisible) return;

  // Edge rounding makes some tiles one pixel larger. Baking each size keeps one texel per pixel.
  const isUnscaled = (isTransposed ? height : width) === art.width && (isTransposed ? width : height) === art.height;
  const bakesExactSize = isUnscaled && !writer.pixelArt && writer.bakeScale === scale;
  writer.emitQuad(
    bakesExactSize
      ? art.getTextureForSize(Math.abs(writer.ux + writer.uy) | 0, Math.abs(writer.vx + writer.vy) | 0)
      : writer.getTexture(art),
  );
}
