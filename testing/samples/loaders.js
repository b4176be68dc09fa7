// JavaScript, so that the samples are type-checked only by their own tsconfig, which resolves `retick`.
import { addPauseMenu } from '../../render-pixi/src/index.ts';

const loadDefaultPage = async () => ({ default: addPauseMenu });
export const SAMPLES = {
  cavern: () => Promise.all([import('../../fixtures/cavern/game.ts'), loadDefaultPage()]),
  ledges: () => Promise.all([import('../../fixtures/ledges/game.ts'), loadDefaultPage()]),
  meadow: () => Promise.all([import('../../fixtures/meadow/game.ts'), import('../../fixtures/meadow/page.ts')]),
  salvage: () => Promise.all([import('../../fixtures/salvage/game.ts'), import('../../fixtures/salvage/page.ts')]),
};
