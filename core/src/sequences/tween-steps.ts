import { applyEasing, EASE_NAMES, type EaseName, lerp, toTicks } from '../math/index.ts';
import { Body, moveAndCollide } from '../physics/index.ts';
import {
  float,
  formatSuggestion,
  GameError,
  int,
  rejectArgument,
  validateCallback,
  validateOptions,
} from '../state/index.ts';
import { type ComponentType, type GameObject, getFields, type World } from '../world/index.ts';
import { type Amount, evaluateAmount, validateAmount, validateDuration } from './control-steps.ts';
import { FINISHED, type Progress, RUNNING, type Step } from './step.ts';

type NumberKey<View> = { [Key in keyof View]: View[Key] extends number ? Key : never }[keyof View] & string;

export interface MoveOptions<Self> {
  /** `linear` by default. */
  readonly ease?: EaseName;
  /** The object to change, by default the sequence's own. If there is none, the step only takes its time. */
  readonly target?: (self: Self, world: World) => GameObject | undefined;
}

export interface TweenOptions<Self> extends MoveOptions<Self> {
  /** The value to start from, by default the present one. Gameplay needs it for a cosmetic field, which it cannot read. */
  readonly from?: Amount<Self>;
}

/** One number that a tween changes. */
interface Channel<Self> {
  readonly from?: Amount<Self>;
  readonly to: Amount<Self>;
  readonly isRelative?: boolean;
  read(object: GameObject, self: Progress): number;
  write(object: GameObject, self: Progress, value: number): void;
}

function createTween<Self>(
  owner: string,
  seconds: Amount<Self>,
  options: MoveOptions<Self>,
  channels: readonly Channel<Self>[],
): Step<Self> {
  const { ease = 'linear', target } = options;
  validateDuration(owner, seconds);
  validateCallback(`${owner}: target`, target);
  for (const { from = 0, to } of channels) for (const amount of [from, to]) validateAmount(owner, 'each value', amount);
  if (!EASE_NAMES.includes(ease))
    throw new GameError(`${owner}: there is no ease "${ease}". ${formatSuggestion(String(ease), EASE_NAMES)}`);
  return {
    bind(track) {
      const remaining = track.useField('Ticks', int());
      const duration = track.useField('Duration', int());
      const declareChannelFields = (suffix: string): string[] =>
        channels.map((_, index) => track.useField(suffix + 'XY'[index], float()));
      const [starts, ends] = [declareChannelFields('From'), declareChannelFields('To')];
      return {
        run(self, world, isNew) {
          const object = target ? target(self as Self, world) : self.object;
          if (isNew) self[duration] = Math.max(0, toTicks(evaluateAmount(seconds, self, world)));
          const remainingTicks = (self[remaining] = isNew ? self[duration] : self[remaining] - 1);
          const ratio =
            remainingTicks > 0 && self[duration] > 0 ? applyEasing(ease, 1 - remainingTicks / self[duration]) : 1;
          const isActive = object !== undefined && (isNew || self[duration] > 0);
          for (let index = 0; isActive && index < channels.length; index++) {
            const { from, to, isRelative, read, write } = channels[index];
            if (isNew) {
              self[starts[index]] = from === undefined ? read(object, self) : evaluateAmount(from, self, world);
              self[ends[index]] = evaluateAmount(to, self, world) + (isRelative ? self[starts[index]] : 0);
            }
            if (isRelative && !isNew) {
              // Other motion since the last tick, such as a parent's or another step's, shifts both ends.
              const lastRatio = applyEasing(ease, 1 - (remainingTicks + 1) / self[duration]);
              const shift = read(object, self) - lerp(self[starts[index]], self[ends[index]], lastRatio);
              self[starts[index]] += shift;
              self[ends[index]] += shift;
            }
            const start = self[starts[index]];
            const end = self[ends[index]];
            write(object, self, remainingTicks > 0 ? lerp(start, end, ratio) : end);
          }
          // With no object to read a start from, there is nothing to interpolate later.
          if (isNew && !object) self[duration] = 0;
          return remainingTicks > 0 ? RUNNING : FINISHED;
        },
      };
    },
  };
}

