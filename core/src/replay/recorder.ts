import {
  assertCommandExists,
  type CommandArgument,
  createWorld,
  type Game,
  type Simulation,
  validateGame,
  WORLD_OPTION_KEYS,
  type WorldOptions,
} from '../game/index.ts';
import type { InputFrame, NamedInput } from '../input/index.ts';
import { TICKS_PER_SECOND } from '../math/index.ts';
import { GameError, validateOptions } from '../state/index.ts';
import { findTunable } from '../world/index.ts';
import { listOutcomeConditions } from './condition.ts';
import { formatEntry, formatHeld, formatLog } from './format-log.ts';
import { type Directive, type Entry, type Log, MAX_LOG_LENGTH, MAX_LOG_TICKS, type Size, truncateLog } from './log.ts';
import { applyDirectives, type Player } from './player.ts';

// A recording stops below the parser's length limit. Adding 16 characters per line also bounds the line count, and
// the 10% margin covers the header and the final marks.
const LINE_OVERHEAD = 16;
const MAX_RECORDING_LENGTH = 0.9 * MAX_LOG_LENGTH;

const roundSize = ({ width, height }: Size): Size => ({
  width: Math.max(1, Math.round(width)),
  height: Math.max(1, Math.round(height)),
});

/** Runs a game and records its input. The world receives only the recorded, quantised values. */
export class Recorder {
  readonly world: Simulation;
  readonly #header: Omit<Log, 'ticks' | 'entries'>;
  readonly #entries: Entry[];
  readonly #frame: InputFrame;
  /** The last input entry, while it can still be extended. */
  #currentRun: { kind: 'input'; tick: number; count: number; held: string } | undefined;
  #pendingDirectives: Directive[] = [];
  #tickCount: number;
  /** Set before each tick and cleared after it, so it stays true if the tick throws. */
  #hasThrown = false;
  /** The estimated length of `#entries` as text: their formatted lengths, plus `LINE_OVERHEAD` for each. */
  #textLength = 0;

  /** Starts a new run of a game, or takes over a player's world and branches its log at the current tick. */
  constructor(from: Game | Player, options: WorldOptions = {}) {
    validateOptions('Recorder', options, WORLD_OPTION_KEYS);
    if (typeof from === 'object' && from !== null && 'compiledLog' in from) {
      this.world = from.world;
      const { entries, ticks, ...header } = truncateLog(from.log, from.world.tick);
      this.#header = { ...header, headerLines: undefined };
      this.#entries = entries.map((entry) => ({ ...entry, line: undefined }));
      this.#tickCount = ticks;
      this.#textLength = entries.reduce((sum, entry) => sum + formatEntry(entry).length + LINE_OVERHEAD, 0);
    } else {
      validateGame('Recorder', from);
      const { level, seed = 0, save, tuning = {} } = options;
      const view = options.view && roundSize(options.view);
      this.world = createWorld(from, { ...options, view });
      this.#header = { file: `${from.id}.replay`, game: from.id, level, seed, save };
      this.#entries = Object.entries(tuning).map(([name, value]): Entry => ({ kind: 'set', tick: 0, name, value }));
      if (view) this.#entries.push({ kind: 'view', tick: 0, size: view });
      this.#tickCount = 0;
    }
    this.#frame = this.world.game.actions.emptyFrame();
  }

