import { InputError } from './errors.ts';

/** A file's text, without its byte-order mark. */
export function decodeText(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError('is not UTF-8 text. Save it again as UTF-8.', file);
  }
}

/** Each line costs far more memory than its bytes, so a limit on a file's size is not enough. */
const MAX_LINES = 8_000_000;

export function splitLines(text: string, file?: string): string[] {
  const lines = text.split(/\r\n|\r|\n/, MAX_LINES + 2);
  // An empty string after the last line terminator is not a line.
  if (lines.length - Number(lines.at(-1) === '') > MAX_LINES)
    throw new InputError(`is over the limit of ${MAX_LINES} lines.`, file);
  return lines;
}
