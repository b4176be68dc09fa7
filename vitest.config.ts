import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const source = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^retick$/, replacement: source('core/src/index.ts') },
      { find: /^retick\/levels$/, replacement: source('core/src/readers/index.ts') },
      { find: /^retick\/node$/, replacement: source('render-node-canvas/src/index.ts') },
    ],
  },
  test: {
    include: ['**/*.test.ts'],
    exclude: ['**/node_modules/**', 'dist/**', 'cli/templates/**'],
    setupFiles: ['testing/setup.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
    // The commands that tests start would otherwise compile the sources again for each test file.
    env: { NODE_COMPILE_CACHE: source('node_modules/.cache/node') },
    maxWorkers: 2,
  },
});
