import { join } from 'node:path';
import { serialize } from 'node:v8';
import { writeAtomically } from '../io/index.ts';
import type { Engine, ReplayJob, ReplayResult } from './replay-job.ts';
import { launchEngine, RESULT_PREFIX } from './launch.ts';
import { createTemporaryDirectory } from '../io/temporary.ts';

/** Polyfills the web APIs that the core uses. A real decoder has already validated all text that reaches this one. */
const WEB_POLYFILLS = `
globalThis.console ??= { log: print, debug: print, info: print, warn: print, error: print };
globalThis.queueMicrotask ??= (task) => void Promise.resolve().then(task);
globalThis.TextDecoder ??= class {
  decode(bytes) {
    const escaped = Array.from(bytes, (byte) => '%' + byte.toString(16).padStart(2, '0')).join('');
    return decodeURIComponent(escaped).replace(/^\\uFEFF/, '');
  }
};`;

const PRINT_RESULT_SOURCE = `(json) => console.log(${JSON.stringify(RESULT_PREFIX)} + json)`;

/** Prepends the definition of the `ReplayHost` to `script`. `job` and `report` are JavaScript source. */
export function withHost(script: string, job: string, report: string): string {
  return `globalThis.retickHost = { job: ${job}, report: ${report} };\n${script}`;
}

/** Returns a JavaScript expression for `job`, which must have no snapshot. */
export function serialiseJob(job: ReplayJob): string {
  return `JSON.parse(${JSON.stringify(JSON.stringify(job))})`;
}

/** Runs `job` in a new process of the current Node. Only this engine accepts a snapshot, as a structured clone. */
export function runInNode(script: string, job: ReplayJob, timeoutMs: number): Promise<ReplayResult> {
  const bytes = `Buffer.from('${serialize(job).toString('base64')}', 'base64')`;
  const clone = `process.getBuiltinModule('node:v8').deserialize(${bytes})`;
  return runFile(process.execPath, [], withHost(script, clone, PRINT_RESULT_SOURCE), timeoutMs);
}

/** For an engine whose command line is `flags` followed by a module path. */
export function createShellRunner(program: string, flags: string[]): Engine['run'] {
  return (script, job, timeoutMs) =>
    runFile(program, flags, WEB_POLYFILLS + withHost(script, serialiseJob(job), PRINT_RESULT_SOURCE), timeoutMs);
}

async function runFile(program: string, flags: string[], source: string, timeoutMs: number): Promise<ReplayResult> {
  using directory = createTemporaryDirectory();
  const file = join(directory.path, 'runner.mjs');
  writeAtomically(file, source);
  return await launchEngine(program, [...flags, file], { timeoutMs, directory: directory.path });
}
