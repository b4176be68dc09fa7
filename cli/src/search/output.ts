import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '#core/state';
import { formatPath, print, readInput, writeAtomically } from '../io/index.ts';
import { openLogLevel } from '../project/log-level.ts';
import { listAncestorDirectories } from '../project/find-game.ts';
import type { OpenedLog } from '../project/index.ts';

/** Writes one log. */
export type WriteLog = (path: string, text: string) => void;

/** Throws if `path` cannot be a `kind`, so that the error comes before the search and not after it. */
export function validateOutputPath(path: string | undefined, kind: 'file' | 'directory'): void {
  if (path === undefined) return;
  const nearest = listAncestorDirectories(resolve(path)).find((ancestor) => existsSync(ancestor))!;
  const mustBeDirectory = kind === 'directory' || nearest !== resolve(path);
  if (statSync(nearest).isDirectory() === mustBeDirectory) return;
  throw new InputError(
    `cannot be written: ${formatPath(nearest)} is ${mustBeDirectory ? 'not ' : ''}a directory.`,
    path,
  );
}

/**
 * Returns a function that writes logs to `directory`. A log can only name a level file in or below its own directory,
 * so the level's files are copied with the first log. A different file of the same name is never overwritten.
 */
export async function createLogWriter(opened: OpenedLog, directory: string): Promise<WriteLog> {
  let missing: [path: string, bytes: Uint8Array][] = [];
  const levelFiles = new Map<string, Uint8Array>();
  // The level has already loaded once, so only its images can fail here, and a replay does not need them.
  await openLogLevel(opened.project.game, opened.log, { art: true, capturedFiles: levelFiles }).catch(() => undefined);
  for (const [name, bytes] of levelFiles) {
    const path = join(directory, name);
    if (!existsSync(path)) missing.push([path, bytes]);
    else if (Buffer.compare(readInput(path), bytes) !== 0) {
      const cause = `differs from ${join(dirname(opened.log.file), name)}, so the new log would play another level`;
      throw new InputError(`${cause}. Remove it, or set --out to another directory.`, path);
    }
  }
  return (path, text) => {
    for (const [copyPath, bytes] of missing) {
      writeAtomically(copyPath, bytes);
      console.error(`Copied ${copyPath}, since a log's level must be in or below its directory.`);
    }
    missing = [];
    writeAtomically(path, text);
  };
}

/** Prepares to write one log and its summary. Without `out`, the log goes to stdout and the summary to stderr. */
export async function createOutputWriter(
  opened: OpenedLog,
  out: string | undefined,
): Promise<(text: string, summary: string) => Promise<void>> {
  validateOutputPath(out, 'file');
  const write = out === undefined ? undefined : await createLogWriter(opened, dirname(out));
  return (text, summary) => {
    if (write) write(out!, text);
    else console.error(summary);
    return print(write ? `${summary} Wrote ${out}.\n` : text);
  };
}
