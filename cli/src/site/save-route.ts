import { hash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { describeError } from '../io/index.ts';
import type { HttpResponse } from './http-response.ts';
import { saveLog } from './save-log.ts';
import type { SiteGame } from './site-game.ts';

export const MAX_SAVE_BYTES = 32 * 2 ** 20;

/** A sample is part of Retick's package, so it has no project to write into. */
export const canSaveLogs = ({ origin }: SiteGame): boolean => origin !== 'sample';

/** The Host check defeats DNS rebinding, the Origin check rejects other sites, and only the page's script has `token`. */
function isFromServedPage({ headers, socket }: IncomingMessage, token: string): boolean {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (!hosts.includes(headers.host ?? '') || headers.origin !== `http://${headers.host}`) return false;
  return timingSafeEqual(
    hash('sha256', headers.authorization ?? '', 'buffer'),
    hash('sha256', `Bearer ${token}`, 'buffer'),
  );
}

/** Handles `POST …?name=NAME&replace=BOOLEAN`, whose body is the log. The body is read only after the headers pass. */
export async function handleSaveRequest(
  request: IncomingMessage,
  { searchParams }: URL,
  game: SiteGame,
  token: string,
): Promise<HttpResponse> {
  if (request.method !== 'POST') return [405, 'text/plain', `The method must be POST, got ${request.method}.`];
  if (!isFromServedPage(request, token))
    return [403, 'text/plain', 'Only the page that this server serves may save a log. Reload the page.'];
  const byteCount = Number(request.headers['content-length']);
  if (Number.isNaN(byteCount)) return [411, 'text/plain', 'The request must have a Content-Length header.'];
  if (byteCount > MAX_SAVE_BYTES)
    return [413, 'text/plain', `The log is over the limit of ${MAX_SAVE_BYTES >> 20} MB.`];
  const name = (searchParams.get('name') ?? '').normalize();
  const canReplace = searchParams.get('replace') === 'true';
  try {
    const result = await saveLog(game, { name, canReplace, bytes: await buffer(request) });
    return [200, 'application/json', JSON.stringify(result)];
  } catch (error) {
    return [422, 'text/plain', describeError(error).message];
  }
}
