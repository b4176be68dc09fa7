import { toTicks } from '../math/index.ts';
import {
  GameError,
  int,
  isDeferred,
  rejectArgument,
  rejectDeferred,
  type SyncResult,
  validateCallback,
} from '../state/index.ts';
import type { World } from '../world/index.ts';
import { FINISHED, INTERRUPTED, type Progress, RUNNING, type Step } from './step.ts';

/** A number, or a function that gives one when its step begins. */
export type Amount<Self> = number | ((self: Self, world: World) => number);

/** One step, or several that run in order. */
export type Steps<Self> = Step<Self> | readonly Step<Self>[];

/** An endless `repeat` that goes round more often than this within one tick takes no time at all. */
const MAX_ITERATIONS_IN_TICK = 1000;

export function validateAmount(owner: string, parameter: string, amount: unknown): void {
  if (typeof amount === 'function') validateCallback(`${owner}: ${parameter}`, amount);
  else if (!Number.isFinite(amount)) rejectArgument(owner, parameter, 'a finite number or a function', amount);
}

export function validateDuration(owner: string, seconds: unknown): void {
  validateAmount(owner, 'seconds', seconds);
  if ((seconds as number) < 0) rejectArgument(owner, 'seconds', 'at least 0', seconds);
}

export function evaluateAmount<Self>(amount: Amount<Self>, self: Progress, world: World): number {
  return typeof amount === 'number' ? amount : amount(self as Self, world);
}

export function listSteps<Self>(owner: string, steps: Steps<Self>): readonly Step<Self>[] {
  const list: readonly Step<Self>[] = Array.isArray(steps) ? steps : [steps];
  for (const step of list)
    if (typeof step !== 'object' || !step?.bind)
      rejectArgument(owner, 'each step', 'a step, such as wait(1) or call(() => …)', step);
  return list;
}

/** Waits for `round(seconds * 120)` ticks. */
export function wait<Self>(seconds: Amount<Self>): Step<Self> {
  validateDuration('wait', seconds);
  return {
    bind(track) {
      const remaining = track.useField('Ticks', int());
      return {
        run(self, world, isNew) {
          self[remaining] = isNew ? Math.max(0, toTicks(evaluateAmount(seconds, self, world))) : self[remaining] - 1;
          return self[remaining] > 0 ? RUNNING : FINISHED;
        },
      };
    },
  };
}

/** Waits until `condition` is true, which takes no time if it already is. */
export function waitUntil<Self>(condition: (self: Self, world: World) => boolean): Step<Self> {
  validateCallback('waitUntil: condition', condition ?? null);
  return { bind: () => ({ run: (self, world) => (condition(self as Self, world) ? FINISHED : RUNNING) }) };
}

/** Calls a function, and goes straight on. */
export function call<Self>(action: (self: Self, world: World) => SyncResult): Step<Self> {
  validateCallback('call: action', action ?? null);
  return {
    bind: ({ sequenceName }) => ({
      run(self, world) {
        const { object } = self;
        const result: unknown = action(self as Self, world);
        if (isDeferred(result)) rejectDeferred(`A call step of ${sequenceName}`);
        if (typeof result === 'object' && Object.hasOwn(result ?? {}, 'bind'))
          throw new GameError(
            `A call step of ${sequenceName} returns a step, which would never run. Use when instead.`,
          );
        // `play` and `cancel` clear `begun`, and removing the component clears its view.
        return object.alive && self.begun ? FINISHED : INTERRUPTED;
      },
    }),
  };
}

function createBranches<Self>(owner: string, branches: readonly Steps<Self>[], neededCount: number): Step<Self> {
  const lists = branches.map((steps) => listSteps(owner, steps));
  return {
    bind(track) {
      const tracks = lists.map((steps) => track.createTrack(steps));
      return {
        run(self, world, isNew) {
          let finishedCount = 0;
          for (let index = 0; index < tracks.length && finishedCount < neededCount; index++) {
            const status = tracks[index].run(self, world, isNew);
            if (status === INTERRUPTED) return status;
            if (status === FINISHED) finishedCount++;
          }
          return finishedCount < neededCount ? RUNNING : FINISHED;
        },
        reset(self) {
          for (const branch of tracks) branch.reset(self);
        },
      };
    },
  };
}

/** Runs branches together, until all have finished. */
export function parallel<Self>(...branches: Steps<Self>[]): Step<Self> {
  return createBranches('parallel', branches, branches.length);
}

/** Runs branches together until one finishes, and cancels the others. */
export function race<Self>(...branches: Steps<Self>[]): Step<Self> {
  return createBranches('race', branches, Math.min(1, branches.length));
}

/** Runs steps `count` times, which may be Infinity. */
export function repeat<Self>(count: number, ...steps: Step<Self>[]): Step<Self> {
  if (count !== Infinity && !(Number.isInteger(count) && count >= 0))
    rejectArgument('repeat', 'count', 'an integer >= 0, or Infinity', count);
  const list = listSteps('repeat', steps);
  return {
    bind(track) {
      const body = track.createTrack(list);
      // An endless loop counts nothing, so that its state recurs.
      const finishedCount = count === Infinity ? undefined : track.useField('Count', int());
      return {
        run(self, world, isNew) {
          for (let iteration = 0; !finishedCount || self[finishedCount] < count; iteration++) {
            const status = body.run(self, world, isNew || iteration > 0);
            if (status !== FINISHED) return status;
            body.reset(self);
            if (finishedCount) self[finishedCount]++;
            else if (iteration === MAX_ITERATIONS_IN_TICK)
              throw new GameError(
                `At tick ${world.tick}, an endless repeat in ${track.sequenceName} never waits. Add a wait step.`,
              );
          }
          return FINISHED;
        },
        reset: (self) => body.reset(self),
      };
    },
  };
}

/** Runs `steps` if `condition` is true when this step begins, and otherwise `otherSteps`. */
export function when<Self>(
  condition: (self: Self, world: World) => boolean,
  steps: Steps<Self>,
  otherSteps: Steps<Self> = [],
): Step<Self> {
  validateCallback('when: condition', condition ?? null);
  const lists = [steps, otherSteps].map((branch) => listSteps('when', branch));
  return {
    bind(track) {
      const tracks = lists.map((list) => track.createTrack(list));
      const branch = track.useField('Count', int());
      return {
        run(self, world, isNew) {
          if (isNew) self[branch] = condition(self as Self, world) ? 0 : 1;
          return tracks[self[branch]].run(self, world, isNew);
        },
        reset: (self) => tracks[self[branch]].reset(self),
      };
    },
  };
}
