import type { ActionSet, InputFrame } from '../../input/index.ts';
import { type Directive, type Entry, formatHeld, type Log, type Mark, type CompiledLog } from '../../replay/index.ts';

/** A span of a log in which the same controls are held. Repair changes its length, and never its input. */
export interface Step {
  /** Its first tick in the original log, and its length there. */
  readonly start: number;
  readonly length: number;
  /** The line of its first input. */
  readonly line: number | undefined;
  /** The `set`, `do` and `view` lines before it. */
  readonly directives: readonly Directive[] | undefined;
  /** The `expect` and `frame` lines after it. */
  readonly marks: readonly Mark[];
}

/** How one step is played in a repaired log. */
export interface StepEdit {
  readonly length: number;
  /** Input to play before the step. */
  readonly insertion?: { readonly frame: InputFrame; readonly length: number };
}

/** An edit for each step, from the first. */
export type Plan = readonly StepEdit[];

// An analogue stick or a pointer starts a new line on almost every tick, so those are compared coarsely.
const AXIS_THRESHOLD = 0.4;

function getControlKey({ actions }: ActionSet, frame: InputFrame): string {
  const getSign = (value: number): number => (Math.abs(value) < AXIS_THRESHOLD ? 0 : Math.sign(value));
  return actions.map(({ kind }, index) => (kind === 'aim' ? 0 : getSign(frame[index]))).join();
}

/** Splits a log wherever its controls change, and at every line other than `check`. */
export function splitIntoSteps(actions: ActionSet, compiledLog: CompiledLog): Step[] {
  const steps: Step[] = [];
  let lastKey: string | undefined;
  for (const entry of compiledLog.log.entries) {
    if (entry.kind !== 'input') continue;
    const { tick, count, line } = entry;
    const key = getControlKey(actions, compiledLog.getInputAfter(tick));
    const directives = compiledLog.directives.get(tick);
    const marks = compiledLog.marks.get(tick + count)?.filter(({ kind }) => kind !== 'check') ?? [];
    const last = steps.at(-1);
    if (last && key === lastKey && !directives && last.marks.length === 0)
      steps[steps.length - 1] = { ...last, length: last.length + count, marks };
    else steps.push({ start: tick, length: count, line, directives, marks });
    lastKey = key;
  }
  return steps;
}

export function countEdits(step: Step, edit: StepEdit): number {
  return Number(edit.length !== step.length) + Number(edit.insertion !== undefined);
}

/**
 * The log that plays `plan`. Entries keep their `line`, so the original text can be edited to match: an input line may
 * have a new count or be missing, and an inserted one has no line. `check` lines keep their stale hashes.
 * If `plan` is shorter than `steps`, the log ends with it.
 */
export function applyPlan(actions: ActionSet, log: Log, steps: readonly Step[], plan: Plan): Log {
  const entries: Entry[] = [];
  let tick = 0;
  let index = 0;
  const addInput = (input: { held: string; line?: number }, count: number): void => {
    if (count > 0) entries.push({ ...input, kind: 'input', tick, count });
    tick += Math.max(count, 0);
  };
  const endTick = steps[plan.length]?.start ?? Infinity;
  for (const entry of log.entries) {
    if (entry.tick >= endTick) break;
    if (entry.kind !== 'input') {
      entries.push({ ...entry, tick });
      continue;
    }
    const { start, length } = steps[index];
    const { insertion, length: newLength } = plan[index];
    const offset = entry.tick - start;
    const isLastLine = offset + entry.count === length;
    if (offset === 0 && insertion) addInput({ held: formatHeld(actions, insertion.frame) }, insertion.length);
    addInput(entry, isLastLine ? newLength - offset : Math.min(entry.count, newLength - offset));
    if (isLastLine) index++;
  }
  return { ...log, ticks: tick, entries };
}