  /** Runs one of the game's commands at the start of the next tick. */
  command(name: string, ...args: CommandArgument[]): void {
    assertCommandExists(this.world.game, name);
    if (!args.every((argument) => typeof argument === 'string' || Number.isFinite(argument))) {
      throw new GameError(
        `The arguments of the command ${name} must be strings or finite numbers, got ${args.map(String).join(', ')}.`,
      );
    }
    this.#pendingDirectives.push({
      kind: 'do',
      tick: 0,
      command: [name, ...args.map((argument) => (argument === 0 ? 0 : argument))],
    });
  }

  /** Changes a tunable from the next tick. */
  tune(name: string, value: number): void {
    findTunable(this.world.game.tunables, name, value);
    this.#pendingDirectives = this.#pendingDirectives.filter(
      (directive) => directive.kind !== 'set' || directive.name !== name,
    );
    this.#pendingDirectives.push({ kind: 'set', tick: 0, name, value: value + 0 });
  }

  /** Changes the size of the view, in world units, from the next tick. */
  resize(size: Size): void {
    this.#pendingDirectives = this.#pendingDirectives.filter((directive) => directive.kind !== 'view');
    this.#pendingDirectives.push({ kind: 'view', tick: 0, size: roundSize(size) });
  }

  /** Records one tick and runs it. If the game throws, that tick is in the log, so a replay throws too. */
  step(input: InputFrame | NamedInput = {}): void {
    const { world } = this;
    if (this.#hasThrown || this.#tickCount >= MAX_LOG_TICKS || this.#textLength >= MAX_RECORDING_LENGTH) {
      throw new GameError(
        this.#hasThrown ? 'The game has thrown an error, so this recording has ended.' : 'The log is full.',
      );
    }
    const inputFrame =
      input instanceof Float64Array ? input : world.game.actions.fillFrame(world.game.actions.emptyFrame(), input);
    const commands = this.#pendingDirectives.length > 0 ? applyDirectives(world, this.#recordDirectives()) : undefined;
    this.#recordInput(inputFrame);
    this.#hasThrown = true;
    world.step(this.#frame, commands);
    if (this.#tickCount % TICKS_PER_SECOND === 0)
      this.#appendEntry({ kind: 'check', tick: this.#tickCount, hash: world.hash() });
    this.#hasThrown = false;
  }

  #recordDirectives(): Directive[] {
    // At tick 0, `set` and `view` lines apply before the level is created, so these are deferred by one tick.
    const isReady = (directive: Directive): boolean => this.#tickCount > 0 || directive.kind === 'do';
    const readyDirectives = this.#pendingDirectives
      .filter(isReady)
      .map((directive) => ({ ...directive, tick: this.#tickCount }));
    this.#pendingDirectives = this.#pendingDirectives.filter((directive) => !isReady(directive));
    for (const directive of readyDirectives) this.#appendEntry(directive);
    return readyDirectives;
  }

  #recordInput(inputFrame: InputFrame): void {
    const { actions } = this.world.game;
    for (let index = 0; index < this.#frame.length; index++) {
      if (inputFrame[index] === this.#frame[index]) continue;
      const value = actions.quantiseValue(index, inputFrame[index]);
      if (value !== this.#frame[index]) this.#currentRun = undefined;
      this.#frame[index] = value;
    }
    if (!this.#currentRun) {
      this.#currentRun = { kind: 'input', tick: this.#tickCount, count: 0, held: formatHeld(actions, this.#frame) };
      this.#entries.push(this.#currentRun);
      this.#textLength += this.#currentRun.held.length + LINE_OVERHEAD;
    }
    this.#currentRun.count++;
    this.#tickCount++;
  }

  #appendEntry(entry: Entry): void {
    this.#textLength += formatEntry(entry).length + LINE_OVERHEAD;
    this.#entries.push(entry);
    this.#currentRun = undefined;
  }

  /** The log so far. Unless the game has thrown, it ends with an `expect` for each outcome and a `check`. */
  get log(): Log {
    const { world } = this;
    const tick = this.#tickCount;
    const { outcomes = [] } = world.game.options;
    const isFinalMark = (entry: Entry): boolean =>
      entry.tick === tick &&
      (entry.kind === 'check' ||
        (entry.kind === 'expect' && entry.condition.operator === '=' && outcomes.includes(entry.condition.probe)));
    const entries = this.#entries.flatMap((entry) =>
      isFinalMark(entry) ? [] : entry === this.#currentRun ? { ...entry } : entry,
    );
    if (!this.#hasThrown) {
      // Pending `set` directives are included, for a recording that continues this log. Tick 0 cannot express them.
      if (tick > 0)
        entries.push(
          ...this.#pendingDirectives.flatMap((directive) => (directive.kind === 'set' ? { ...directive, tick } : [])),
        );
      for (const condition of listOutcomeConditions(world)) entries.push({ kind: 'expect', tick, condition });
      entries.push({ kind: 'check', tick, hash: world.hash() });
    }
    return { ...this.#header, ticks: tick, entries };
  }

  /** The log as the text of a `.replay` file. */
  toString(): string {
    return formatLog(this.log);
  }
}
