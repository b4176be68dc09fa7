import { type Art, Clip } from '../art/index.ts';
import { Body } from '../physics/index.ts';
import { IntList } from '../state/index.ts';
import { type GameObject, PREVIOUS_X, SLOT_SHIFT, type ComponentStore, type View, type World } from '../world/index.ts';
import type { DrawOffsets } from './batch-draw.ts';
import { Camera, getKeepInViewRows, getCameraTarget } from './camera.ts';
import { findPlatform, isIdleOn } from './carrier.ts';
import { type HookOffset, snapEdge, type Viewport } from '../draw/index.ts';
import {
  AXIS_STRIDE,
  DIRECTION,
  END_POSITIONS,
  ENDED_MODES,
  getSnapStateIndex,
  MODE,
  MODE_COUNT,
  RIDING,
  SCREEN_SPACE,
} from './snap-state.ts';
import { Sprite } from './sprite.ts';

const GROUND = Body.definition.layout.columns.get('ground')!;
const ASCENDING = { compare: (a: number, b: number): number => a - b };

/** From this many pixels per tick, motion exceeds rounding error on every frame at 144 Hz, so it cannot reverse. */
export const FAST_PIXELS_PER_TICK = 2.5;
/** Two modes never differ by this many pixels. A larger gap means that the record is stale, as after a new target. */
const MAX_HOLD_PIXELS = 2.5;
/** A draw hook's calls take their object's offset within this many units of its body. */
const HOOK_MARGIN = 48;

/**
 * Computes, for one frame, the small offsets at which followed objects, riders and their platforms are drawn. Rounding
 * two things that move together to pixels separately makes them jitter against each other.
 */
export class PixelSnapper implements DrawOffsets {
  offsets = new Float64Array(0);
  /** The indices of `offsets` that this frame has assigned, and a flag for each index. */
  readonly #assignedIndices = new IntList();
  #isAssigned = new Uint8Array(0);
  readonly #offsetRows = new IntList();
  readonly #viewport: Viewport;
  // Scratch for one object and axis. Fields, because V8 boxes floats that are passed or returned.
  /** The object's position in pixels from the frame's top left. */
  #anchor = 0;
  /** An interpolated position, in world units. */
  #position = 0;
  /** A platform's left or top edge, in world units. */
  #edge = 0;

  constructor(viewport: Viewport) {
    this.#viewport = viewport;
  }

  /** Call with the viewport positioned and `world`'s interpolation set. */
  update(world: World): void {
    this.#clear(2 * (world.objectTable.end >> SLOT_SHIFT));
    const group = getKeepInViewRows(world);
    const target = group.length === 0 ? getCameraTarget(world) : undefined;
    if (target) this.#snapFollowed(target, world.get(Camera) as unknown as View);
    for (let index = 0; index < group.length; index++) this.#snapFollowed(group[index].object, group[index]);
    this.#snapRiders(world);
  }

  listOffsetRows(store: ComponentStore): Int32Array {
    const assigned = this.#assignedIndices;
    const rows = this.#offsetRows;
    rows.length = 0;
    for (let index = 0; index < assigned.length; index++)
      rows.push(store.getRowOffset((assigned.items[index] >> 1) << SLOT_SHIFT));
    rows.push(store.end);
    rows.sort(ASCENDING);
    return rows.items;
  }

  /** Fills `hookOffset` for the draw hooks of `object`. */
  getHookOffset(object: GameObject, hookOffset: HookOffset): void {
    const index = getOffsetIndex(object, 0);
    hookOffset.x = this.offsets[index];
    hookOffset.y = this.offsets[index + 1];
    hookOffset.isActive = hookOffset.x !== 0 || hookOffset.y !== 0;
    if (!hookOffset.isActive) return;
    const body = object.maybe(Body);
    hookOffset.centreX = object.x + (body?.offsetX ?? 0);
    hookOffset.centreY = object.y + (body?.offsetY ?? 0);
    hookOffset.rangeX = HOOK_MARGIN + (body ? body.radius || body.width / 2 : 0);
    hookOffset.rangeY = HOOK_MARGIN + (body ? body.radius || body.height / 2 : 0);
  }

