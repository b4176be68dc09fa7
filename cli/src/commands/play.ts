import { once } from 'node:events';
import { InputError } from '#core/state';
import { print } from '../io/index.ts';
import { loadServeConfig } from '../site/serve-config.ts';
import { startPlayServer } from '../site/serve.ts';

export interface PlayOptions {
  readonly game?: string;
  readonly port?: number;
  readonly open: boolean;
  readonly replay?: string;
}

const MAX_PORT = 65_535;

/** Serves a game, or the samples, until Ctrl-C. */
export async function runPlayCommand(game: string | undefined, options: PlayOptions): Promise<number> {
  const { port, open, replay } = options;
  if (port !== undefined && port > MAX_PORT) throw new InputError(`--port must be at most ${MAX_PORT}, got ${port}.`);
  await using server = await startPlayServer(await loadServeConfig({ game: game ?? options.game, replay }), port);
  await print(`${server.url}\n`);
  if (process.stderr.isTTY) console.error('Press Ctrl-C to stop.');
  if (open) server.vite.openBrowser();
  // Closing the terminal must remove the server's bundles too.
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGHUP')]);
  return 0;
}
