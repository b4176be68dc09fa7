import { levelOf } from '../levels/index.ts';
import { clamp, DT, exp, toTicks } from '../math/index.ts';
import { findController } from '../controllers/index.ts';
import { Body, getPhysics } from '../physics/index.ts';
import { bool, float, int, tunable } from '../state/index.ts';
import {
  component,
  type GameObject,
  getFieldOffset,
  ref,
  type Self,
  singleton,
  type View,
  type World,
} from '../world/index.ts';
import { findPlatform, MOTION_EPSILON } from './carrier.ts';
import { resetSnapState, snapStateField, stepSnapState } from './snap-state.ts';

const RATIO = { min: 0, max: 1 };
const NON_NEGATIVE = { min: 0 };
const ZOOM_RANGE = { min: 0.05, max: 20 };
/** Zooming in closes 1 - exp(-ZOOM_EASE dt) of the difference per tick, and snaps within `ZOOM_TOLERANCE`. */
const ZOOM_EASE = 3;
const ZOOM_TOLERANCE = 0.001;

const fields = {
  /** The followed object. By default the object named `player`, or with none the centre of the level. */
  target: ref(),
  /** The camera lowers it to fit `KeepInView` objects, and overwrites it while `wholeLevel` is set. */
  zoom: tunable(1, ZOOM_RANGE),
  /** Shows all of the level, or of the room, as large as the view allows. */
  wholeLevel: bool(),
  /** The margin on each side of the `KeepInView` objects, as a ratio of the view size. */
  groupMargin: tunable(0.15, { min: 0, max: 0.45 }),
  /** The size of the central region in which the target moves without moving the camera, as a ratio of the view size. */
  deadZoneX: tunable(0.2, RATIO),
  deadZoneY: tunable(0, RATIO),
  /** The target's vertical position in the view, from 0 at the top to 1 at the bottom. */
  anchorY: tunable(0.6, RATIO),
  /** Each tick closes 1 - exp(-k dt) of the distance. 0 follows exactly. */
  easeX: tunable(8, NON_NEGATIVE),
  easeY: tunable(4, NON_NEGATIVE),
  /** The offset in the target's latest horizontal direction of motion in the world, in pixels. */
  lookAhead: tunable(0, NON_NEGATIVE),
  /** A rectangle that bounds the view. While its width is 0, the level bounds the view. */
  roomLeft: float(),
  roomTop: float(),
  roomWidth: float(0, NON_NEGATIVE),
  roomHeight: float(0, NON_NEGATIVE),
  /** Set this to jump to the target on the next tick, with no easing. */
  cut: bool(true),

  /** The centre of the view on this tick and the previous one, without shake. */
  x: float(),
  y: float(),
  previousX: float(),
  previousY: float(),
  /** The size of the view in world units, before zoom. */
  viewWidth: float(),
  viewHeight: float(),
  /** The last `zoom` that the game wrote, and the last that the camera wrote. */
  requestedZoom: float(),
  appliedZoom: float(),
  /** The room or the level. An infinite level has width 0. */
  boundsLeft: float(),
  boundsTop: float(),
  boundsWidth: float(),
  boundsHeight: float(),
  /** The bounding box of the `KeepInView` objects. */
  groupLeft: float(),
  groupTop: float(),
  groupRight: float(),
  groupBottom: float(),
  facing: int(1),
  playerId: int(),
  shakeX: float(),
  shakeY: float(),
  shakeSize: float(),
  shakeFade: float(),
  /** A shake that was requested and has not started. */
  pendingShakeSize: float(),
  pendingShakeTicks: int(),
  snapState: snapStateField,
};

/** The view's position and zoom. Configure it in `defineGame` with `singletons: [Camera({ lookAhead: 60 })]`. It is cosmetic. */
export const Camera = singleton('camera', fields, { cosmetic: true });

/** While any objects have this, the camera frames them all instead of its target, zooming out as needed. */
export const KeepInView = component('KeepInView', { fields: { snapState: snapStateField }, cosmetic: true });

type CameraSelf = Self<typeof fields>;

// For the first seven, adding 0 selects the x field and adding 1 the y field.
const POSITION = getFieldOffset(Camera, 'x');
const PREVIOUS = getFieldOffset(Camera, 'previousX');
const VIEW_SIZE = getFieldOffset(Camera, 'viewWidth');
const DEAD_ZONE = getFieldOffset(Camera, 'deadZoneX');
const EASE = getFieldOffset(Camera, 'easeX');
const BOUNDS = getFieldOffset(Camera, 'boundsLeft');
const BOUNDS_SIZE = getFieldOffset(Camera, 'boundsWidth');
const ZOOM = getFieldOffset(Camera, 'zoom');
const LOOK_AHEAD = getFieldOffset(Camera, 'lookAhead');
const ANCHOR = getFieldOffset(Camera, 'anchorY');

const NO_GROUP: readonly View[] = [];
/** Scratch for `stepSnapStates`. */
const cameraPath = new Float64Array(4);

