export { ease, applyEasing, EASE_NAMES, type EaseName } from './ease.ts';
export { exp, log, pow } from './exponential.ts';
export { hashText, mix32 } from './hash.ts';
export { acos, asin, atan, atan2, hypot } from './polar.ts';
export { Random, seededRandom } from './random.ts';
export { REPLACEMENTS } from './replacements.ts';
export { approach, clamp, lerp } from './scalar.ts';
export { DT, TICKS_PER_SECOND, toTicks } from './time.ts';
export { cos, sin, tan } from './trigonometry.ts';
