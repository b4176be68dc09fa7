import { type Field, int } from '../state/index.ts';
import type { GameObject, World } from '../world/index.ts';

/** A sequence's view, with its generated fields. */
export type Progress = Record<string, number> & { readonly object: GameObject };

/** What one tick of a step did. After `INTERRUPTED`, the sequence was stopped or restarted, and must not be touched. */
export const RUNNING = 0;
export const FINISHED = 1;
export const INTERRUPTED = 2;

/** A step bound to the fields that hold its progress. */
export interface Runner {
  /** Runs for one tick. `isNew` is true in the tick in which the step begins, which counts as no elapsed time. */
  run(self: Progress, world: World, isNew: boolean): number;
  /** Zeroes the progress of nested steps. */
  reset?(self: Progress): void;
}

/** One step of a sequence whose `self` has this type. */
export interface Step<Self> {
  /** @internal */
  bind(track: Track): Runner;
  /** Never set. It carries the type. */
  readonly accepts?: (self: Self) => void;
}

/**
 * Steps that run one after another, and so share fields. The first track's fields are `step`, `stepTicks` and so on, and
 * each nested track's are `step2`, `step2Ticks` and so on.
 */
export class Track implements Runner {
  /** The sequence's name, for errors. */
  readonly sequenceName: string;
  /** The fields that the author declared. */
  readonly authorFields: ReadonlyMap<string, Field>;
  readonly #fields: Record<string, Field>;
  readonly #indexField: string;
  /** The fields that its steps use, which are zero between steps. */
  readonly #stepFields = [] as string[];
  readonly #runners: readonly Runner[];

  /** Adds the fields that it needs to `fields`. */
  constructor(
    sequenceName: string,
    fields: Record<string, Field>,
    authorFields: ReadonlyMap<string, Field>,
    steps: readonly Step<never>[],
  ) {
    const trackCount = Object.keys(fields).filter((name) => /^step\d*$/.test(name)).length;
    this.sequenceName = sequenceName;
    this.#fields = fields;
    this.authorFields = authorFields;
    this.#indexField = trackCount === 0 ? 'step' : `step${trackCount + 1}`;
    fields[this.#indexField] = int();
    this.#runners = steps.map((step) => step.bind(this));
  }

  /** Returns the name of this track's field with this suffix, and declares it if it is new. */
  useField(suffix: string, field: Field): string {
    const name = this.#indexField + suffix;
    this.#fields[name] ??= field;
    if (!this.#stepFields.includes(name)) this.#stepFields.push(name);
    return name;
  }

  createTrack(steps: readonly Step<never>[]): Track {
    return new Track(this.sequenceName, this.#fields, this.authorFields, steps);
  }

  run(self: Progress, world: World, isNew: boolean): number {
    for (let index = self[this.#indexField], begins = isNew; index < this.#runners.length; begins = true) {
      const status = this.#runners[index].run(self, world, begins);
      if (status !== FINISHED) return status;
      this.#resetStep(self, index);
      self[this.#indexField] = ++index;
    }
    return FINISHED;
  }

  reset(self: Progress): void {
    this.#resetStep(self, self[this.#indexField]);
    self[this.#indexField] = 0;
  }

  /** Zeroes every track's progress without reading any, which gameplay cannot do in a cosmetic sequence. */
  clear(self: Progress): void {
    for (const name in this.#fields) if (name.startsWith('step')) self[name] = 0;
  }

  #resetStep(self: Progress, index: number): void {
    this.#runners[index]?.reset?.(self);
    for (let field = 0; field < this.#stepFields.length; field++) self[this.#stepFields[field]] = 0;
  }
}
