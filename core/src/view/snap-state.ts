// How a followed object is rounded to pixels, per axis. A frame must be a function of the snapshot, so this is cosmetic
// state, in world units, and not a cache of earlier frames. `pixel-snapper.ts` turns it into pixels.
import { float, list } from '../state/index.ts';
import { type GameObject, PREVIOUS_X, type View } from '../world/index.ts';
import { findPlatform, isIdleOn, MOTION_EPSILON } from './carrier.ts';

/** Mode bit: the camera moves in the same direction as the object, which is therefore rounded in screen space. */
export const SCREEN_SPACE = 1;
/** Mode bit: the object is idle on a platform, and is rounded together with it. */
export const RIDING = 2;
export const MODE_COUNT = 4;

// The cells of one axis.
export const MODE = 0;
/** The sign of the object's latest motion on screen. */
export const DIRECTION = 1;
/** A bit for each mode that has ended since `DIRECTION` last changed. */
export const ENDED_MODES = 2;
/** For each mode, the object's position and then the camera's at the moment that it ended. */
export const END_POSITIONS = 3;
export const AXIS_STRIDE = END_POSITIONS + 2 * MODE_COUNT;

/** The field `snapState`, which the camera has for its target, and each `KeepInView` object for itself. */
export const snapStateField = { ...list(float(), 2 * AXIS_STRIDE), hidden: true };

/** The index in `holder`'s store of the first cell of its `snapState`. */
export function getSnapStateIndex({ _store: store, _rowOffset: rowOffset }: View): number {
  return rowOffset + store.definition.layout.columns.get('snapState')!.items[0].offset;
}

export function resetSnapState(holder: View): void {
  const index = getSnapStateIndex(holder);
  holder._store.floats.fill(0, index, index + 2 * AXIS_STRIDE);
}

/** Advances `holder`'s state by one tick. `cameraPath` is the camera's x and y, then its previous x and y. */
export function stepSnapState(holder: View, object: GameObject, cameraPath: Float64Array): void {
  const { floats: state } = holder._store;
  const { floats: positions, world } = object.objects;
  const platform = findPlatform(object);
  const startBlend = world.time.computeInterpolationAlpha(0);
  const stepFraction = world.time.computeInterpolationAlpha(1) - startBlend;
  for (let axis = 0, index = getSnapStateIndex(holder); axis < 2; axis++, index += AXIS_STRIDE) {
    // `x - movedX` is not bit-identical to the previous position near the origin.
    const previous = positions[object.rowOffset + PREVIOUS_X + axis];
    const moved = positions[object.rowOffset + axis] - previous;
    const cameraMoved = cameraPath[axis] - cameraPath[2 + axis];
    const isMoving = Math.abs(moved) >= MOTION_EPSILON;
    const oldMode = state[index + MODE] | 0;
    // An object and a camera that stop on the same tick keep their mode, so the object stays on its pixel.
    let mode = !isMoving && cameraMoved === 0 ? oldMode & SCREEN_SPACE : 0;
    if (isMoving && moved * cameraMoved > 0) mode = SCREEN_SPACE;
    if (platform && isIdleOn(object, platform, axis)) mode |= RIDING;

    const screenMoved = moved * stepFraction - cameraMoved;
    const oldDirection = state[index + DIRECTION];
    const direction =
      Math.abs(screenMoved) >= MOTION_EPSILON
        ? Math.sign(screenMoved)
        : oldDirection || (isMoving ? Math.sign(moved) : 0);
    // An object that stops returns to the world's pixel grid, unless that would be a step against its motion on screen.
    const returnsToGrid = !isMoving && (direction !== oldDirection || ((mode ^ oldMode) & RIDING) !== 0);
    if (returnsToGrid || direction !== oldDirection) state[index + ENDED_MODES] = 0;
    if (mode !== oldMode && !returnsToGrid) {
      state[index + ENDED_MODES] |= 1 << oldMode;
      state[index + END_POSITIONS + 2 * oldMode] = previous + moved * startBlend;
      state[index + END_POSITIONS + 2 * oldMode + 1] = cameraPath[2 + axis];
    }
    state[index + MODE] = mode;
    state[index + DIRECTION] = direction;
  }
}
