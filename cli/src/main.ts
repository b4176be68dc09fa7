#!/usr/bin/env node
import { enableCompileCache } from 'node:module';
import { setFlagsFromString } from 'node:v8';
import { getCacheDirectory } from './io/cache-directory.ts';

// The cache applies only to modules loaded after this call.
enableCompileCache(getCacheDirectory('node'));

// The cache stores only code compiled at module load, and V8 compiles functions lazily. Only the core is compiled
// eagerly, because a changed flag invalidates Node's code cache for its built-in modules.
setFlagsFromString('--no-lazy');
await import('#core');
setFlagsFromString('--lazy');

await (await import('./commands/program.ts')).runProgram();
