import { type Profiler, Session } from 'node:inspector/promises';
import { type LoadedScript, scriptChannel } from '../io/load-events.ts';
import { type LineCoverage, recordLine } from './line-coverage.ts';
import { listStatements, type Statement } from './statements.ts';

/** Converts V8's block coverage to line coverage, for the games that this process loads after `start`. */
export class CoverageCollector {
  readonly #session = new Session();
  readonly #scripts = new Map<string, { length: number; statements: readonly Statement[] }>();
  #coverage: LineCoverage = new Map();

  static async start(): Promise<CoverageCollector> {
    const collector = new CoverageCollector();
    scriptChannel.subscribe((message) => {
      const script = message as LoadedScript;
      collector.#scripts.set(script.filename, { length: script.source.length, statements: listStatements(script) });
    });
    collector.#session.connect();
    await collector.#session.post('Profiler.enable');
    await collector.#session.post('Profiler.startPreciseCoverage', { callCount: true, detailed: true });
    return collector;
  }

  /** Runs `callback`, and discards the coverage of the code that it executes. */
  async runExcluded<Result>(callback: () => Promise<Result>): Promise<Result> {
    await this.#recordCounters();
    try {
      return await callback();
    } finally {
      await this.#takeCounters();
    }
  }

  /** Returns the coverage since the previous call. */
  async takeCoverage(): Promise<LineCoverage> {
    await this.#recordCounters();
    const coverage = this.#coverage;
    this.#coverage = new Map();
    return coverage;
  }

  /** Also resets V8's counters. */
  async #takeCounters(): Promise<Profiler.ScriptCoverage[]> {
    return (await this.#session.post('Profiler.takePreciseCoverage')).result;
  }

  async #recordCounters(): Promise<void> {
    for (const { url, functions } of await this.#takeCounters()) {
      const script = this.#scripts.get(url);
      if (!script) continue;
      // V8 omits a function that did not run if its parent did not either, so the default is 0.
      const executed = new Uint8Array(script.length);
      const ranges = functions.flatMap((entry) => entry.ranges);
      // A nested range overrides the one that contains it.
      ranges.sort((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset);
      for (const { startOffset, endOffset, count } of ranges) executed.fill(Number(count > 0), startOffset, endOffset);
      for (const { offset, file, line } of script.statements)
        recordLine(this.#coverage, file, line, executed[offset] === 1);
    }
  }
}
