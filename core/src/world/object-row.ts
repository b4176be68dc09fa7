// The columns of an object's row. A row fills one cache line.
export const OBJECT_STRIDE = 8;
/** Converts a row offset to a slot index. */
export const SLOT_SHIFT = 3;

// Floats. Each y follows its x, so that adding an axis, 0 or 1, picks one.
export const X = 0;
export const Y = 1;
/** The position at the start of this tick, for interpolation and swept contacts. */
export const PREVIOUS_X = 2;
export const PREVIOUS_Y = 3;
export const ANGLE = 4;

// Integers.
export const ID = 10;
export const PREFAB = 11;
export const FLAGS = 12;
/** The state of `object.random`, and how many objects its hooks have spawned. */
export const RANDOM_KEY = 13;
export const DRAW_COUNT = 14;
export const SPAWN_COUNT = 15;
/** A cosmetic object has a negative ID, and no stream. It sorts after the gameplay object with this id. */
export const PRECEDING_ID = RANDOM_KEY;

export const IN_USE = 1;
export const DESTROYED = 2;
export const PERSISTENT = 4;
/** A proxy object for tiles. Its lifetime is the level's. */
export const TERRAIN = 8;
/** Spawned or teleported during this tick. */
export const TELEPORTED = 16;
/** Teleported after this tick's contacts were computed. */
export const CONTACTS_STALE = 32;
/** It may overlap a solid, because it is new, or was teleported or resized. */
export const MAY_PENETRATE = 64;
/** Game code has moved it before, so physics does not group it with the static shapes. */
export const MOVED_BY_SCRIPT = 128;
/** Dirty flags: game code moved it, or changed its colliders, since physics last synchronised it. */
export const MOVED = 256;
export const RESHAPED = 512;
/** Game code set its position during this tick, with no collision test. */
export const POSITION_SET = 1024;
/** It is being unloaded with its chunk, so its destroy hooks do not run. */
export const UNLOADED = 2048;
/** It has had a collider or a contact hook, so physics must be notified when it moves. */
export const PHYSICAL = 4096;
/** It overlaps static solids and depenetration found no free path, so physics does not move it. */
export const WEDGED = 8192;
