// `retick/vitest`: importing it adds the matchers to Vitest's `expect`.
import { expect } from 'vitest';
import { guardEveryStep } from './guard/every-step.ts';
import { type GoldenOptions, type ReplayOptions, toMatchGolden, toPassReplay } from './vitest/matchers.ts';

export { readFiles } from './vitest/read-files.ts';
export type { GoldenOptions, ReplayOptions };

declare module 'vitest' {
  // oxlint-disable-next-line no-unused-vars -- Merged declarations must have the same type parameters.
  interface Matchers<R extends void | Promise<void> = void | Promise<void>, T = unknown> {
    /** Tests a log as `retick test` does. Pass `expect` a file URL, or a path relative to the test file. */
    toPassReplay(options?: ReplayOptions): Promise<void>;
    /** Draws a world made with `cosmetics: true`, and compares it with `TEST_FILE.goldens/NAME.png` and its state. */
    toMatchGolden(name: string, options?: GoldenOptions): Promise<void>;
  }
}

// Tests step their own worlds, outside the matchers.
guardEveryStep();
expect.extend({ toPassReplay, toMatchGolden });
