import { existsSync, readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { BundleError, RolldownLog } from 'rolldown';
import { InputError } from '#core/state';
import { isUserModule, parseModule } from '../guard/modules.ts';
import { findOriginalColumn } from '../guard/top-level.ts';
import { formatPath } from '../io/index.ts';
import { quoteSource } from '../io/source-frames.ts';
import { PUBLIC_ENTRIES } from './host-modules.ts';
import { resolveInternalPath } from './own-package.ts';

/**
 * The first of rolldown's errors, as `file:line: cause` and the line of source. `isGuarded` is whether `guardTopLevel`
 * transformed every user module.
 */
export function createBundlingError(error: unknown, module: string, { isGuarded = false } = {}): InputError {
  const first: Error | RolldownLog = (error as BundleError).errors?.[0] ?? (error as Error);
  if (first instanceof InputError) return first;
  const { message, id, loc } = first as RolldownLog;
  const [heading] = stripVTControlCharacters(message).split('\n');
  const cause = heading
    .replace(/^\[\w+\] /, '')
    .replace(/(?<=exported by ")[^"]+/, (path) => findPublicEntryName(resolve(dirname(module), path)) ?? path);
  const file = loc?.file ?? id ?? module;
  if (!loc || !existsSync(file)) return new InputError(cause, formatPath(existsSync(file) ? file : module));
  const source = readFileSync(file, 'utf8');
  // rolldown reports a location in the transformed module, without applying its source map.
  const program = isGuarded && isUserModule(file) ? parseModule(file, source) : undefined;
  const column =
    program?.sourceType === 'module' ? findOriginalColumn(program, source, loc.line, loc.column) : loc.column;
  const quoted = quoteSource({ source, line: loc.line, column: column + 1 });
  return new InputError([cause, ...quoted].join('\n'), formatPath(file), loc.line);
}

function findPublicEntryName(file: string): string | undefined {
  return [...PUBLIC_ENTRIES].find(([, specifier]) => resolveInternalPath(specifier) === file)?.[0];
}
