import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { InputError } from '#core/state';
import type { Engine } from './replay-job.ts';
import { getChromiumArguments, getFirefoxArguments, createBrowserRunner } from './browsers.ts';
import { runInNode, createShellRunner } from './shells.ts';

interface EngineDefinition {
  readonly name: string;
  /** The environment variable that overrides the executable's path. */
  readonly variable: string;
  /** Executable names to search for in PATH, and absolute paths. */
  readonly programs: readonly string[];
  createRunner(program: string): Engine['run'];
}

export const CURRENT_NODE: Engine = { name: 'Node', run: runInNode };

const ENGINE_DEFINITIONS: readonly EngineDefinition[] = [
  {
    name: 'Chromium',
    variable: 'RETICK_CHROMIUM',
    programs: [
      'chromium',
      'chromium-browser',
      'google-chrome',
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    ],
    createRunner: (program) => createBrowserRunner(program, getChromiumArguments),
  },
  {
    name: 'Firefox',
    variable: 'RETICK_FIREFOX',
    programs: [
      'firefox',
      'firefox-esr',
      '/Applications/Firefox.app/Contents/MacOS/firefox',
      'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
    ],
    createRunner: (program) => createBrowserRunner(program, getFirefoxArguments),
  },
  {
    name: 'JavaScriptCore',
    variable: 'RETICK_JSC',
    programs: ['jsc', '/System/Library/Frameworks/JavaScriptCore.framework/Versions/Current/Helpers/jsc'],
    createRunner: (program) => createShellRunner(program, ['-m']),
  },
  { name: 'Bun', variable: 'RETICK_BUN', programs: ['bun'], createRunner: (program) => createShellRunner(program, []) },
  {
    name: 'Deno',
    variable: 'RETICK_DENO',
    programs: ['deno'],
    createRunner: (program) => createShellRunner(program, ['run']),
  },
];

/** Returns the other engines that are installed, and the names of those that are not. */
export function findEngines(environment = process.env): { available: Engine[]; missingNames: string[] } {
  const available: Engine[] = [];
  const missingNames: string[] = [];
  for (const definition of ENGINE_DEFINITIONS) {
    const program = findProgram(definition, environment);
    if (program) available.push({ name: definition.name, run: definition.createRunner(program) });
    else missingNames.push(definition.name);
  }
  return { available, missingNames };
}

function findProgram({ variable, programs }: EngineDefinition, environment: NodeJS.ProcessEnv): string | undefined {
  const configuredPath = environment[variable];
  if (configuredPath && !isExecutable(configuredPath))
    throw new InputError(`${variable} must be the path of an executable file, got ${configuredPath}.`);
  if (configuredPath) return configuredPath;
  const directories = (environment.PATH ?? '').split(delimiter).filter(Boolean);
  const suffix = process.platform === 'win32' ? '.exe' : '';
  return programs
    .flatMap((name) => (/[\\/]/.test(name) ? name : directories.map((directory) => join(directory, name + suffix))))
    .find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
