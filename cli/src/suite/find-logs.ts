import { readdirSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { InputError } from '#core';
import { resolveRealPath } from '../io/paths.ts';

const LOG_EXTENSION = /\.replay$/i;

/** Finds the logs at or under `paths`: unique, relative to the working directory, in a platform-independent order. */
export function findLogs(paths: readonly string[]): string[] {
  const files = paths.flatMap((path) => {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new InputError('there is no such file or directory.', path);
    return stats.isDirectory() ? listLogsRecursively(path) : path;
  });
  const getSortKey = (file: string): string => file.normalize();
  const sorted = files
    .map((file) => relative('.', file).replaceAll(sep, '/'))
    .sort((a, b) => (getSortKey(a) < getSortKey(b) ? -1 : getSortKey(a) > getSortKey(b) ? 1 : 0));
  // Two paths to one log would make two workers write the same goldens.
  return [...Map.groupBy(sorted, getCanonicalPath).values()].map(([first]) => first);
}

function getCanonicalPath(file: string): string {
  return join(resolveRealPath(join(file, '..')), file.slice(file.lastIndexOf('/') + 1));
}

/** Like git, it does not follow symbolic links to directories. */
function listLogsRecursively(directory: string): string[] {
  return readdirSync(directory, { withFileTypes: true }).flatMap((entry) => {
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    const path = join(directory, entry.name);
    return entry.isDirectory() ? listLogsRecursively(path) : LOG_EXTENSION.test(entry.name) ? path : [];
  });
}

/** Selects the shard `I/N`. Logs are assigned round-robin, so shard sizes differ by at most one. */
export function selectShard<Item>(logs: readonly Item[], shard: string): Item[] {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(shard)?.slice(1).map(Number) ?? [];
  if (!(index >= 1 && index <= count)) {
    throw new InputError(`--shard takes I/N with I from 1 to N, such as 2/4, got ${JSON.stringify(shard)}.`);
  }
  return logs.filter((_, logIndex) => logIndex % count === index - 1);
}
