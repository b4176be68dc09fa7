import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { CAN_LINK_FILES } from '../../../testing/platform.ts';
import { createTempDirectory, runCli, writeFiles } from '../../test/run.ts';
import { generatePlayEntry } from './play-entry.ts';
import { MAX_SAVE_BYTES } from './save-route.ts';
import { loadServeConfig } from './serve-config.ts';
import { startPlayServer } from './serve.ts';

const GAME = `import { defineGame, textLevel } from 'retick';
export default defineGame({ id: 'tiny', levels: { room: textLevel(['.#'], { '#': 'solid' }) } });`;
const LOG = 'retick-replay 1\ngame tiny\n5 - # wait\nframe end 32x18\n';

let parentDirectory, project, replays, server, token;

async function readToken({ url }) {
  const entry = await (await fetch(`${url}@id/__x00__virtual:retick-play/tiny`)).text();
  return /"token":"(\w{64})"/.exec(entry)[1];
}

beforeAll(async () => {
  parentDirectory = createTempDirectory({
    'project/package.json': '{ "retick": "src/game.ts" }',
    'project/src/game.ts': GAME,
    'outside/kept.replay': 'kept',
  });
  project = join(parentDirectory, 'project');
  replays = join(project, 'replays');
  server = await startPlayServer(await loadServeConfig({ game: project }), 0);
  token = await readToken(server);
});
afterAll(() => server?.[Symbol.asyncDispose]());
beforeEach(() => rmSync(replays, { recursive: true, force: true }));

/** Sends the request that the page sends. A header that is `undefined` in `headers` is omitted. */
async function postLog({ name = 'run', replace = false, body = LOG, method = 'POST', headers = {} } = {}) {
  const allHeaders = { origin: new URL(server.url).origin, authorization: `Bearer ${token}`, ...headers };
  const outgoing = request(`${server.url}@retick/save/tiny?${new URLSearchParams({ name, replace })}`, {
    method,
    agent: false,
    headers: Object.fromEntries(Object.entries(allHeaders).filter(([, value]) => value !== undefined)),
  });
  const [response] = await once(outgoing.end(body), 'response');
  const text = String(Buffer.concat(await response.toArray()));
  return response.statusCode === 200 ? JSON.parse(text) : `${response.statusCode} ${text}`;
}

test('writes the log and its goldens, which then pass, and replaces them only on request', async () => {
  const responses = await Promise.all([postLog(), postLog()]);
  expect(responses.toSorted((a, b) => a.status.localeCompare(b.status))).toMatchObject([
    { status: 'exists', unusedName: 'run-2' },
    { status: 'saved', updates: ['added a final check', 'wrote frame end'], problems: [] },
  ]);
  expect(readFileSync(join(replays, 'run.replay'), 'utf8')).toContain(LOG);
  expect(await runCli(['test'], { cwd: project })).toMatchObject({ status: 0 });
  expect(await postLog({ body: LOG.replace('end', 'last'), replace: true })).toMatchObject({ status: 'saved' });
  expect(readdirSync(join(replays, 'run.goldens'))).toEqual(['last.png', 'last.state.txt']);
});

test('goldens without a log also make a name taken', async () => {
  writeFiles(replays, { 'run.goldens/end.png': 'kept', 'run-2.replay': 'kept' });
  expect(await postLog()).toMatchObject({ status: 'exists', unusedName: 'run-3' });
});

test('a log that fails is saved without goldens', async () => {
  const { problems } = await postLog({ body: `${LOG}expect world.steps = 9\n` });
  expect([problems[0], readdirSync(replays)]).toEqual([expect.stringContaining('but it is 5'), ['run.replay']]);
});

test.each([
  ['no token', { headers: { authorization: undefined } }, /^403/],
  ['a wrong token', { headers: { authorization: `Bearer ${'0'.repeat(64)}` } }, /^403/],
  ['no Origin', { headers: { origin: undefined } }, /^403/],
  ['an opaque Origin', { headers: { origin: 'null' } }, /^403/],
  ['an Origin with another port', { headers: { origin: 'http://127.0.0.1:1' } }, /^403/],
  ['a Host that matches a foreign Origin', { headers: { host: 'other.test', origin: 'http://other.test' } }, /^403/],
  [
    'a Host that only Vite allows',
    { headers: { host: 'a.localhost', origin: 'http://a.localhost' } },
    /^403 Only the page/,
  ],
  ['GET', { method: 'GET', body: '' }, /^405/],
  ['no length', { headers: { 'transfer-encoding': 'chunked' } }, /^411/],
  ['too many bytes', { headers: { 'content-length': MAX_SAVE_BYTES + 1 } }, /^413 .*32 MB/],
  ['text that is not a log', { body: 'export default 1;' }, /^422 .*run\.replay:1: this is not a Retick log/],
  ["another game's log", { body: LOG.replace('tiny', 'other') }, /^422 .*"other", not "tiny"/],
  ['a missing level file', { body: LOG.replace('5 -', 'level ./a.txt\n5 -') }, /^422 .*\.\/a\.txt is not in/],
  ['a device name', { name: 'CON.a' }, /^422 .*reserved on Windows/],
  ...['', '..', '../a', 'a/../../b', 'a\\b', '.hidden', 'a:b', 'a\0', 'a.', 'a'.repeat(81)].map((name) => [
    `the name ${JSON.stringify(name)}`,
    { name },
    /^422 A log's name must/,
  ]),
])('rejects %s, and writes nothing', async (_name, options, expectedResponse) => {
  expect(await postLog(options)).toMatch(expectedResponse);
  expect(existsSync(replays)).toBe(false);
});

test.runIf(CAN_LINK_FILES)('never writes through a symbolic link that leaves the project', async () => {
  const outside = join(parentDirectory, 'outside');
  symlinkSync(outside, replays, 'junction');
  expect(await postLog()).toMatch(/^422 .*does not resolve inside the project/);
  rmSync(replays);
  mkdirSync(replays);
  for (const name of ['kept', 'dangling']) {
    symlinkSync(join(outside, `${name}.replay`), join(replays, `${name}.replay`));
    expect(await postLog({ name, replace: true })).toMatch(/^422 .*not a regular file/);
  }
  symlinkSync(outside, join(replays, 'run.goldens'), 'junction');
  expect((await postLog({ replace: true })).problems.join()).toContain('symbolic link');
  expect([readdirSync(outside), readFileSync(join(outside, 'kept.replay'), 'utf8')]).toEqual([['kept.replay'], 'kept']);
});

test("each server has its own token, and a sample's page has none", async () => {
  await using other = await startPlayServer(await loadServeConfig({ game: project }), 0);
  expect(await postLog({ headers: { authorization: `Bearer ${await readToken(other)}` } })).toMatch(/^403/);
  expect(generatePlayEntry({ id: 'meadow', origin: 'sample' }, { isGallery: false, saveToken: token })).not.toContain(
    token,
  );
});
