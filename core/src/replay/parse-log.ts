import type { Command, SaveData } from '../game/index.ts';
import { decodeText, InputError, splitLines, formatSuggestion } from '../state/index.ts';
import { type Condition, isNumber, parseCondition, parseJson, parseNumber, quoteTruncated } from './condition.ts';
import { type Entry, type Log, LOG_VERSION, MAX_FRAME_SIDE, MAX_LOG_LENGTH, MAX_LOG_TICKS, type Size } from './log.ts';

const HEADERS = ['game', 'level', 'seed', 'ticks', 'load'];
const KEYWORDS = [...HEADERS, 'set', 'view', 'do', 'expect', 'frame', 'check'];
const MAX_LINE_LENGTH = 1024 * 1024;
const MAX_NESTING = 200;
const MAX_VIEW_SIDE = 100_000;

/** Parses a log from a file's text or bytes. Throws an `InputError` with `file:line` and the cause if it is invalid. */
export function parseLog(source: string | Uint8Array, file = 'log'): Log {
  if (source.length > MAX_LOG_LENGTH) throw new InputError(`is over the limit of ${MAX_LOG_LENGTH >> 20} MB.`, file);
  const parser = new LogParser();
  const lines = splitLines(typeof source === 'string' ? source : decodeText(source, file), file);
  try {
    for (const line of lines) parser.parseLine(line);
    return parser.finish(file);
  } catch (error) {
    throw error instanceof InputError ? new InputError(error.message, file, parser.line) : error;
  }
}

/** Removes the comment from `line`. A # inside a JSON string does not start one. */
export function stripComment(line: string): string {
  if (!line.includes('#')) return line;
  let isQuoted = false;
  for (let index = 0; index < line.length; index++) {
    if (line[index] === '#' && !isQuoted) return line.slice(0, index);
    if (line[index] === '"') isQuoted = !isQuoted;
    else if (line[index] === '\\' && isQuoted) index++;
  }
  return line;
}

class LogParser {
  line = 0;
  #tick = 0;
  #hasVersion = false;
  readonly #headers: { game?: string; level?: string; seed: number; ticks?: number; save?: SaveData } = { seed: 0 };
  readonly #headerLines: Record<string, number> = {};
  readonly #entries: Entry[] = [];
  readonly #frameLines = new Map<string, number>();

