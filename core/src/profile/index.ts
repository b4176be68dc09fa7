// For `replay --profile` and the developer tools. Not a public entry, so no game bundles it.
export { Profiler } from './profiler.ts';
export type { Profile, ProfileRow, SlowTick } from './section-timer.ts';
