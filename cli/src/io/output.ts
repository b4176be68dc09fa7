import { once } from 'node:events';
import { describeFileError } from './files.ts';

/** The exit status for SIGPIPE: 128 + 13. Not 0, since a truncated run has not passed. */
const BROKEN_PIPE_STATUS = 141;

/** Exits silently when stdout's reader closes, as in `| head`, and with a message on any other stdout error. */
export function watchOutput(): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') process.exit(BROKEN_PIPE_STATUS);
    console.error(`The output cannot be written: ${describeFileError(error)}.`);
    process.exit(2);
  });
}

/** Writes to stdout with backpressure, so that a slow reader does not cause unbounded buffering. */
export async function print(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}