/** The forms of `tween`: for a field of the sequence itself or the object's `angle`, and for a field of a component. */
export interface Tween<Self> {
  (field: NumberKey<Self> | 'angle', to: Amount<Self>, seconds: Amount<Self>, options?: TweenOptions<Self>): Step<Self>;
  <View>(
    field: readonly [component: ComponentType<View>, name: NoInfer<NumberKey<View>>],
    to: Amount<Self>,
    seconds: Amount<Self>,
    options?: TweenOptions<Self>,
  ): Step<Self>;
}

/** Changes a number gradually. An integer field is rounded. */
export function tween<Self>(
  field: string | readonly [ComponentType, string],
  to: Amount<Self>,
  seconds: Amount<Self>,
  options: TweenOptions<Self> = {},
): Step<Self> {
  validateOptions('tween', options, { ease: true, target: true, from: true });
  const [type, name] = typeof field === 'string' ? [undefined, field] : Array.isArray(field) ? field : [];
  if (typeof name !== 'string' || (type !== undefined && !type?.definition))
    rejectArgument('tween', 'field', "a field's name, or [Component, name]", field);
  return {
    bind(track) {
      const columns =
        type &&
        new Map([...(type as ComponentType).definition.layout.columns].map(([key, column]) => [key, column.field]));
      const fields = columns ?? track.authorFields;
      const kind = fields.get(name)?.kind ?? (!type && name === 'angle' ? 'angle' : undefined);
      if (!kind && !type && (name === 'x' || name === 'y'))
        throw new GameError(`${track.sequenceName}: to tween ${name}, use moveTo or moveBy.`);
      if (kind !== 'float' && kind !== 'int' && kind !== 'angle')
        throw new GameError(
          `${track.sequenceName}: tween has no number field "${name}". ${formatSuggestion(name, fields.keys())}`,
        );
      const getOwner = (object: GameObject, self: Progress): Record<string, unknown> =>
        getFields(
          (kind === 'angle'
            ? object
            : !type
              ? self
              : type.definition.isSingleton
                ? object.world.get(type)
                : object.get(type)) as never,
        );
      const channel: Channel<Self> = {
        from: options.from,
        to,
        read: (object, self) => getOwner(object, self)[name] as number,
        write: (object, self, value) =>
          void (getOwner(object, self)[name] = kind === 'int' ? Math.round(value) : value),
      };
      return createTween('tween', seconds, options, [channel]).bind(track);
    },
  };
}

function createMove<Self>(
  owner: string,
  to: readonly Amount<Self>[],
  isRelative: boolean,
  seconds: Amount<Self>,
  options: MoveOptions<Self>,
): Step<Self> {
  validateOptions(owner, options, { ease: true, target: true });
  const move = (object: GameObject, x: number, y: number): void => {
    const body = object.maybe(Body);
    if (body?.type !== 'dynamic') return void Object.assign(object, { x, y });
    // Gravity would otherwise build up speed while the body is held on its path.
    if (!isRelative) body.vx = body.vy = 0;
    if (x !== object.x || y !== object.y) moveAndCollide(object, x - object.x, y - object.y);
  };
  return createTween(owner, seconds, options, [
    { to: to[0], isRelative, read: ({ x }) => x, write: (object, _self, x) => move(object, x, object.y) },
    { to: to[1], isRelative, read: ({ y }) => y, write: (object, _self, y) => move(object, object.x, y) },
  ]);
}

/** Moves the object to a world position. A solid that is moved in this way carries and pushes. */
export function moveTo<Self>(
  x: Amount<Self>,
  y: Amount<Self>,
  seconds: Amount<Self>,
  options: MoveOptions<Self> = {},
): Step<Self> {
  return createMove('moveTo', [x, y], false, seconds, options);
}

/** Moves the object by an offset, in addition to any other motion that it has. */
export function moveBy<Self>(
  dx: Amount<Self>,
  dy: Amount<Self>,
  seconds: Amount<Self>,
  options: MoveOptions<Self> = {},
): Step<Self> {
  return createMove('moveBy', [dx, dy], true, seconds, options);
}
