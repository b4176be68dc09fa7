import { bool, type Field, type Fields, GameError, rejectArgument, validateCallback } from '../state/index.ts';
import {
  type Component,
  component,
  type ComponentOptions,
  type ComponentType,
  type Definition,
  GameObject,
  type Self,
} from '../world/index.ts';
import { call, listSteps, parallel, race, repeat, wait, waitUntil, when } from './control-steps.ts';
import { FINISHED, type Progress, type Step, Track } from './step.ts';
import { moveBy, moveTo, type Tween, tween } from './tween-steps.ts';

/** The fields that every sequence has. `step` is the index of the top-level step that it is at. */
type ProgressFields = { playing: Field<boolean>; finished: Field<boolean>; step: Field<number> };

/** The functions that make steps, typed for one sequence. */
export interface StepBuilder<Self> {
  readonly wait: typeof wait<Self>;
  readonly waitUntil: typeof waitUntil<Self>;
  readonly call: typeof call<Self>;
  readonly tween: Tween<Self>;
  readonly moveTo: typeof moveTo<Self>;
  readonly moveBy: typeof moveBy<Self>;
  readonly parallel: typeof parallel<Self>;
  readonly race: typeof race<Self>;
  readonly repeat: typeof repeat<Self>;
  readonly when: typeof when<Self>;
}

type SequenceOptions<F extends Fields> = Omit<ComponentOptions<F & ProgressFields>, 'fields' | 'update'> & {
  readonly fields?: F;
};

const tracks = new WeakMap<Definition, Track>();

/**
 * Defines a component that runs steps in order, from its first tick. Its progress is generated fields, so it is hashed,
 * probed and rewound like any other state.
 */
// @__NO_SIDE_EFFECTS__
export function sequence<F extends Fields = Record<never, Field>>(
  name: string,
  options: SequenceOptions<F>,
  createSteps: (steps: StepBuilder<Self<F & ProgressFields>>) => readonly Step<Self<F & ProgressFields>>[],
): Component<F & ProgressFields> {
  if (typeof options !== 'object' || options === null) rejectArgument('sequence', 'options', 'an object', options);
  validateCallback(`${name}: the third argument of sequence`, createSteps ?? null);
  if ('update' in options) throw new GameError(`${name} is a sequence, so its steps are its update hook.`);
  const progressFields: Record<string, Field> = { playing: bool(true), finished: bool(), begun: bool() };
  const steps = createSteps({ wait, waitUntil, call, tween, moveTo, moveBy, parallel, race, repeat, when } as never);
  const track = new Track(name, progressFields, new Map(Object.entries(options.fields ?? {})), listSteps(name, steps));
  const clash = [...track.authorFields.keys()].find((field) => Object.hasOwn(progressFields, field));
  if (clash) throw new GameError(`${name}.${clash} is the name of a field that the sequence itself needs.`);

  const type = component(name, {
    ...(options as ComponentOptions<Fields>),
    fields: { ...options.fields, ...progressFields },
    update(self, world) {
      if (!self.playing) return;
      const isNew = !self.begun;
      self.begun = true;
      if (track.run(self as never, world, isNew) !== FINISHED) return;
      self.playing = self.begun = false;
      self.finished = true;
    },
  });
  tracks.set(type.definition, track);
  return type as never;
}

/** Starts a sequence from its first step, in the next update. The object gains the component if it lacks it. */
export function play(object: GameObject, type: ComponentType): void {
  cancel(object, type);
  object.add({ definition: type.definition, values: { playing: true } });
}

/** Stops a sequence and clears its progress. What its steps have changed stays as it is. */
export function cancel(object: GameObject, type: ComponentType): void {
  if (!(object instanceof GameObject)) rejectArgument('play or cancel', 'object', 'a game object', object);
  const track =
    tracks.get(type?.definition) ?? rejectArgument('play or cancel', 'sequence', 'the result of sequence()', type);
  const self = object.maybe(type) as Progress | undefined;
  if (!self) return;
  track.clear(self);
  Object.assign(self, { playing: false, finished: false, begun: false });
}
