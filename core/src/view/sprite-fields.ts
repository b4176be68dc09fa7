import type { Art, Clip } from '../art/index.ts';
import { asset, bool, computeLayout, float, int } from '../state/index.ts';

export const spriteFields = {
  art: asset<Art | Clip>(),
  /** Higher orders are drawn in front. Tiles are at -1. */
  order: float(),
  /** Whether, within its order, a sprite with a larger y is drawn in front. */
  sortByY: bool(),
  visible: bool(true),
  offsetX: float(),
  offsetY: float(),
  scaleX: float(1),
  scaleY: float(1),
  /** In radians, added to the object's own angle. */
  angle: float(),
  flipX: bool(),
  flipY: bool(),
  /** 0xRRGGBB, multiplied in. */
  tint: int(0xff_ffff, { min: 0, max: 0xff_ffff }),
  alpha: float(1),
  additive: bool(),
  /** How long the clip has played. It resets when `art` changes. */
  clipTicks: int(),
  playing: asset<Art | Clip>(),
  /** The squash scale minus 1. */
  squashX: float(),
  squashY: float(),
  /** The white blend factor, from 0 to 1, and its decrease per tick. */
  flash: float(),
  flashFade: float(),
};

/** The offset of a field in Sprite's rows, for the batch hooks, which Sprite itself imports. */
// @__NO_SIDE_EFFECTS__
export function getSpriteOffset(field: keyof typeof spriteFields): number {
  return computeLayout('Sprite', spriteFields, 1).columns.get(field)!.offset;
}
