import { readdirSync, readFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { createTempDirectory } from '../../../test/run.ts';
import { type Parts, createTinyGameSource } from '../../../test/tiny-game.ts';
import type { LogResult, TestOptions } from '../../report/result.ts';
import { testLog } from '../test-log.ts';

export const HEADER = 'retick-replay 1\ngame tiny\n';

/** A new directory that holds a version of the tiny game. */
export function createGameDirectory(parts: Parts = {}, edit = (source: string): string => source): string {
  return createTempDirectory({ 'game.ts': edit(createTinyGameSource(parts)) });
}

/** Tests `a.replay` in a directory, in this process. */
export function runLogTest(directory: string, game: string, options: Partial<TestOptions> = {}): Promise<LogResult> {
  return testLog(join(directory, 'a.replay'), { game, update: 'none', ...options });
}

/** Every file under a directory, with its bytes as Latin-1 text. */
export function readDirectoryContents(directory: string): Record<string, string> {
  const files = readdirSync(directory, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(
    paths.map((path) => [relative(directory, path).replaceAll(sep, '/'), readFileSync(path, 'latin1')]),
  );
}
