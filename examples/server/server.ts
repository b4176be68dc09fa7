// A score server that trusts no client: it replays each submitted log, and reads the score from its own run.
//   node examples/server/server.ts
//   curl --data-binary @run.replay http://127.0.0.1:8080
import { createServer, type Server } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { InputError, parseLog, Player, TICKS_PER_SECOND } from 'retick';
import game, { Score } from '../coin-run.ts';

const MAX_BYTES = 1024 * 1024;
const MAX_TICKS = 10 * 60 * TICKS_PER_SECOND;

/** Replays a log and returns its score. Throws an `InputError` if the log is not allowed. */
export function computeScore(bytes: Uint8Array): number {
  const log = parseLog(bytes);
  if (log.ticks > MAX_TICKS) throw new InputError('A run may last ten minutes at most.');
  // A log can also choose how a run starts and retune the game, which is cheating here.
  if (log.save || log.level || log.seed !== 0 || log.entries.some(({ kind }) => kind === 'set')) {
    throw new InputError('A run may not have a load, level, seed or set line.');
  }
  const player = new Player(game, log);
  const [failure] = player.run();
  if (failure) throw new InputError(failure.message);
  return player.world.get(Score).coins;
}

export function createScoreServer(): Server {
  return createServer(async (request, response) => {
    const sendJson = (status: number, body: object): void =>
      void response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    try {
      if (!(Number(request.headers['content-length']) <= MAX_BYTES))
        throw new InputError('Send a log of at most 1 MB.');
      sendJson(200, { score: computeScore(await buffer(request)) });
    } catch (error) {
      if (error instanceof InputError) return sendJson(400, { error: error.message });
      console.error(error);
      sendJson(500, { error: 'The run could not be checked.' });
    }
  });
}

if (import.meta.main) createScoreServer().listen(8080, '127.0.0.1');
