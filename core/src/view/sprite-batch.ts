import { type Art, Clip, type ResolvedArt } from '../art/index.ts';
import { Body, getFeetY } from '../physics/index.ts';
import {
  ACTIVE,
  ANGLE,
  type GameObject,
  OWNER,
  PREVIOUS_X,
  PREVIOUS_Y,
  SLOT_SHIFT,
  STATUS,
  type ComponentStore,
  X,
  Y,
} from '../world/index.ts';
import {
  type Draw,
  type QuadWriter,
  computeAxisAlignedQuad,
  writeSprite,
  Quad,
  snapEdge,
  toByte,
} from '../draw/index.ts';
import type { DrawOffsets } from './batch-draw.ts';
import { getSpriteOffset } from './sprite-fields.ts';

// A world may have tens of thousands of sprites, so these loops read the columns directly.
const ART = getSpriteOffset('art');
const PLAYING = getSpriteOffset('playing');
const CLIP_TICKS = getSpriteOffset('clipTicks');
const ORDER = getSpriteOffset('order');
const SORT_BY_Y = getSpriteOffset('sortByY');
const VISIBLE = getSpriteOffset('visible');
const OFFSET = getSpriteOffset('offsetX');
const SCALE = getSpriteOffset('scaleX');
const SPRITE_ANGLE = getSpriteOffset('angle');
const FLIP = getSpriteOffset('flipX');
const TINT = getSpriteOffset('tint');
const ALPHA = getSpriteOffset('alpha');
const ADDITIVE = getSpriteOffset('additive');
const SQUASH = getSpriteOffset('squashX');
const FLASH = getSpriteOffset('flash');
const FLASH_FADE = getSpriteOffset('flashFade');

const MAX_BATCH_SIZE = 1024;
const ADDITIVE_STYLE = { additive: true };

// The decay factor per tick, exp(-12 / 120), which leaves 5% of a squash after 0.25 s.
const SQUASH_DECAY = 0.904_837_418_035_959_6;

/** Advances clips, and decays squashes and flashes. */
export function updateSprites({ floats, ints, stride, end, objects }: ComponentStore): void {
  const { constants } = objects.registry;
  let staticArt = 0;
  for (let rowOffset = stride; rowOffset < end; rowOffset += stride) {
    if (ints[2 * rowOffset + STATUS] !== ACTIVE) continue;
    const art = ints[2 * rowOffset + ART];
    if (art !== staticArt && constants[art] instanceof Clip)
      ints[2 * rowOffset + CLIP_TICKS] =
        art === ints[2 * rowOffset + PLAYING] ? (ints[2 * rowOffset + CLIP_TICKS] + 1) & 0x3fff_ffff : 0;
    else staticArt = art;
    ints[2 * rowOffset + PLAYING] = art;
    const squash = Math.abs(floats[rowOffset + SQUASH]) + Math.abs(floats[rowOffset + SQUASH + 1]);
    if (squash !== 0) {
      floats[rowOffset + SQUASH] *= squash > 0.004 ? SQUASH_DECAY : 0;
      floats[rowOffset + SQUASH + 1] *= squash > 0.004 ? SQUASH_DECAY : 0;
    }
    if (floats[rowOffset + FLASH] > 0)
      floats[rowOffset + FLASH] = Math.max(0, floats[rowOffset + FLASH] - floats[rowOffset + FLASH_FADE]);
  }
}

export function drawSprites(draw: Draw, store: ComponentStore, snapper: DrawOffsets): void {
  const { ints, stride, end, objects } = store;
  const { writer } = draw;
  draw.reset();
  // The few sprites that have an offset are excluded from batches, whose loop then need not read offsets.
  const offsetRows = snapper.listOffsetRows(store);
  for (let rowOffset = stride, offsetRowIndex = 0; rowOffset < end;) {
    while (offsetRows[offsetRowIndex] < rowOffset) offsetRowIndex++;
    const batchEnd = offsetRows[offsetRowIndex];
    const art = objects.registry.constants[ints[2 * rowOffset + ART]] as Art | Clip | undefined;
    if (art === undefined || !isVisible(ints, rowOffset)) {
      rowOffset += stride;
      continue;
    }
    const { resolved } = art instanceof Clip ? art.artAt(ints[2 * rowOffset + CLIP_TICKS]) : art;
    // Sprites with the same static art are often consecutive, and can share much of the work.
    const next = rowOffset + stride;
    if (
      next < batchEnd &&
      ints[2 * next + ART] === ints[2 * rowOffset + ART] &&
      !(art instanceof Clip) &&
      isSimple(store, rowOffset)
    )
      rowOffset = drawSimpleBatch(writer, store, rowOffset, batchEnd, resolved);
    else {
      drawSprite(writer, store, rowOffset, resolved, snapper.offsets);
      rowOffset = next;
    }
  }
}

function isVisible(ints: Int32Array, rowOffset: number): boolean {
  return ints[2 * rowOffset + STATUS] === ACTIVE && ints[2 * rowOffset + VISIBLE] !== 0;
}

/** Whether the sprite has no flip, scale, rotation, transparency, flash or additive blending. */
function isSimple({ floats, ints, objects }: ComponentStore, rowOffset: number): boolean {
  return (
    (ints[2 * rowOffset + FLIP] | ints[2 * rowOffset + FLIP + 1] | ints[2 * rowOffset + ADDITIVE]) === 0 &&
    floats[rowOffset + SCALE] === 1 &&
    floats[rowOffset + SCALE + 1] === 1 &&
    floats[rowOffset + ALPHA] === 1 &&
    floats[rowOffset + SQUASH] === 0 &&
    floats[rowOffset + SQUASH + 1] === 0 &&
    floats[rowOffset + FLASH] === 0 &&
    floats[rowOffset + SPRITE_ANGLE] + objects.floats[ints[2 * rowOffset + OWNER] + ANGLE] === 0
  );
}

