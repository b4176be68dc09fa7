import { type Art, type ArtLayer, Clip, type ImageLayer, type SpriteLayer, type TileLayer } from '../art/index.ts';
import type { Draw } from './draw.ts';
import { type Bounds, SpriteIndex } from './sprite-index.ts';
import { writeSprite } from './sprites.ts';
import type { TileStyle } from './styles.ts';

/** Whether gameplay has changed the terrain cell at this world point. */
export type IsChanged = (x: number, y: number) => boolean;

type Writable<T> = { -readonly [Key in keyof T]-?: T[Key] };

// Computed on a layer's first frame. Layers are immutable, so every world can share them.
const overhangs = new WeakMap<TileLayer, number>();
const spriteGrids = new WeakMap<SpriteLayer, SpriteIndex>();

// Scratch objects, filled before each use, so that drawing allocates nothing.
const view: Bounds = { left: 0, top: 0, right: 0, bottom: 0 };
const style: Writable<Omit<TileStyle, 'flash'>> = {
  tint: 0xffffff,
  alpha: 1,
  additive: false,
  flipX: false,
  flipY: false,
  flipDiagonal: false,
};

/** Draws the visible part of a level's layer, with its animations as they are at this tick. Leaves `draw` reset. */
export function drawLayer(draw: Draw, layer: ArtLayer, tick: number, isChanged?: IsChanged): void {
  draw.reset();
  if (layer.visible === false) return;
  const { writer, viewport } = draw;
  const { offsetX = 0, offsetY = 0, parallaxX = 1, parallaxY = 1 } = layer;
  writer.order = layer.order ?? -1;
  writer.originX = viewport.originX(viewport.centreX * parallaxX + (layer.parallaxOriginX ?? 0) * (1 - parallaxX));
  writer.originY = viewport.originY(viewport.centreY * parallaxY + (layer.parallaxOriginY ?? 0) * (1 - parallaxY));
  view.left = -writer.originX / writer.scale - offsetX;
  view.top = -writer.originY / writer.scale - offsetY;
  view.right = view.left + viewport.pixelWidth / writer.scale;
  view.bottom = view.top + viewport.pixelHeight / writer.scale;
  style.tint = layer.tint ?? 0xffffff;
  style.additive = layer.additive === true;

  const isHidden = layer.followsTerrain === true ? isChanged : undefined;
  if (layer.kind === 'tiles') drawTiles(draw, layer, tick, isHidden);
  else if (layer.kind === 'sprites') drawSprites(draw, layer, tick, isHidden);
  else drawImage(draw, layer);
  writer.setSpace('world');
  draw.reset();
}

function getArtAtTick(art: Art | Clip, tick: number): Art {
  return art instanceof Clip ? art.artAt(tick) : art;
}

/** The maximum distance that a tile of `layer` extends outside its cell. */
function computeOverhang(layer: TileLayer): number {
  let maxOverhang = 0;
  for (const visual of layer.palette) {
    if (visual === undefined) continue;
    const shift = Math.max(Math.abs(visual.offsetX ?? 0), Math.abs(visual.offsetY ?? 0));
    for (const art of visual.art instanceof Clip ? visual.art.frames : [visual.art]) {
      const side = Math.max(visual.width ?? art.width, visual.height ?? art.height);
      maxOverhang = Math.max(maxOverhang, shift + Math.max(0, side - Math.min(layer.tileWidth, layer.tileHeight)));
    }
  }
  return maxOverhang;
}

