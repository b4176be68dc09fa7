import { statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describeError, formatPath, INTERRUPTED, print } from '../io/index.ts';
import { findPackageDirectory } from '../project/find-game.ts';
import { getExitStatus, hasFailed, isRepairable, isUpdatable, type LogResult } from '../report/result.ts';
import { escapeControlCharacters, escapeFileName } from '../report/terminal.ts';
import type { RunControls } from '../suite/run-suite.ts';
import { FilePoller } from './file-poller.ts';
import { type Command, KEY_HELP, listenForKeys } from './keys.ts';
import { type RepairOptions, runRepair } from './run-repair.ts';

export interface WatchTarget {
  readonly paths: readonly string[];
  /** The value of `--game`. */
  readonly game?: string;
  readonly repairOptions: RepairOptions;
  listLogs(): string[];
  /** Tests `files` in the given order, and prints the results. */
  runLogs(files: readonly string[], isUpdating: boolean, controls: RunControls): Promise<LogResult[]>;
}

const POLL_INTERVAL_MS = 150;
/** Limits polling to about 5% of a core in a large project. */
const MIN_IDLE_RATIO = 20;

/** Reruns a suite whenever its inputs change. */
export class WatchSession {
  readonly #target: WatchTarget;
  readonly #poller: FilePoller;
  /** The latest result of each log that fails. */
  readonly #failures = new Map<string, LogResult>();
  #nextCommand: Command | undefined = 'run';
  #controller = new AbortController();
  #exitStatus = 0;

  constructor(target: WatchTarget) {
    this.#target = target;
    const directories = [...target.paths, target.game ?? []].flat().flatMap((path) => {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return [];
      const directory = resolve(stats.isDirectory() ? path : dirname(path));
      return findPackageDirectory(directory) ?? directory;
    });
    this.#poller = new FilePoller([...new Set(directories)]);
  }

  /** Resolves to the exit status when the user quits. */
  async runUntilQuit(): Promise<number> {
    using _keys = listenForKeys((command) => this.#requestCommand(command));
    // Aborting kills the workers, which would otherwise outlive this process if their game hangs.
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => this.#requestCommand('interrupt'));
    for (;;) {
      const command = this.#nextCommand;
      if (command === 'quit') return this.#exitStatus;
      if (command === 'interrupt') return INTERRUPTED;
      this.#nextCommand = undefined;
      const { signal } = (this.#controller = new AbortController());
      if (command === 'update' || command === 'repair') {
        await this.#reportErrors(this.#rewriteLogs(command, signal), signal);
        this.#nextCommand ??= 'run';
      } else {
        // Discards the changes that this run includes, such as the writes of an update.
        this.#poller.pollChanges();
        await Promise.all([this.#testLogs(signal), this.#waitForChange(signal)]);
      }
    }
  }

  #requestCommand(command: Command): void {
    this.#nextCommand = command;
    this.#controller.abort();
  }

  async #waitForChange(signal: AbortSignal): Promise<void> {
    let delayMs = POLL_INTERVAL_MS;
    while (await setTimeout(delayMs, true, { signal }).catch(() => false)) {
      const startTime = performance.now();
      const [path, ...otherPaths] = this.#poller.pollChanges();
      delayMs = Math.max(POLL_INTERVAL_MS, MIN_IDLE_RATIO * (performance.now() - startTime));
      if (path === undefined) continue;
      this.#requestCommand('run');
      const suffix = otherPaths.length > 0 ? ` and ${otherPaths.length} more` : '';
      await print(`\nChanged: ${escapeFileName(formatPath(path))}${suffix}\n`);
    }
  }

  async #testLogs(signal: AbortSignal): Promise<void> {
    await this.#reportErrors(this.#runFailuresFirst(signal), signal);
    if (!signal.aborted) await print(`Watching for changes.${process.stdin.isTTY ? ` ${KEY_HELP}` : ''}\n`);
  }

  async #runFailuresFirst(signal: AbortSignal): Promise<void> {
    const files = this.#target.listLogs();
    const { failed = [], passed = [] } = Object.groupBy(files, (file) =>
      this.#failures.has(file) ? 'failed' : 'passed',
    );
    const onInput = (path: string): void => this.#poller.addInput(path);
    const results = await this.#target.runLogs([...failed, ...passed], false, { signal, onInput });
    this.#failures.clear();
    for (const result of results.filter(hasFailed)) this.#failures.set(result.file, result);
    const problems = results.flatMap((result) => result.problems);
    const loadErrors = problems.filter(({ kind }) => kind === 'input');
    this.#poller.setErrorText(loadErrors.map(({ message }) => message).join('\n'));
    this.#exitStatus = files.length === 0 ? 1 : getExitStatus(problems);
  }

  /** Applies only to logs whose failure the user has seen. */
  async #rewriteLogs(command: 'update' | 'repair', signal: AbortSignal): Promise<void> {
    const files = [...this.#failures.values()]
      .filter(({ problems }) => (command === 'update' ? problems.every(isUpdatable) : isRepairable(problems)))
      .map(({ file }) => file);
    await print(files.length === 0 ? `\nThere is no failed log that ${command} applies to.\n` : '\n');
    if (files.length === 0) return;
    if (command === 'update') await this.#target.runLogs(files, true, { signal });
    else await runRepair(files, this.#target.repairOptions, signal);
    await print('\n');
  }

  async #reportErrors(task: Promise<void>, signal: AbortSignal): Promise<void> {
    try {
      await task;
    } catch (error) {
      if (signal.aborted) return;
      const { message, status } = describeError(error);
      console.error(escapeControlCharacters(message));
      this.#exitStatus = status;
    }
  }
}