/** Draws consecutive simple sprites that have the same art, from `first`. Returns the offset of the next row to draw. */
function drawSimpleBatch(
  writer: QuadWriter,
  store: ComponentStore,
  first: number,
  batchEnd: number,
  resolved: ResolvedArt,
): number {
  const { floats, ints, stride, objects } = store;
  const { floats: transforms, interpolationOffset: lag } = objects;
  const { list, sorter, scale, originX, originY } = writer;
  writer.setStyle(undefined);
  writer.ux = writer.vy = scale;
  computeAxisAlignedQuad(writer, resolved);
  const { ux: width, vy: height, flags } = writer;
  const left = resolved.left * scale;
  const top = resolved.top * scale;
  const texture = writer.getTexture(resolved);
  const art = ints[2 * first + ART];
  // With capacity reserved, the loop makes no calls, which doubles its speed.
  list.reserveQuad();
  const { quads, width: frameWidth, height: frameHeight } = list;
  const maxCount = Math.min(quads.length / Quad.SIZE - list.count, MAX_BATCH_SIZE) | 0;
  const end = Math.min(batchEnd, first + maxCount * stride);
  sorter.reserve(maxCount);

  const start = list.count;
  let count = start;
  let rowOffset = first;
  for (
    ;
    rowOffset < end && ints[2 * rowOffset + ART] === art && isVisible(ints, rowOffset) && isSimple(store, rowOffset);
    rowOffset += stride
  ) {
    const object = ints[2 * rowOffset + OWNER];
    const worldX = transforms[object + X] + (transforms[object + PREVIOUS_X] - transforms[object + X]) * lag;
    const worldY = transforms[object + Y] + (transforms[object + PREVIOUS_Y] - transforms[object + Y]) * lag;
    const x = originX + snapEdge((worldX + floats[rowOffset + OFFSET]) * scale + left);
    const y = originY + snapEdge((worldY + floats[rowOffset + OFFSET + 1]) * scale + top);
    if (!(x < frameWidth && y < frameHeight && x + width > 0 && y + height > 0)) continue;
    sorter.recordSortKey(floats[rowOffset + ORDER], ints[2 * rowOffset + SORT_BY_Y] === 0 ? 0 : worldY, count);
    const quad = count++ * Quad.SIZE;
    quads[quad + Quad.X] = x;
    quads[quad + Quad.Y] = y;
    quads[quad + Quad.UX] = width;
    quads[quad + Quad.UY] = quads[quad + Quad.VX] = quads[quad + Quad.FLASH] = 0;
    quads[quad + Quad.VY] = height;
    quads[quad + Quad.TINT] = ints[2 * rowOffset + TINT];
    quads[quad + Quad.ALPHA] = 255;
    quads[quad + Quad.FLAGS] = flags;
  }
  // A texture is listed, and so baked, only if it is visible.
  const slot = count > start ? list.getTextureSlot(texture) : 0;
  for (let quad = start; quad < count; quad++) quads[quad * Quad.SIZE + Quad.TEXTURE] = slot;
  list.count = count;
  return rowOffset;
}

function drawSprite(
  writer: QuadWriter,
  { floats, ints, objects }: ComponentStore,
  rowOffset: number,
  resolved: ResolvedArt,
  offsets: Float64Array,
): void {
  const object = ints[2 * rowOffset + OWNER];
  const { floats: transforms, interpolationOffset: lag } = objects;
  const squashY = floats[rowOffset + SQUASH + 1];
  const y = transforms[object + Y] + (transforms[object + PREVIOUS_Y] - transforms[object + Y]) * lag;
  writer.x =
    transforms[object + X] +
    (transforms[object + PREVIOUS_X] - transforms[object + X]) * lag +
    floats[rowOffset + OFFSET];
  writer.x += offsets[2 * (object >> SLOT_SHIFT)];
  writer.y = y + floats[rowOffset + OFFSET + 1] + offsets[2 * (object >> SLOT_SHIFT) + 1];
  writer.order = floats[rowOffset + ORDER];
  writer.depth = ints[2 * rowOffset + SORT_BY_Y] === 0 ? 0 : y;
  writer.setColour(ints[2 * rowOffset + TINT], ints[2 * rowOffset + ADDITIVE] === 0 ? undefined : ADDITIVE_STYLE);
  writer.alpha = toByte(floats[rowOffset + ALPHA]);
  writer.flash = toByte(floats[rowOffset + FLASH]);
  writer.ux = floats[rowOffset + SCALE] * (1 + floats[rowOffset + SQUASH]) * (1 - 2 * ints[2 * rowOffset + FLIP]);
  writer.vy = floats[rowOffset + SCALE + 1] * (1 + squashY) * (1 - 2 * ints[2 * rowOffset + FLIP + 1]);
  writer.angle = floats[rowOffset + SPRITE_ANGLE] + transforms[object + ANGLE];
  if (squashY !== 0)
    writer.y -= squashY * (getSquashOriginY(objects.getHandle(object)) - floats[rowOffset + OFFSET + 1]);
  writeSprite(writer, resolved);
}

/** A walking body is squashed about its feet, so that it stays on the ground. */
function getSquashOriginY(object: GameObject): number {
  const body = object.maybe(Body);
  return body && (body.walks || body.gravity > 0) ? getFeetY(body, 0) : 0;
}
