/** The name of every curve in `ease`, for enum fields and menus. */
export const EASE_NAMES = [
  'linear',
  'inQuad',
  'outQuad',
  'inOutQuad',
  'inCubic',
  'outCubic',
  'inOutCubic',
  'smoothstep',
  'outBack',
] as const;

/** The name of a curve in `ease`. */
export type EaseName = (typeof EASE_NAMES)[number];

/** Makes `outBack` peak at 1.1. */
const OVERSHOOT = 1.70154;

/** `ease[name](t)` for hot code. V8 does not inline a polymorphic call, and boxes its float argument and result. */
export function applyEasing(name: EaseName, t: number): number {
  const remaining = 1 - t;
  switch (name) {
    case 'linear':
      return t;
    case 'inQuad':
      return t * t;
    case 'outQuad':
      return 1 - remaining * remaining;
    case 'inOutQuad':
      return t < 0.5 ? 2 * (t * t) : 1 - 2 * (remaining * remaining);
    case 'inCubic':
      return t * t * t;
    case 'outCubic':
      return 1 - remaining * remaining * remaining;
    case 'inOutCubic':
      return t < 0.5 ? 4 * (t * t * t) : 1 - 4 * (remaining * remaining * remaining);
    case 'smoothstep':
      return t * t * (3 - 2 * t);
    default:
      name satisfies 'outBack';
      return 1 - remaining * remaining * remaining + OVERSHOOT * t * (remaining * remaining);
  }
}

/** Easing curves for `t` from 0 to 1. Each gives exactly 0 at 0 and 1 at 1; `t` is not clamped. */
export const ease = Object.fromEntries(
  EASE_NAMES.map((name) => [name, (t: number) => applyEasing(name, t)]),
) as Readonly<Record<EaseName, (t: number) => number>>;
