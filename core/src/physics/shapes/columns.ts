import { getFieldOffset } from '../../world/index.ts';
import { Body } from '../body.ts';

/** Distances below this are rounding error: shapes this close are touching, and do not overlap. */
export const EPSILON = 1e-6;
/** Above this penetration depth a shape counts as inside another, and may move out. Below it, the surface blocks it. */
export const PENETRATION_TOLERANCE = 1e-5;
/** In pixels a second: the most that a crowd adds to a body's velocity along an axis. */
export const MAX_DRIFT_SPEED = 1200;
/** At least the tangent of any `maxSlope`, which bounds how far a grounded body follows a slope down. */
export const MAX_SLOPE_TANGENT = 12;

/** An AABB is `[left, top, right, bottom]`. Adding an axis to AABB_MIN or AABB_MAX selects a side. */
export const AABB_MIN = 0;
export const AABB_MAX = 2;

// A Body's row. Adding an axis, 0 or 1, to VELOCITY or NORMAL picks x or y.
export const VELOCITY = getFieldOffset(Body, 'vx');
export const GRAVITY = getFieldOffset(Body, 'gravity');
export const MAX_FALL = getFieldOffset(Body, 'maxFall');
export const BOUNCE = getFieldOffset(Body, 'bounce');
export const NORMAL = getFieldOffset(Body, 'normalX');
export const MAX_SLOPE = getFieldOffset(Body, 'maxSlope');
export const SLIP = getFieldOffset(Body, 'slip');
export const NUDGE = getFieldOffset(Body, 'nudge');
export const MASS = getFieldOffset(Body, 'mass');
export const GRAVITY_DIRECTION = getFieldOffset(Body, 'gravityDirection');
export const TYPE = getFieldOffset(Body, 'type');
export const GROUNDED = getFieldOffset(Body, 'grounded');
export const WALL = getFieldOffset(Body, 'wall');
export const CEILING = getFieldOffset(Body, 'ceiling');
export const GROUND = getFieldOffset(Body, 'ground');
export const WALKS = getFieldOffset(Body, 'walks');
export const DROP_TICKS = getFieldOffset(Body, 'dropTicks');
export const MOVED_BY_HAND = getFieldOffset(Body, 'movedByHand');
export const IN_PIT = getFieldOffset(Body, 'inPit');

export const DYNAMIC = 0;
export const KINEMATIC = 1;
export const STATIC = 2;

// A shape's row. It stores no position, so nothing needs synchronising with the object's.
export const SHAPE_STRIDE = 8;
/** The half width, then the half height, of its AABB. */
export const HALF_SIZE = 0;
export const OFFSET = 2;
export const RADIUS = 4;
export const OBJECT = 10;
export const KIND = 11;
export const LAYER = 12;
export const MASK = 13;
/** The same object's next shape, or 0. */
export const NEXT = 14;
export const COLLIDER = 15;

// The bits of KIND.
export const LIVE = 1;
export const IS_TRIGGER = 2;
export const IS_DYNAMIC = 4;
export const IS_ONE_WAY = 8;
export const IS_SEGMENT = 16;
/** A segment that is a diagonal of its AABB: from the top left, or from the bottom left. */
export const DIAGONAL_DOWN = 32;
export const DIAGONAL_UP = 64;
export const HAS_TRIGGER_HOOK = 128;
export const HAS_COLLISION_HOOK = 256;
/** It is in its group's cached spatial hash, and its pairs with other cached shapes persist between ticks. */
export const CACHED = 512;
/** Its body has restitution, a mass or inverted gravity, or its object has a collision hook, so a hit needs more than a position correction. */
export const NEEDS_HIT_RESPONSE = 1024;
/** Neither of its group's spatial hashes has a valid AABB for it. */
export const DIRTY = 2048;
export const GROUP_SHIFT = 12;

// A collider's index identifies its component. Tiles use the indices from MAX_COLLIDERS up.
export const MAX_COLLIDERS = 56;
/** Plus 0 to 3 for the side that was hit, so that hitting a wall is a new contact for a body on the floor. */
export const SOLID_TILE = 56;
export const TRIGGER_TILE = 60;
