import type { ServerResponse } from 'node:http';

export type HttpResponse = readonly [status: number, type: string, body: string | Uint8Array];

export function sendResponse(response: ServerResponse, [status, type, body]: HttpResponse): void {
  const charset = type.startsWith('text/') ? '; charset=utf-8' : '';
  response.writeHead(status, { 'content-type': type + charset, 'cache-control': 'no-store' }).end(body);
}
