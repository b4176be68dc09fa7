import { type Command, type Game, hasLevel, readSave, validateGame, type WorldOptions } from '../game/index.ts';
import { type ActionSet, type InputFrame, MAX_AIM } from '../input/index.ts';
import { InputError, rejectArgument, formatSuggestion } from '../state/index.ts';
import { findTunable } from '../world/index.ts';
import { checkCondition } from './check-condition.ts';
import { parseNumber, quoteTruncated } from './condition.ts';
import { isLogForGame } from './log-level.ts';
import { type Directive, type Entry, isMark, type Log, type Mark } from './log.ts';

/** Parses the action list of an input line into `frame`. Throws an `InputError` if it is invalid. */
export function parseInputLine(actions: ActionSet, held: string, frame = actions.emptyFrame()): InputFrame {
  frame.fill(0);
  if (held === '-') return frame;
  const assignedIndices = new Set<number>();
  for (const word of held
    .replace(/\s*=\s*/g, '=')
    .normalize()
    .split(/\s+/)) {
    const [label, text, extra] = word.split('=');
    const index = actions.findActionIndex(label);
    if (index === undefined || extra !== undefined)
      throw new InputError(actions.describeUnknownAction(extra === undefined ? label : word));
    const { kind } = actions.actions[index];
    if (text === undefined && kind !== 'button')
      throw new InputError(`${label} is an axis and needs a value, such as ${label}=1.`);
    const value = text === undefined ? 1 : parseNumber(text, label);
    if (actions.quantiseValue(index, value) !== value) {
      const range = kind === 'axis' ? '-1 to 1' : `-${MAX_AIM} to ${MAX_AIM}`;
      const requirement =
        kind === 'button' ? 'is a button and takes no value' : `must be a multiple of 0.001 from ${range}`;
      throw new InputError(`${label} ${requirement}, got ${quoteTruncated(text)}.`);
    }
    if (assignedIndices.has(index) && frame[index] !== value)
      throw new InputError(`${label} has two different values.`);
    assignedIndices.add(index);
    frame[index] = value;
  }
  return frame;
}

/** A log that is validated against a game and indexed by tick. */
export class CompiledLog {
  readonly log: Log;
  /** The options that create the world at tick 0. */
  readonly start: WorldOptions;
  /** Keyed by the tick after which they apply. */
  readonly directives = new Map<number, Directive[]>();
  readonly marks = new Map<number, Mark[]>();
  readonly #game: Game;
  /** The end tick of each input run. `#runValues` holds their frames, concatenated. */
  readonly #runEndTicks: Int32Array;
  readonly #runValues: Float64Array;
  readonly #frame: InputFrame;
  /** The index of the run that is loaded in `#frame`. */
  #currentRunIndex = -1;

