import type { SourceMapPayload } from 'node:module';
import { pathToFileURL } from 'node:url';
import { Script } from 'node:vm';
import { isDebuggerEnabled } from '../io/debugger.ts';
import { type LoadedScript, scriptChannel } from '../io/load-events.ts';
import { registerBundle } from '../io/source-frames.ts';
import { type GameBundle, HOST } from './host-modules.ts';

/** By script URL. */
const sourceMaps = new Map<string, string>();

/** The source map of the bundle that runs as `scriptUrl`, with file URLs as its sources. */
export function findSourceMap(scriptUrl: string): SourceMapPayload | undefined {
  const text = sourceMaps.get(scriptUrl);
  if (text === undefined) return undefined;
  const payload: SourceMapPayload = JSON.parse(text);
  return { ...payload, sources: payload.sources.map((path) => path && pathToFileURL(path).href) };
}

/** Compiles the bundle of `module` to a script that evaluates to `(console) => async (host) => void`. */
export function compileBundle(module: string, { code, sourceMap, inputFiles }: GameBundle): Script {
  const name = registerBundle(sourceMap);
  const isDebugging = isDebuggerEnabled();
  // VS Code ignores the source map of a script whose URL is outside the workspace.
  const filename = isDebugging ? `${pathToFileURL(module).href}.${name}` : name;
  sourceMaps.set(filename, sourceMap);
  // Unlike an ES module, a function needs no file, can run many times, and is freed afterwards.
  // The prefix shares the first line, which is generated code, so line numbers match the source map.
  const source = `(console) => async (${HOST}) => { 'use strict';${code}\n}`;
  scriptChannel.publish({ filename, source, code, sourceMap, inputFiles } satisfies LoadedScript);
  return new Script(isDebugging ? source + formatSourceMapComment(filename) : source, { filename });
}

function formatSourceMapComment(scriptUrl: string): string {
  const data = Buffer.from(JSON.stringify(findSourceMap(scriptUrl))).toString('base64');
  return `\n//# sourceMappingURL=data:application/json;base64,${data}`;
}
