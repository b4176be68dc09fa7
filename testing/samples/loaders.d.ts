import type { Site } from '../../render-pixi/src/site/index.ts';

export const SAMPLES: Readonly<Record<string, Site['load']>>;
