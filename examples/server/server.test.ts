import { once } from 'node:events';
import { Recorder } from 'retick';
import { afterAll, expect, test } from 'vitest';
import game from '../coin-run.ts';
import { createScoreServer } from './server.ts';

const server = createScoreServer().listen(0, '127.0.0.1');
await once(server, 'listening');
afterAll(() => server[Symbol.asyncDispose]());

async function submitLog(body) {
  const response = await fetch(`http://127.0.0.1:${server.address().port}`, { method: 'POST', body });
  return [response.status, await response.json()];
}

// Running right passes the two coins on the ground, and goes under the third.
const recorder = new Recorder(game);
for (let tick = 0; tick < 240; tick++) recorder.step({ right: true });
const validLog = recorder.toString();

test('a valid log gets its score', async () => {
  expect(await submitLog(validLog)).toEqual([200, { score: 2 }]);
});

test.each([
  ['a better score than was played', validLog.replace('coins = 2', 'coins = 3'), /but it is 2/],
  ['a retuned game', `${validLog}set jumpSpeed 900\n`, /set line/],
  ['a very long run', 'retick-replay 1\ngame coin-run\n9999999 -', /ten minutes/],
  ['something else', 'hello', /not a Retick log/],
])('%s is rejected', async (_, body, error) => {
  expect(await submitLog(body)).toEqual([400, { error: expect.stringMatching(error) }]);
});
