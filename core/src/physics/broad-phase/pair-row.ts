// A pair's row. In a solid pair, the older object's shape comes first.
/** The pair sleeps until the sum of its objects' motion bounds reaches this. */
export const WAKE_DISTANCE = 0;
export const SHAPES = 2;
/** The objects' slots and the shapes' geometry rows. They avoid reading each shape's row, which is a cache miss. */
export const SLOTS = 4;
export const GEOMETRY_ROWS = 6;
/** For a trigger pair: whether it retains a contact while it sleeps. */
export const RETAINS_CONTACT = 8;
// For a solid pair: the latest result of the narrow phase.
export const CONTACT_AXIS = 8;
/** The index, 0 or 1, of the shape with the lower coordinate on the contact axis. */
export const LOW_SIDE = 9;
export const INITIAL_OVERLAP = 10;
export const DEPTH = 6;
