import { inspect } from 'node:util';
import { GameError, InputError } from '#core/state';
import { formatPath, createFileError } from './files.ts';
import { listUserFrames, quoteSource, type SourceFrame, stripBundleLocations } from './source-frames.ts';

const MAX_FRAMES = 6;
const UNBUNDLED_IMPORT =
  'This import() cannot be bundled. Use a template literal with a relative path and an extension: `./levels/${name}.ts`.';

/** Wraps a value that game code threw, with the tick. Created by `runGameCode`. */
export class GameCodeError extends Error {
  override readonly name = 'GameCodeError';
  readonly tick: number | undefined;

  constructor(thrown: unknown, tick?: number) {
    super(thrown instanceof Error ? thrown.message : `The game threw ${inspect(thrown)}.`, { cause: thrown });
    this.tick = tick;
  }
}

export interface ErrorReport {
  /** The cause and the game's source line, without Retick's stack frames. */
  readonly message: string;
  /** 1 for an error in the game, 2 for bad input or usage. */
  readonly status: 1 | 2;
}

/** Returns the message and exit status for any thrown value. */
export function describeError(error: unknown): ErrorReport {
  const thrown = error instanceof GameCodeError && error.cause instanceof Error ? error.cause : error;
  const frames = listUserFrames(thrown);
  const isFromGame = error instanceof GameCodeError || error instanceof GameError || frames.length > 0;
  const status = isFromGame ? 1 : 2;
  if (process.env.RETICK_DEBUG) return { message: inspect(error), status };
  if (!isFromGame) return { message: describeNonGameError(error), status };

  const { name, code } = thrown as NodeJS.ErrnoException;
  const isUnbundledImport = code === 'ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING';
  const message = isUnbundledImport ? UNBUNDLED_IMPORT : stripBundleLocations((thrown as Error).message);
  const tick = error instanceof GameCodeError && !/\btick \d/i.test(message) ? error.tick : undefined;
  const hasGenericName = ['Error', 'GameError', 'GameCodeError', 'InputError'].includes(name);
  const location = frames.length > 0 ? `${formatFrameLocation(frames[0])}: ` : '';
  const lines = [
    `${location}${tick === undefined ? '' : `at tick ${tick}, `}${hasGenericName ? '' : `${name}: `}${message}`,
    ...(frames.length > 0 ? quoteSource(frames[0]) : []),
    ...frames.slice(1, MAX_FRAMES).map((frame) => `  called from ${formatFrameLocation(frame)}`),
  ];
  return { message: lines.join('\n'), status };
}

function formatFrameLocation({ file, line, column }: SourceFrame): string {
  return `${formatPath(file)}:${line}:${column}`;
}

function describeNonGameError(error: unknown): string {
  if (error instanceof InputError) return error.message;
  const { syscall, path, message = String(error) } = (error ?? {}) as NodeJS.ErrnoException;
  if (syscall && path)
    return createFileError(error, /^(mkdir|mkdtemp|rename|write|copyfile)/.test(syscall) ? 'written' : 'read', path)
      .message;
  return `Retick failed: ${message}\nPlease report this. Set RETICK_DEBUG=1 to see the stack.`;
}