  #clear(length: number): void {
    const assigned = this.#assignedIndices;
    for (let index = 0; index < assigned.length; index++)
      this.offsets[assigned.items[index]] = this.#isAssigned[assigned.items[index]] = 0;
    assigned.length = 0;
    if (this.offsets.length >= length) return;
    this.offsets = new Float64Array(2 * length);
    this.#isAssigned = new Uint8Array(2 * length);
  }

  /** Returns false if `index` already has its offset for this frame. */
  #tryAssign(index: number): boolean {
    if (this.#isAssigned[index] !== 0) return false;
    this.#isAssigned[index] = 1;
    this.#assignedIndices.push(index);
    return true;
  }

  #snapFollowed(object: GameObject, holder: View): void {
    const viewport = this.#viewport;
    const scale = viewport.worldScale;
    const { world } = object;
    const camera = world.get(Camera);
    const stepFraction = world.time.computeInterpolationAlpha(1) - world.time.computeInterpolationAlpha(0);
    const platform = findPlatform(object);
    for (let axis = 0; axis < 2; axis++) {
      const stateIndex = getSnapStateIndex(holder) + axis * AXIS_STRIDE;
      const mode = holder._store.floats[stateIndex + MODE];
      const isRiding = platform !== undefined && isIdleOn(object, platform, axis);
      // The first followed rider of a platform positions it, and the others follow the platform.
      if (isRiding && this.#isAssigned[getOffsetIndex(platform, axis)] !== 0) continue;
      const screenMoved =
        axis === 0
          ? object.movedX * stepFraction - (camera.x - camera.previousX)
          : object.movedY * stepFraction - (camera.y - camera.previousY);
      // A camera with no easing can end fast motion on screen within one tick.
      const isEased = (axis === 0 ? camera.easeX : camera.easeY) > 0;
      if (isEased && Math.abs(screenMoved) * scale >= FAST_PIXELS_PER_TICK) continue;

      this.#loadPosition(object, axis);
      const position = this.#position;
      const worldAnchor = position * scale + (axis === 0 ? viewport.originX() : viewport.originY());
      const centre = axis === 0 ? viewport.exactCentreX : viewport.exactCentreY;
      const halfSize = (axis === 0 ? viewport.pixelWidth : viewport.pixelHeight) / 2;
      this.#anchor = mode & SCREEN_SPACE ? Math.ceil(halfSize) - snapEdge((centre - position) * scale) : worldAnchor;
      if (viewport.shakeX === 0 && viewport.shakeY === 0) this.#holdAnchor(holder._store.floats, stateIndex, axis);
      if (isRiding) {
        this.#computeEdge(platform, axis);
        const toEdge = (this.#edge - position) * scale;
        this.#anchor = snapEdge(this.#anchor + toEdge) - toEdge;
      }
      const index = getOffsetIndex(isRiding ? platform : object, axis);
      if (this.#tryAssign(index)) this.offsets[index] = (this.#anchor - worldAnchor) / scale;
    }
  }

  /** Modes round differently, so after a change `#anchor` is clamped to its last value in the earlier mode. */
  #holdAnchor(state: Float64Array, index: number, axis: number): void {
    const viewport = this.#viewport;
    const scale = viewport.worldScale;
    const halfSize = (axis === 0 ? viewport.pixelWidth : viewport.pixelHeight) / 2;
    const direction = state[index + DIRECTION];
    const unheld = this.#anchor;
    for (let mode = 0; mode < MODE_COUNT; mode++) {
      if ((state[index + ENDED_MODES] & (1 << mode)) === 0) continue;
      const position = state[index + END_POSITIONS + 2 * mode];
      const centre = state[index + END_POSITIONS + 2 * mode + 1];
      let endAnchor =
        mode & SCREEN_SPACE
          ? Math.ceil(halfSize) - snapEdge((centre - position) * scale)
          : position * scale + Math.round(halfSize - centre * scale);
      // Rounding with a platform moves the anchor by up to half a pixel.
      if ((mode ^ state[index + MODE]) & RIDING) endAnchor += direction / 2;
      if ((endAnchor - this.#anchor) * direction > 0 && Math.abs(endAnchor - unheld) < MAX_HOLD_PIXELS)
        this.#anchor = endAnchor;
    }
  }

  /** Gives each idle rider the rounding error of its platform. */
  #snapRiders({ objectTable: objects }: World): void {
    const bodies = objects.findStore(Body.definition);
    if (!bodies) return;
    const { rows } = bodies;
    const scale = this.#viewport.worldScale;
    // Most bodies stand on the same terrain object, so its row is cached.
    for (let row = 0, terrainRow = 0; row < rows.length; row++) {
      const ground = bodies.getInt(row, GROUND);
      if (ground === 0 || ground === terrainRow) continue;
      if (objects.getHandle(ground).isTerrain) {
        terrainRow = ground;
        continue;
      }
      const rider = rows[row].object;
      const platform = findPlatform(rider);
      for (let axis = 0; platform && axis < 2; axis++) {
        if (!isIdleOn(rider, platform, axis)) continue;
        const platformIndex = getOffsetIndex(platform, axis);
        this.#tryAssign(platformIndex);
        this.#computeEdge(platform, axis);
        // The platform has an offset already if the camera follows it or one of its riders.
        this.offsets[platformIndex] = snapEdge((this.#edge + this.offsets[platformIndex]) * scale) / scale - this.#edge;
        const riderIndex = getOffsetIndex(rider, axis);
        if (this.#tryAssign(riderIndex)) this.offsets[riderIndex] = this.offsets[platformIndex];
      }
    }
  }

  /** Reads the columns, because the `x` and `y` getters allocate their result while interpolating. */
  #loadPosition({ objects: { floats, interpolationOffset }, rowOffset }: GameObject, axis: number): void {
    const current = floats[rowOffset + axis];
    this.#position = current + (floats[rowOffset + PREVIOUS_X + axis] - current) * interpolationOffset;
  }

  /** Sets `#edge` from the sprite, or else the body. That edge is rounded anyway, so the platform keeps its pixels. */
  #computeEdge(platform: GameObject, axis: number): void {
    const sprite = platform.maybe(Sprite);
    const art: Art | undefined = sprite?.art instanceof Clip ? sprite.art.frames[0] : sprite?.art;
    this.#loadPosition(platform, axis);
    this.#edge = this.#position;
    if (sprite?.visible && art) {
      const { width, height, anchorX, anchorY } = art.resolved;
      const size =
        axis === 0 ? width * sprite.scaleX * (sprite.flipX ? -1 : 1) : height * sprite.scaleY * (sprite.flipY ? -1 : 1);
      this.#edge += axis === 0 ? sprite.offsetX - anchorX * size : sprite.offsetY - anchorY * size;
      this.#edge += Math.min(0, size);
    } else {
      const body = platform.get(Body);
      this.#edge +=
        axis === 0 ? body.offsetX - body.width / 2 - body.radius : body.offsetY - body.height / 2 - body.radius;
    }
  }
}

function getOffsetIndex(object: GameObject, axis: number): number {
  return 2 * (object.rowOffset >> SLOT_SHIFT) + axis;
}