/** Shakes the view by up to `size` pixels, decaying over `seconds`. */
export function shake(world: World, size: number, seconds = 0.25): void {
  const camera = world.get(Camera);
  camera.pendingShakeSize = size;
  camera.pendingShakeTicks = toTicks(seconds);
}

export function getCameraTarget(world: World): GameObject | undefined {
  return world.get(Camera).target ?? world.find('player');
}

export function getKeepInViewRows(world: World): readonly View[] {
  return world.objectTable.findStore(KeepInView.definition)?.rows ?? NO_GROUP;
}

/** One tick of following and shaking. It runs in hit-stop too. */
export function stepCamera(world: World): void {
  const camera = world.get(Camera);
  if (camera.zoom !== camera.appliedZoom) camera.requestedZoom = camera.zoom;
  updateBounds(camera, world);
  if (camera.wholeLevel && camera.boundsWidth > 0) frameBounds(camera);
  else if (updateGroupBounds(camera, world)) frameGroup(camera);
  else followTarget(camera, world);
  stepSnapStates(camera, world);
  camera.appliedZoom = camera.zoom;
  camera.cut = false;
  stepShake(camera, world);
}

function stepSnapStates(camera: CameraSelf, world: World): void {
  const cameraView = camera as unknown as View;
  const { floats } = cameraView._store;
  for (let axis = 0; axis < 2; axis++) {
    cameraPath[axis] = floats[cameraView._rowOffset + POSITION + axis];
    cameraPath[2 + axis] = floats[cameraView._rowOffset + PREVIOUS + axis];
  }
  const group = getKeepInViewRows(world);
  const target = group.length === 0 ? getCameraTarget(world) : undefined;
  if (!target || camera.cut || target.teleported) resetSnapState(cameraView);
  else stepSnapState(cameraView, target, cameraPath);
  for (let index = 0; index < group.length; index++) {
    const member = group[index];
    if (camera.cut || member.object.teleported) resetSnapState(member);
    else stepSnapState(member, member.object, cameraPath);
  }
}

function updateBounds(camera: CameraSelf, world: World): void {
  const level = levelOf(world);
  const hasRoom = camera.roomWidth > 0;
  camera.boundsLeft = hasRoom ? camera.roomLeft : level.left;
  camera.boundsTop = hasRoom ? camera.roomTop : level.top;
  camera.boundsWidth = hasRoom ? camera.roomWidth : level.columns * level.tileWidth;
  camera.boundsHeight = hasRoom ? camera.roomHeight : level.rows * level.tileHeight;
}

function followTarget(camera: CameraSelf, world: World): void {
  camera.zoom = camera.requestedZoom;
  const target = getCameraTarget(world);
  const isNewPlayer = target !== undefined && !camera.target && target.id !== camera.playerId;
  if (isNewPlayer) camera.playerId = target.id;
  const isCut = camera.cut || isNewPlayer || (target?.teleported ?? false);
  if (target) camera.facing = getWorldDirection(target) || camera.facing;
  for (let axis = 0; axis < 2; axis++) followAlongAxis(axis, camera, target, isCut);
}

/** The sign of `target`'s horizontal motion in the world, or 0. */
function getWorldDirection(target: GameObject): number {
  const body = target.maybe(Body);
  // `vx` is relative to the platform. It is preferred to `movedX`, which includes corner corrections.
  let moved = body ? body.vx * DT : 0;
  const platform = findPlatform(target);
  if (platform) moved += platform.movedX;
  if (moved === 0 && !findController(target)) moved = target.movedX;
  return moved > MOTION_EPSILON ? 1 : moved < -MOTION_EPSILON ? -1 : 0;
}

/** Reads the camera's columns directly, because V8 boxes the floats that accessors return. */
function followAlongAxis(axis: number, camera: CameraSelf, target: GameObject | undefined, isCut: boolean): void {
  const { _store: store, _rowOffset: rowOffset } = camera as unknown as View;
  const { floats } = store;
  const { world } = store.objects;
  const axisOffset = rowOffset + axis;
  const size = floats[axisOffset + VIEW_SIZE] / floats[rowOffset + ZOOM];
  let position = floats[axisOffset + POSITION];
  if (isCut) {
    const { extent } = getPhysics(world).tiles;
    position = extent[axis] + (extent[2 + axis] - extent[axis]) / 2;
  }
  if (target) {
    const lag = 1 - world.time.computeInterpolationAlpha(1);
    const drawnPosition = axis === 0 ? target.x - target.movedX * lag : target.y - target.movedY * lag;
    const focus =
      drawnPosition +
      (axis === 0 ? camera.facing * floats[rowOffset + LOOK_AHEAD] : (0.5 - floats[rowOffset + ANCHOR]) * size);
    const halfDeadZone = isCut ? 0 : (floats[axisOffset + DEAD_ZONE] * size) / 2;
    position = Math.max(focus - halfDeadZone, Math.min(focus + halfDeadZone, position));
  }
  if (floats[rowOffset + BOUNDS_SIZE] > 0)
    position = clampToBounds(position, size, floats[axisOffset + BOUNDS], floats[axisOffset + BOUNDS_SIZE]);
  const previous = (floats[axisOffset + PREVIOUS] = isCut ? position : floats[axisOffset + POSITION]);
  const ease = floats[axisOffset + EASE];
  floats[axisOffset + POSITION] = ease === 0 ? position : position + (previous - position) * exp(-ease * DT);
}

