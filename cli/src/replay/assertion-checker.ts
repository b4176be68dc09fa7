import { AssertionResults, type Failure, type Player } from '#core/replay';
import { runGameCode } from '../project/index.ts';
import type { TickObserver } from './playback.ts';
import { TickSet } from './ticks.ts';

/** Tests a log's `check` and `expect` lines during playback. */
export class AssertionChecker implements TickObserver {
  readonly markCounts = { check: 0, expect: 0, frame: 0 };
  readonly #player: Player;
  readonly #ticks: TickSet;
  readonly #results = new AssertionResults();

  constructor(player: Player) {
    this.#player = player;
    this.#ticks = new TickSet(player.log.ticks, player.compiledLog.marks.keys());
  }

  next(tick: number): number {
    return this.#ticks.next(tick);
  }

  onTick(): void {
    const player = this.#player;
    for (const mark of player.marks) this.markCounts[mark.kind]++;
    runGameCode(() => this.#results.recordTick(player), player.world);
  }

  listFailures(): Failure[] {
    const { lastMatchingTick } = this.#results;
    const context =
      lastMatchingTick === undefined ? "This is the log's first check" : `It last matched at tick ${lastMatchingTick}`;
    return this.#results.listDistinctFailures().map(({ mark, message }) => ({
      mark,
      message: mark.kind === 'check' ? `${message}. ${context}, and later checks are not reported.` : message,
    }));
  }
}
