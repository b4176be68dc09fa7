import { type Log, parseSize, type Size } from '#core/replay';
import { InputError } from '#core/state';

export interface ReplayOptions {
  readonly game?: string;
  readonly json?: boolean;
  readonly trace?: string;
  readonly profile?: boolean;
  readonly cpuProf?: string;
  readonly frames?: string;
  readonly gif?: string;
  readonly at?: string;
  readonly every?: number;
  readonly size?: string;
  readonly debug?: boolean;
}

/** Rejects conflicting or ineffective options. Returns whether any frame is to be drawn. */
export function validateReplayOptions(options: ReplayOptions): boolean {
  const { json, trace, frames, gif, every } = options;
  const isDrawing = frames !== undefined || gif !== undefined;
  const drawingOption = (['at', 'every', 'size', 'debug'] as const).find((name) => options[name] !== undefined);
  if (json && trace !== undefined) throw new InputError('--json and --trace both print to stdout. Choose one.');
  if (options.profile && trace !== undefined)
    throw new InputError('--profile and --trace both print to stdout. Choose one.');
  if (drawingOption && !isDrawing) throw new InputError(`--${drawingOption} needs --frames DIR or --gif FILE.`);
  if (every === 0) throw new InputError('--every must be at least 1.');
  if (options.cpuProf !== undefined && !options.cpuProf.endsWith('.cpuprofile'))
    throw new InputError(`--cpu-prof needs a name that ends in .cpuprofile, got "${options.cpuProf}".`);
  if (frames === '') throw new InputError('--frames requires a directory name.');
  if (gif !== undefined && !/\.gif$/i.test(gif))
    throw new InputError(`--gif needs a name that ends in .gif, got "${gif}".`);
  return isDrawing;
}

/** Prefixes any `InputError` that `parse` throws with the option's `name`. */
export function withOptionName<Value>(name: string, parse: () => Value): Value {
  try {
    return parse();
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message, name) : error;
  }
}

export function parseSizeOption({ size }: ReplayOptions): Size | undefined {
  return size === undefined ? undefined : withOptionName('--size', () => parseSize(size.trim()));
}

/** The ticks that `--at` lists. */
export function parseListedTicks({ at }: ReplayOptions, log: Log): number[] {
  return (at?.split(',') ?? []).map((item) => {
    const text = item.trim().toLowerCase();
    if (text === 'end') return log.ticks;
    if (!/^\d+$/.test(text)) throw new InputError(`"${item}" is not a tick. Write a list such as 0,60,end.`, '--at');
    if (Number(text) > log.ticks)
      throw new InputError(`${log.file} ends at tick ${log.ticks}, before ${text}.`, '--at');
    return Number(text);
  });
}