  constructor(game: Game, log: Log) {
    validateGame('Player', game);
    if (!Array.isArray(log?.entries)) rejectArgument('Player', 'log', 'the result of parseLog', log);
    this.log = log;
    this.#game = game;
    this.#frame = game.actions.emptyFrame();
    const runs = log.entries.filter((entry) => entry.kind === 'input');
    this.#runEndTicks = Int32Array.from(runs, ({ tick, count }) => tick + count);
    this.#runValues = new Float64Array(runs.length * this.#frame.length);
    this.#validateHeader();

    const tuning: Record<string, number> = {};
    let view: WorldOptions['view'];
    const offsetsByText = new Map<string, number>();
    let offset = 0;
    for (const entry of log.entries) {
      if (entry.kind === 'input') {
        const width = this.#frame.length;
        const cachedOffset = offsetsByText.get(entry.held);
        if (cachedOffset === undefined)
          this.#runValues.set(
            this.#withLineNumber(entry.line, () => parseInputLine(game.actions, entry.held, this.#frame)),
            offset,
          );
        else this.#runValues.copyWithin(offset, cachedOffset, cachedOffset + width);
        if (cachedOffset === undefined && offsetsByText.size < 1024) offsetsByText.set(entry.held, offset);
        offset += width;
        continue;
      }
      const validated = this.#withLineNumber(entry.line, () => this.#validateEntry(entry));
      if (isMark(validated)) addByTick(this.marks, validated);
      else if (validated.kind === 'view' && validated.tick === 0) view = validated.size;
      else if (validated.kind === 'set' && validated.tick === 0) {
        // The last line to set a tunable must also be the last to be applied.
        delete tuning[validated.name];
        tuning[validated.name] = validated.value;
      } else addByTick(this.directives, validated);
    }
    this.start = { level: log.level, seed: log.seed, save: log.save, tuning, ...(view && { view }) };
  }

  /** The input of the tick that follows `tick`. The frame is reused. */
  getInputAfter(tick: number): InputFrame {
    const runEndTicks = this.#runEndTicks;
    let runIndex = this.#currentRunIndex;
    if (runIndex >= 0 && tick < runEndTicks[runIndex] && (runIndex === 0 || tick >= runEndTicks[runIndex - 1]))
      return this.#frame;
    runIndex = 0;
    for (let high = runEndTicks.length - 1; runIndex < high;) {
      const middle = (runIndex + high) >> 1;
      if (runEndTicks[middle] <= tick) runIndex = middle + 1;
      else high = middle;
    }
    this.#currentRunIndex = runIndex;
    for (let index = 0; index < this.#frame.length; index++)
      this.#frame[index] = this.#runValues[runIndex * this.#frame.length + index];
    return this.#frame;
  }

  /** Returns the length in ticks of the prefix shared with `other`, or -1 if their `start` options differ. */
  countCommonTicks(other: CompiledLog): number {
    if (JSON.stringify(this.start) !== JSON.stringify(other.start)) return -1;
    const serialiseDirectives = ({ directives }: CompiledLog, tick: number): string =>
      JSON.stringify(directives.get(tick)?.map((directive) => ({ ...directive, line: 0 })));
    const endTick = Math.min(this.log.ticks, other.log.ticks);
    const changeTicks = [
      0,
      ...this.#runEndTicks,
      ...other.#runEndTicks,
      ...this.directives.keys(),
      ...other.directives.keys(),
    ].filter((tick) => tick < endTick);
    const differsAtTick = (tick: number): boolean => {
      const otherFrame = other.getInputAfter(tick);
      return (
        this.getInputAfter(tick).some((value, index) => value !== otherFrame[index]) ||
        serialiseDirectives(this, tick) !== serialiseDirectives(other, tick)
      );
    };
    return changeTicks.sort((a, b) => a - b).find(differsAtTick) ?? endTick;
  }

  #validateHeader(): void {
    const { game: id, level, save, headerLines: lines, file } = this.log;
    const game = this.#game;
    if (!isLogForGame(game, this.log))
      throw new InputError(`the log is for the game "${id}", not "${game.id}".`, file, lines?.game);
    const names = Object.keys(game.options.levels);
    if (level !== undefined && !hasLevel(game, level)) {
      const hint = level.startsWith('./')
        ? 'Read it with loadLevelFile first.'
        : level.includes('.')
          ? 'A file starts with ./'
          : formatSuggestion(level, names);
      throw new InputError(`The game has no level ${quoteTruncated(level)}. ${hint}`, file, lines?.level);
    }
    if (save !== undefined) this.#withLineNumber(lines?.load, () => readSave(game, save));
  }

  #validateEntry(entry: Exclude<Entry, { kind: 'input' }>): Directive | Mark {
    const game = this.#game;
    if (entry.kind === 'set') findTunable(game.tunables, entry.name, entry.value);
    if (entry.kind === 'expect') checkCondition(game, entry.condition);
    if (entry.kind !== 'do') return entry;
    const [requestedName, ...args] = entry.command;
    const names = Object.keys(game.options.commands ?? {});
    const name =
      names.find((candidate) => candidate === requestedName) ??
      names.find((candidate) => candidate.toLowerCase() === requestedName.toLowerCase());
    if (!name)
      throw new InputError(
        `The game has no command ${quoteTruncated(requestedName)}. ${formatSuggestion(requestedName, names)}`,
      );
    if (entry.tick === this.log.ticks)
      throw new InputError('"do" runs at the start of the next tick, and there is none. Add a line such as: 1 -');
    return { ...entry, command: [name, ...args] satisfies Command };
  }

  #withLineNumber<Result>(line: number | undefined, callback: () => Result): Result {
    try {
      return callback();
    } catch (error) {
      throw error instanceof InputError ? new InputError(error.message, this.log.file, line) : error;
    }
  }
}

function addByTick<Item extends { readonly tick: number }>(byTick: Map<number, Item[]>, item: Item): void {
  if (!byTick.get(item.tick)?.push(item)) byTick.set(item.tick, [item]);
}
