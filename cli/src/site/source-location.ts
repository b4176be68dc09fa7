import { SourceMap, type SourceMapPayload } from 'node:module';
import { parseSync } from 'rolldown/utils';
import type { EnvironmentModuleNode, ViteDevServer } from 'vite';
import type { MappedLocation } from '#pixi/site';
import { isUserModule } from '../guard/modules.ts';
import { formatPath } from '../io/index.ts';

/** `line` and `column` are 1-based positions in the served code of `module`. */
function mapPosition(module: EnvironmentModuleNode | undefined, line: number, column: number): string | undefined {
  const map = module?.transformResult?.map;
  if (!module?.file || !map?.mappings) return undefined;
  const entry = new SourceMap(map as SourceMapPayload).findEntry(line - 1, column - 1);
  if (!('originalLine' in entry)) return undefined;
  return `${formatPath(module.file)}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
}

/** Turns `/url:line:column` in a module that has been served into `file:line:column` in its source. */
export function mapSourceLocation({ environments }: ViteDevServer, location: string): MappedLocation {
  const [, url = '', line, column] = /^([^?]*).*:(\d+):(\d+)$/.exec(location) ?? [];
  const module = environments.client.moduleGraph.urlToModuleMap.get(decodeURI(url));
  const text = mapPosition(module, Number(line), Number(column)) ?? location;
  return { text, isUserCode: isUserModule(module?.file ?? '') };
}

/** Finds where a user module imports or re-exports `name` from the served URL `specifier`. Browsers give no location. */
export function findImportLocation(
  { environments }: ViteDevServer,
  specifier: string,
  name: string,
): string | undefined {
  const getPathname = (url: string): string => new URL(url, 'http://127.0.0.1').pathname;
  for (const module of environments.client.moduleGraph.idToModuleMap.values()) {
    const code = module.transformResult?.code;
    if (!code || !module.file || !isUserModule(module.file)) continue;
    const { staticImports, staticExports } = parseSync('served.js', code).module;
    const bindings = [
      ...staticImports.flatMap(({ moduleRequest, entries }) =>
        entries.map(({ importName }) => ({ moduleRequest, importName })),
      ),
      ...staticExports.flatMap(({ entries }) => entries),
    ];
    for (const { moduleRequest, importName } of bindings) {
      if (!moduleRequest || getPathname(moduleRequest.value) !== getPathname(specifier)) continue;
      if ((String(importName.kind) === 'Default' ? 'default' : importName.name) !== name) continue;
      const lines = code.slice(0, importName.start ?? moduleRequest.start).split('\n');
      const [line, column] = [lines.length, lines.at(-1)!.length + 1];
      return mapPosition(module, line, column) ?? `${formatPath(module.file)}:${line}:${column}`;
    }
  }
  return undefined;
}
