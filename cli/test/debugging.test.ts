import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { createTempDirectory, MAIN, runCli } from './run.ts';
import { createTinyGameSource, TINY_LOG } from './tiny-game.ts';

/** Types and blank lines make the source's line numbers differ from the bundle's. */
const HERO = `import { component, int } from 'retick';

interface Unused {
  readonly value: number;
}

export function sumRoots(count: number): number {
  let sum = 0;
  for (let index = 0; index < count; index++) sum += Math.sqrt(index);
  return sum;
}

export const Hero = component('Hero', {
  fields: { lives: int(3) },
  update(self, world) {
    if (world.tick === 1) console.log(self);
    self.lives += Math.sign(sumRoots(300_000));
  },
});
`;
const FUNCTION_LINE = 7;
const BREAKPOINT_LINE = 17;

const directory = createTempDirectory({
  'package.json': '{ "retick": "game.ts" }',
  'my hero.ts': HERO,
  'game.ts': `import { defineGame, prefab, textLevel } from 'retick';
import { Hero } from './my hero.ts';
export default defineGame({ id: 'tiny', levels: { room: textLevel(['P'], { P: prefab('player', Hero()) }) } });`,
  'run.replay': 'retick-replay 1\ngame tiny\n60 -\nexpect player.lives = 63\n',
});
const heroUrl = pathToFileURL(join(directory, 'my hero.ts')).href;

/** Starts the command line under `--inspect-brk`, and connects to it as a debugger. */
async function launchDebugger(args) {
  const child = spawn(process.execPath, ['--inspect-brk=127.0.0.1:0', MAIN, ...args], { cwd: directory });
  onTestFinished(() => void child.kill('SIGKILL'));
  const [banner] = await once(child.stderr, 'data');
  const socket = new WebSocket(/ws:\S+/.exec(banner)[0]);
  await once(socket, 'open');
  const events = new EventTarget();
  const scripts = new Map();
  socket.addEventListener('message', ({ data }) => {
    const { id, method, params, result } = JSON.parse(data);
    if (method === 'Debugger.scriptParsed') scripts.set(params.scriptId, params);
    events.dispatchEvent(new CustomEvent(method ?? String(id), { detail: params ?? result }));
  });
  let lastId = 0;
  const waitForEvent = async (name) => (await once(events, name))[0].detail;
  const sendCommand = (method, params) => {
    socket.send(JSON.stringify({ id: ++lastId, method, params }));
    return waitForEvent(String(lastId));
  };
  const runUntilPause = async (method) =>
    (await Promise.all([waitForEvent('Debugger.paused'), sendCommand(method)]))[0];
  return { child, socket, scripts, sendCommand, runUntilPause };
}

test.each([
  ['replay', 'run.replay'],
  ['test', 'run.replay'],
])('a breakpoint in a TypeScript file pauses %s', async (...args) => {
  const { child, socket, scripts, sendCommand, runUntilPause } = await launchDebugger(args);
  await sendCommand('Debugger.enable');
  await runUntilPause('Runtime.runIfWaitingForDebugger');
  // As VS Code does: pause before a script with a source map runs, and translate the breakpoint through that map.
  await sendCommand('Debugger.setInstrumentationBreakpoint', { instrumentation: 'beforeScriptWithSourceMapExecution' });
  let script;
  while (!script?.url.startsWith(pathToFileURL(directory).href))
    script = scripts.get((await runUntilPause('Debugger.resume')).data.scriptId);
  const sourceMap = new SourceMap(await (await fetch(script.sourceMapURL)).json());
  const lineNumber = Array.from({ length: script.endLine }, (_, line) => sourceMap.findEntry(line, 1000)).findIndex(
    (entry) => entry.originalSource === heroUrl && entry.originalLine === BREAKPOINT_LINE - 1,
  );
  await sendCommand('Debugger.setBreakpoint', {
    location: { scriptId: script.scriptId, lineNumber },
    condition: 'world.tick === 5',
  });

  const [{ callFrameId, functionName }] = (await runUntilPause('Debugger.resume')).callFrames;
  const evaluate = async (expression, returnByValue) =>
    (await sendCommand('Debugger.evaluateOnCallFrame', { callFrameId, expression, returnByValue })).result;
  expect(functionName).toBe('update');
  // Four ticks have each added 1 to the initial 3.
  expect((await evaluate('self[Symbol.for("debug.properties")]()', true)).value).toEqual({ lives: 7 });
  const { objectId } = await evaluate('self');
  const { result } = await sendCommand('Runtime.getProperties', { objectId, accessorPropertiesOnly: true });
  expect(result.map(({ name }) => name)).toContain('lives');

  socket.close();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

test('--cpu-prof names source files and lines, --profile ranks hooks, and console.log prints fields', async () => {
  const args = ['replay', 'run.replay', '--json', '--profile', '--cpu-prof', 'run.cpuprofile'];
  const { status, stdout, stderr } = await runCli(args, { cwd: directory });
  expect([status, stderr]).toEqual([0, 'Hero of player { lives: 3 }\n']);
  expect(JSON.parse(stdout).profile.rows).toContainEqual(expect.objectContaining({ name: 'Hero.update', calls: 60 }));
  const { nodes } = JSON.parse(readFileSync(join(directory, 'run.cpuprofile'), 'utf8'));
  const functionNodes = nodes.filter(({ callFrame }) => callFrame.functionName === 'sumRoots');
  expect(functionNodes[0].callFrame).toMatchObject({ url: heroUrl, lineNumber: FUNCTION_LINE - 1 });
  expect(functionNodes.flatMap((node) => node.positionTicks ?? []).map(({ line }) => line)).toContain(
    FUNCTION_LINE + 2,
  );
});

test.each([
  [['--profile', '--trace', 'player.x'], '--profile and --trace both print to stdout'],
  [['--cpu-prof', 'game.ts'], '--cpu-prof needs a name that ends in .cpuprofile'],
])('replay rejects %j', async (options, message) => {
  const { status, stderr } = await runCli(['replay', 'run.replay', ...options], { cwd: directory });
  expect(status).toBe(2);
  expect(stderr).toContain(message);
});

test('the watchdog does not time out a worker whose inspector is open', async () => {
  const slowDirectory = createTempDirectory({
    // A pause of 0.4 s in tick 1 stands in for a breakpoint.
    'game.ts': createTinyGameSource({
      update: 'if (world.tick === 1) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);',
    }),
    'run.replay': TINY_LOG,
  });
  const env = { NODE_OPTIONS: '--inspect=127.0.0.1:0' };
  const { status, stdout } = await runCli(['test', '--coverage', '--game', '.', '--timeout', '0.1'], {
    cwd: slowDirectory,
    env,
  });
  expect(status, stdout).toBe(0);
});
