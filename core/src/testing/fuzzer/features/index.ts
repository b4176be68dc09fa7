import type { Feature } from '../scene.ts';
import { BODY_FEATURES } from './bodies.ts';
import { CONTROLLER_FEATURES } from './controllers.ts';
import { COSMETIC_FEATURES } from './cosmetics.ts';
import { CRUSH_FEATURES } from './crushing.ts';
import { FORCE_FEATURES } from './forces.ts';
import { HOST_FEATURES } from './host.ts';
import { INDEX_FEATURES } from './indexes.ts';
import { LIFECYCLE_FEATURES } from './lifecycle.ts';
import { MUTATION_FEATURES } from './mutations.ts';
import { NAVIGATION_FEATURES } from './navigation.ts';
import { QUERY_FEATURES } from './queries.ts';
import { ROUTE_FEATURES } from './routes.ts';
import { SCRIPTING_FEATURES } from './scripting.ts';
import { TILE_FEATURES } from './tiles.ts';

/** Every engine feature has an entry here. Names must be unique, since each keys a random stream. */
export const FEATURES: readonly Feature[] = [
  ...TILE_FEATURES,
  ...BODY_FEATURES,
  ...CRUSH_FEATURES,
  ...CONTROLLER_FEATURES,
  ...MUTATION_FEATURES,
  ...QUERY_FEATURES,
  ...LIFECYCLE_FEATURES,
  ...SCRIPTING_FEATURES,
  ...ROUTE_FEATURES,
  ...NAVIGATION_FEATURES,
  ...INDEX_FEATURES,
  ...FORCE_FEATURES,
  ...HOST_FEATURES,
  ...COSMETIC_FEATURES,
];