function computeBoundsZoom({ viewWidth, viewHeight, boundsWidth, boundsHeight }: CameraSelf): number {
  return clamp(Math.min(viewWidth / boundsWidth, viewHeight / boundsHeight), ZOOM_RANGE.min, ZOOM_RANGE.max);
}

function frameBounds(camera: CameraSelf): void {
  camera.zoom = computeBoundsZoom(camera);
  camera.x = camera.previousX = camera.boundsLeft + camera.boundsWidth / 2;
  camera.y = camera.previousY = camera.boundsTop + camera.boundsHeight / 2;
}

/** Computes the bounding box of the `KeepInView` objects. Returns whether there are any. */
function updateGroupBounds(camera: CameraSelf, world: World): boolean {
  const rows = getKeepInViewRows(world);
  if (rows.length === 0) return false;
  const lag = 1 - world.time.computeInterpolationAlpha(1);
  for (let row = 0; row < rows.length; row++) {
    const { object } = rows[row];
    const x = object.x - object.movedX * lag;
    const y = object.y - object.movedY * lag;
    if (row === 0 || x < camera.groupLeft) camera.groupLeft = x;
    if (row === 0 || x > camera.groupRight) camera.groupRight = x;
    if (row === 0 || y < camera.groupTop) camera.groupTop = y;
    if (row === 0 || y > camera.groupBottom) camera.groupBottom = y;
  }
  return true;
}

/** Zooming out is never eased, so that no member leaves the view. */
function zoomToGroup(camera: CameraSelf): void {
  const usableRatio = 1 - 2 * camera.groupMargin;
  const zoomX = (usableRatio * camera.viewWidth) / (camera.groupRight - camera.groupLeft);
  const zoomY = (usableRatio * camera.viewHeight) / (camera.groupBottom - camera.groupTop);
  const minZoom = camera.boundsWidth > 0 ? computeBoundsZoom(camera) : ZOOM_RANGE.min;
  const targetZoom = Math.min(camera.requestedZoom, Math.max(minZoom, Math.min(zoomX, zoomY)));
  const remaining = targetZoom - camera.appliedZoom;
  camera.zoom = camera.cut || remaining < ZOOM_TOLERANCE ? targetZoom : targetZoom - remaining * exp(-ZOOM_EASE * DT);
}

function frameGroup(camera: CameraSelf): void {
  zoomToGroup(camera);
  const { cut, easeX, easeY, groupLeft, groupRight, groupTop, groupBottom } = camera;
  const width = camera.viewWidth / camera.zoom;
  const height = camera.viewHeight / camera.zoom;
  // Easing may use up half of the margin.
  const halfRatio = (1 - camera.groupMargin) / 2;
  const maxLagX = cut || easeX === 0 ? 0 : Math.max(0, halfRatio * width - (groupRight - groupLeft) / 2);
  const maxLagY = cut || easeY === 0 ? 0 : Math.max(0, halfRatio * height - (groupBottom - groupTop) / 2);
  let x = (groupLeft + groupRight) / 2;
  let y = (groupTop + groupBottom) / 2;
  x += clamp((camera.x - x) * exp(-easeX * DT), -maxLagX, maxLagX);
  y += clamp((camera.y - y) * exp(-easeY * DT), -maxLagY, maxLagY);
  if (camera.boundsWidth > 0) {
    x = clampToBounds(x, width, camera.boundsLeft, camera.boundsWidth);
    y = clampToBounds(y, height, camera.boundsTop, camera.boundsHeight);
  }
  camera.previousX = cut ? x : camera.x;
  camera.previousY = cut ? y : camera.y;
  camera.x = x;
  camera.y = y;
}

/** A view that is larger than its bounds is centred on them. */
function clampToBounds(centre: number, size: number, start: number, length: number): number {
  return size >= length ? start + length / 2 : clamp(centre, start + size / 2, start + length - size / 2);
}

function stepShake(camera: CameraSelf, { random }: World): void {
  if (camera.pendingShakeSize > camera.shakeSize && camera.pendingShakeTicks > 0) {
    camera.shakeSize = camera.pendingShakeSize;
    camera.shakeFade = camera.pendingShakeSize / camera.pendingShakeTicks;
  }
  camera.pendingShakeSize = 0;
  const size = camera.shakeSize;
  camera.shakeX = size > 0 ? random.range(-size, size) : 0;
  camera.shakeY = size > 0 ? random.range(-size, size) : 0;
  camera.shakeSize = Math.max(0, size - camera.shakeFade);
}