function drawTiles(draw: Draw, layer: TileLayer, tick: number, isHidden: IsChanged | undefined): void {
  const { tileWidth, tileHeight, offsetX = 0, offsetY = 0, renderOrder = 'right-down' } = layer;
  if (!overhangs.has(layer)) overhangs.set(layer, computeOverhang(layer));
  const overhang = overhangs.get(layer)!;
  const firstColumn = Math.max(0, Math.floor((view.left - overhang) / tileWidth));
  const lastColumn = Math.min(layer.columns - 1, Math.floor((view.right + overhang) / tileWidth));
  const firstRow = Math.max(0, Math.floor((view.top - overhang) / tileHeight));
  const lastRow = Math.min(layer.rows - 1, Math.floor((view.bottom + overhang) / tileHeight));
  const isRightToLeft = renderOrder.startsWith('left');
  const isBottomToTop = renderOrder.endsWith('up');
  for (let rowIndex = firstRow; rowIndex <= lastRow; rowIndex++) {
    const row = isBottomToTop ? firstRow + lastRow - rowIndex : rowIndex;
    for (let columnIndex = firstColumn; columnIndex <= lastColumn; columnIndex++) {
      const column = isRightToLeft ? firstColumn + lastColumn - columnIndex : columnIndex;
      const visual = layer.palette[layer.cells[row * layer.columns + column]];
      if (visual === undefined) continue;
      const left = offsetX + column * tileWidth;
      const bottom = offsetY + (row + 1) * tileHeight;
      if (isHidden?.(left + tileWidth / 2, bottom - tileHeight / 2) === true) continue;
      const art = getArtAtTick(visual.art, tick);
      style.alpha = (layer.opacity ?? 1) * (visual.alpha ?? 1);
      style.flipX = visual.flipX === true;
      style.flipY = visual.flipY === true;
      style.flipDiagonal = visual.flipDiagonal === true;
      const width = style.flipDiagonal ? (visual.height ?? art.height) : (visual.width ?? art.width);
      const height = style.flipDiagonal ? (visual.width ?? art.width) : (visual.height ?? art.height);
      draw.tile(art, left + (visual.offsetX ?? 0), bottom - height + (visual.offsetY ?? 0), width, height, style);
    }
  }
}

function drawImage(draw: Draw, layer: ImageLayer): void {
  const { art, offsetX = 0, offsetY = 0, repeatX = false, repeatY = false } = layer;
  const { width, height } = art;
  const lastColumn = repeatX ? Math.floor(view.right / width) : 0;
  const lastRow = repeatY ? Math.floor(view.bottom / height) : 0;
  style.alpha = layer.opacity ?? 1;
  style.flipX = style.flipY = style.flipDiagonal = false;
  for (let row = repeatY ? Math.floor(view.top / height) : 0; row <= lastRow; row++) {
    for (let column = repeatX ? Math.floor(view.left / width) : 0; column <= lastColumn; column++) {
      draw.tile(art, offsetX + column * width, offsetY + row * height, width, height, style);
    }
  }
}

function drawSprites(draw: Draw, layer: SpriteLayer, tick: number, isHidden: IsChanged | undefined): void {
  if (!spriteGrids.has(layer)) spriteGrids.set(layer, new SpriteIndex(layer.sprites));
  const spriteIndices = spriteGrids.get(layer)!.querySprites(view);
  style.flipDiagonal = false;
  for (let i = 0; i < spriteIndices.length; i++) {
    const sprite = layer.sprites[spriteIndices[i]];
    const { width, height, angle = 0 } = sprite;
    const x = sprite.x + (layer.offsetX ?? 0);
    const y = sprite.y + (layer.offsetY ?? 0);
    if (isHidden?.(x, y) === true) continue;
    const art = getArtAtTick(sprite.art, tick);
    style.alpha = (layer.opacity ?? 1) * (sprite.alpha ?? 1);
    style.flipX = sprite.flipX === true;
    style.flipY = sprite.flipY === true;
    if (angle === 0) {
      draw.tile(art, x - width / 2, y - height / 2, width, height, style);
      continue;
    }
    const toAnchorX = (art.resolved.anchorX - 0.5) * (style.flipX ? -width : width);
    const toAnchorY = (art.resolved.anchorY - 0.5) * (style.flipY ? -height : height);
    const { writer } = draw;
    writer.setSpriteStyle(style);
    writer.ux *= width / art.width;
    writer.vy *= height / art.height;
    writer.angle = angle;
    writer.resolveAngle();
    writer.x = x + toAnchorX * writer.cosine - toAnchorY * writer.sine;
    writer.y = y + toAnchorX * writer.sine + toAnchorY * writer.cosine;
    writeSprite(writer, art.resolved);
  }
}