  parseLine(rawLine: string): void {
    this.line++;
    if (rawLine.length > MAX_LINE_LENGTH)
      throw new InputError(`the line is over the limit of ${MAX_LINE_LENGTH} characters.`);
    const text = stripComment(rawLine).trim();
    if (text === '') return;
    const separatorIndex = text.search(/\s/);
    const keyword = (separatorIndex < 0 ? text : text.slice(0, separatorIndex)).toLowerCase();
    const argumentText = separatorIndex < 0 ? '' : text.slice(separatorIndex).trim();
    if (!this.#hasVersion) this.#parseVersion(keyword, argumentText);
    else if (/^[\d+.-]/.test(keyword)) this.#parseInput(keyword, argumentText);
    else if (!KEYWORDS.includes(keyword)) {
      throw new InputError(
        `${quoteTruncated(keyword)} is neither a tick count nor a keyword. ${formatSuggestion(keyword, KEYWORDS)}`,
      );
    } else if (argumentText === '') throw new InputError(`"${keyword}" requires an argument.`);
    else if (HEADERS.includes(keyword)) this.#parseHeader(keyword, argumentText);
    else this.#entries.push(this.#parseEntry(keyword, argumentText));
  }

  finish(file: string): Log {
    const { game, ticks = this.#tick, ...headers } = this.#headers;
    this.line = this.#headerLines.ticks ?? 1;
    if (ticks !== this.#tick) {
      const cause = ticks > this.#tick ? 'The file may be truncated. If you edited it' : 'If you edited the file';
      throw new InputError(
        `"ticks" says ${ticks}, but the log has ${this.#tick}. ${cause}, correct or remove this line.`,
      );
    }
    this.line = 1;
    if (!this.#hasVersion) throw new InputError(`the log is empty. It must start with "retick-replay ${LOG_VERSION}".`);
    if (game === undefined) throw new InputError('the log has no "game" line.');
    return { ...headers, file, game, ticks, entries: this.#entries, headerLines: this.#headerLines };
  }

  #parseVersion(keyword: string, version: string): void {
    if (keyword !== 'retick-replay')
      throw new InputError(`this is not a Retick log: it must start with "retick-replay ${LOG_VERSION}".`);
    if (version !== String(LOG_VERSION)) {
      throw new InputError(
        `the log has format version ${quoteTruncated(version)}, and this Retick reads version ${LOG_VERSION}.`,
      );
    }
    this.#hasVersion = true;
  }

  #parseInput(countText: string, held: string): void {
    const count = parseInteger(countText, 'The tick count');
    if (count < 1) throw new InputError(`The tick count must be at least 1, got ${count}.`);
    if (held === '') throw new InputError(`The tick count ${count} must be followed by actions, or by - for none.`);
    if (this.#tick + count > MAX_LOG_TICKS)
      throw new InputError(`the log is over the limit of ${MAX_LOG_TICKS} ticks.`);
    this.#entries.push({ kind: 'input', tick: this.#tick, line: this.line, count, held });
    this.#tick += count;
  }

  #parseHeader(keyword: string, argumentText: string): void {
    const firstLine = this.#headerLines[keyword];
    if (firstLine) throw new InputError(`a second "${keyword}" line. The first is line ${firstLine}.`);
    if (this.#tick > 0) throw new InputError(`"${keyword}" must come before the first line of input.`);
    this.#headerLines[keyword] = this.line;
    const headers = this.#headers;
    if (keyword === 'seed' || keyword === 'ticks') headers[keyword] = parseInteger(argumentText, `"${keyword}"`);
    else if (keyword === 'level') headers.level = parseLevel(argumentText);
    else if (keyword === 'load') headers.save = parseSave(argumentText);
    else if (/^[\p{L}\d][\p{L}\d_-]*$/u.test(argumentText.normalize())) headers.game = argumentText.normalize();
    else throw new InputError(`"game" takes a game's id, never a path; got ${quoteTruncated(argumentText)}.`);
  }

  #parseEntry(keyword: string, argumentText: string): Entry {
    const position = { tick: this.#tick, line: this.line };
    if (keyword === 'expect') return { kind: 'expect', ...position, condition: parseExpectation(argumentText) };
    if (keyword === 'view') return { kind: 'view', ...position, size: parseSize(argumentText, MAX_VIEW_SIDE) };
    if (keyword === 'do') return { kind: 'do', ...position, command: parseCommand(argumentText) };
    if (keyword === 'frame') return { kind: 'frame', ...position, ...this.#parseFrame(argumentText) };
    if (keyword === 'check') {
      if (!/^[\da-f]{16}$/i.test(argumentText))
        throw new InputError(`"check" takes a hash of 16 hex digits, got ${quoteTruncated(argumentText)}.`);
      return { kind: 'check', ...position, hash: argumentText.toLowerCase() };
    }
    const [name, value, extra] = argumentText.split(/\s*=\s*|\s+/);
    if (name === '' || value === undefined || extra !== undefined)
      throw new InputError('"set" takes a tunable and a number, such as: set gravity 900');
    return { kind: 'set', ...position, name, value: parseNumber(value, name) };
  }

  #parseFrame(argumentText: string): { name: string; size?: Size; debug: boolean } {
    const [rawName, ...options] = argumentText.split(/\s+/);
    const name = parseFrameName(rawName);
    const firstLine = this.#frameLines.get(name.toLowerCase());
    if (firstLine)
      throw new InputError(
        `a second frame named ${quoteTruncated(name)} (names are case-insensitive). The first is on line ${firstLine}.`,
      );
    this.#frameLines.set(name.toLowerCase(), this.line);
    const sizes = options.filter((option) => option.toLowerCase() !== 'debug');
    if (sizes.length > 1 || (sizes.length === 1 && !/^\d/.test(sizes[0]))) {
      throw new InputError(
        `"frame" takes a one-word name, then a size such as 480x270, or debug; got ${quoteTruncated(sizes.join(' '))}.`,
      );
    }
    return {
      name,
      size: sizes[0] ? parseSize(sizes[0], MAX_FRAME_SIDE) : undefined,
      debug: options.length > sizes.length,
    };
  }
}

function parseInteger(text: string, subject: string): number {
  const value = parseNumber(text, subject);
  if (!Number.isSafeInteger(value)) throw new InputError(`${subject} must be an integer, got ${quoteTruncated(text)}.`);
  return value;
}

/** Validates and normalises a golden frame's name, which must be a valid file name on every system. */
export function parseFrameName(text: string): string {
  const name = text.normalize();
  if (/^[\p{L}\d][\p{L}\d_.-]{0,79}$/u.test(name) && !name.endsWith('.')) return name;
  throw new InputError(
    `A frame's name must be up to 80 letters, digits, dashes and dots, got ${quoteTruncated(name)}.`,
  );
}

/** Parses a size such as `960x540`. */
export function parseSize(text: string, maxSide = MAX_FRAME_SIDE): Size {
  const [width, height] = /^(\d+)\s*[x×]\s*(\d+)$/i.exec(text)?.slice(1).map(Number) ?? [];
  if (width >= 1 && height >= 1 && width <= maxSide && height <= maxSide) return { width, height };
  throw new InputError(
    `A size must be WIDTHxHEIGHT, such as 960x540, with each side from 1 to ${maxSide}, got ${quoteTruncated(text)}.`,
  );
}

function parseLevel(text: string): string {
  const level = (text.startsWith('"') ? String(parseJson(text, 'The level')) : text).replaceAll('\\', '/');
  if (level.trim() === '') throw new InputError('"level" needs a name or a file.');
  if (!level.includes('/')) return level.normalize();
  if (level.startsWith('./') && !level.split('/').includes('..') && !level.includes('\0')) return level;
  throw new InputError(
    `A level file must start with ./ and be in or below the log's directory, got ${quoteTruncated(level)}.`,
  );
}

/** Rejects JSON that cannot be serialised again: numbers that overflow to infinity, and nesting over `MAX_NESTING`. */
function validateJson(value: unknown, subject: string, depth = 1): void {
  if (typeof value === 'number' && !Number.isFinite(value))
    throw new InputError(`${subject} has a number that is too large.`);
  if (typeof value !== 'object' || value === null) return;
  if (depth > MAX_NESTING) throw new InputError(`${subject} is nested past the limit of ${MAX_NESTING} levels.`);
  for (const item of Object.values(value)) validateJson(item, subject, depth + 1);
}

function parseSave(text: string): SaveData {
  const save = parseJson(text, 'The saved game');
  validateJson(save, 'The saved game');
  return save as SaveData;
}

function parseExpectation(text: string): Condition {
  const condition = parseCondition(text);
  // A quotation mark here would change which # of the line starts a comment.
  if (condition.probe.includes('"'))
    throw new InputError(`A probe must not contain quotation marks, got ${quoteTruncated(condition.probe)}.`);
  return condition;
}

function parseCommand(text: string): Command {
  const [name, ...args] = text.match(/"(?:[^"\\]|\\.)*"?|[^\s"]+/g)!;
  const parseArgument = (token: string): string | number =>
    token.startsWith('"') ? (parseJson(token, 'The argument') as string) : isNumber(token) ? Number(token) + 0 : token;
  return [String(parseArgument(name)), ...args.map(parseArgument)];
}
