import {
  validateFieldValue,
  type Field,
  type Fields,
  GameError,
  type HashKey,
  hashKey,
  type Layout,
  computeLayout,
  type OptionKeys,
  rejectArgument,
  type StatesField,
  validateCallback,
  validateOptions,
} from '../state/index.ts';
import { registerDefinition } from './definition-registry.ts';
import type { GameObject } from './game-object.ts';
import type { HookName, Hooks } from './hooks.ts';
import type { ComponentStore } from './component-store.ts';
import type { MessageHandler } from './messages.ts';
import type { Prefab } from './prefab.ts';
import type { TraitEntry } from './trait.ts';
import { createViewClass, type ViewClass } from './view.ts';

type FieldValue<F> = F extends Field<infer Value, unknown> ? Value : never;
type FieldInitialValue<F> = F extends Field<unknown, infer Initial> ? Initial : never;

/** One object's fields of a component, to read and write. */
export type Self<F extends Fields> = { -readonly [Name in keyof F]: FieldValue<F[Name]> } & {
  [Name in keyof F & string as F[Name] extends StatesField<unknown> ? `${Name}Ticks` : never]: number;
} & { readonly object: GameObject };

/** Initial values for some of a component's fields. */
export type InitialValues<F extends Fields> = { readonly [Name in keyof F]?: FieldInitialValue<F[Name]> };

/** A component with initial values, as listed in a prefab. */
export interface Part {
  readonly definition: Definition;
  readonly values: Readonly<Record<string, unknown>>;
  /** @internal Objects that are spawned with the part's own, and the components that they gain. */
  readonly dependants?: {
    readonly prefabs: readonly Prefab[];
    readonly components: readonly ComponentType[];
    /** `isRestored` is true for an object that comes back from a stored chunk. */
    spawn(object: GameObject, isRestored: boolean): void;
  };
}

/** The argument of `get` and `has`: any component or singleton. */
export interface ComponentType<View = unknown> {
  readonly definition: Definition;
  /** Never set. It carries the type. */
  readonly view?: View;
}

/** A kind of state and behaviour. Call it to create a part for a prefab. */
export interface Component<F extends Fields> extends ComponentType<Self<F>> {
  (values?: InitialValues<F>): Part;
}

/** The type of `self` in a component's hooks, for helper functions: `SelfOf<typeof Coin>`. */
export type SelfOf<C> = C extends ComponentType<infer View> ? View : never;

export interface ComponentOptions<F extends Fields> extends Hooks<Self<F>> {
  readonly fields?: F;
  /** Cosmetic state is outside the hash. Gameplay can write it but not read it, and its hooks cannot change gameplay. */
  readonly cosmetic?: boolean;
  /** Components that an object must have as well. */
  readonly requires?: readonly ComponentType[];
  /** Lower runs first. The default is 0. Built-in controllers run at 100, after the components that drive them. */
  readonly order?: number;
  /** The messages that it handles, each from `on`. */
  readonly messages?: readonly MessageHandler<NoInfer<Self<F>>>[];
  /** @internal Runs at once when the object is destroyed or teleported, even before the component has started. */
  readonly cascade?: Partial<Record<'destroy' | 'teleport', (object: GameObject) => void>>;
  /** @internal Runs when a child turns round with its parent. */
  mirror?(self: Self<F>, flipped: boolean): void;
  /** @internal Marks a shape that physics reads. */
  readonly collider?: 'solid' | 'trigger' | 'segment';
  /** @internal Updates all of the component's rows in one call, instead of `update`. */
  readonly batchUpdate?: (store: ComponentStore) => void;
  /** @internal */
  readonly traits?: readonly TraitEntry[];
  /** @internal Returns the validation error, if any, for a combination of initial values. */
  readonly check?: (values: Part['values']) => string | undefined;
}

export interface SingletonOptions<F extends Fields> extends Pick<
  ComponentOptions<F>,
  'cosmetic' | 'order' | 'messages' | 'start' | 'update' | 'lateUpdate' | 'draw'
> {
  /** Whether its fields go into saved games. */
  readonly saved?: boolean;
}

export interface Definition {
  readonly name: string;
  /** An index for each world's look-up array. It never affects state or run order. */
  readonly id: number;
  readonly key: HashKey;
  readonly layout: Layout;
  readonly options: Omit<ComponentOptions<Fields>, keyof Hooks<never> | 'messages'> &
    Hooks<never> & { readonly saved?: boolean; readonly messages?: readonly MessageHandler<never>[] };
  readonly isSingleton: boolean;
  readonly View: ViewClass;
  /** The value that `component` or `singleton` returned. */
  readonly type: ComponentType;
}

export const NAME_PATTERN = /^[\p{L}_][\p{L}\d_-]*$/u;
const RESERVED_FIELDS = new Set(['object', '_store', '_rowOffset', '_intOffset', '_lists']);
const GAMEPLAY_HOOK = /^on[A-Z]/;

const SINGLETON_HOOKS = { start: true, update: true, lateUpdate: true, draw: true } as const;
const HOOKS: OptionKeys<Hooks<never>> = {
  ...SINGLETON_HOOKS,
  destroy: true,
  onTriggerEnter: true,
  onTriggerStay: true,
  onTriggerExit: true,
  onCollisionEnter: true,
  onCollisionStay: true,
  onCollisionExit: true,
  onCrush: true,
  onPit: true,
};
const COMPONENT_KEYS: OptionKeys<ComponentOptions<Fields>> = {
  fields: true,
  cosmetic: true,
  requires: true,
  order: true,
  ...HOOKS,
  messages: true,
  cascade: true,
  mirror: true,
  collider: true,
  batchUpdate: true,
  traits: true,
  check: true,
};
const SINGLETON_KEYS: OptionKeys<SingletonOptions<Fields>> = {
  saved: true,
  messages: true,
  cosmetic: true,
  order: true,
  ...SINGLETON_HOOKS,
};

let definitionCount = 0;

function createComponent<F extends Fields>(
  name: string,
  options: ComponentOptions<F>,
  isSingleton: boolean,
): Component<F> {
  if (!NAME_PATTERN.test(name))
    throw new GameError(`A component or singleton name must be one word, got ${JSON.stringify(name)}.`);
  const { fields = {} as Fields, cosmetic = false, order = 0, requires = [] } = options;
  if (typeof fields !== 'object' || fields === null) rejectArgument(name, 'fields', 'an object', fields);
  if (typeof order !== 'number' || Number.isNaN(order)) rejectArgument(name, 'order', 'a number', order);
  if (!Array.isArray(requires)) rejectArgument(name, 'requires', 'an array of components', requires);
  for (const required of requires)
    if (!required?.definition) rejectArgument(name, 'each item of requires', 'a component', required);
  const { messages = [] } = options;
  if (!Array.isArray(messages) || !messages.every((handler) => handler?.message))
    rejectArgument(name, 'messages', 'an array such as [on(Hurt, (self) => …)]', messages);
  for (const hook of Object.keys(HOOKS) as HookName[]) validateCallback(`${name}.${hook}`, options[hook]);
  for (const [field, type] of Object.entries(fields)) {
    const validationError = validateFieldDeclaration(field, type, cosmetic);
    if (validationError) throw new GameError(`${name}.${field} ${validationError}.`);
  }
  const gameplayHook = cosmetic && Object.keys(options).find((hook) => GAMEPLAY_HOOK.test(hook));
  if (gameplayHook) throw new GameError(`${name} is cosmetic, so it cannot have the gameplay hook ${gameplayHook}.`);

  const layout = computeLayout(name, fields, 1);
  const View = createViewClass(layout, cosmetic);
  const createPart = (values: InitialValues<F> = {}): Part => ({ definition, values });
  const type = createPart as Component<F>;
  const definition: Definition = {
    name,
    id: definitionCount++,
    key: hashKey(name),
    layout,
    options,
    isSingleton,
    View,
    type,
  };
  registerDefinition(definition);
  return Object.assign(type, { definition });
}

function validateFieldDeclaration(name: string, field: Field, cosmetic: boolean): string | undefined {
  if (!NAME_PATTERN.test(name) || RESERVED_FIELDS.has(name)) return 'is not a valid field name';
  if (!field?.kind) return 'must be declared with a field type, such as float(0), int(0) or bool()';
  if ((field.item ?? field).kind === 'asset' && !cosmetic)
    return 'is an asset, which only a cosmetic component can hold';
  return validateFieldValue(field, field.initial);
}

/** Defines a component. The types of `self` follow from `fields`. */
// @__NO_SIDE_EFFECTS__
export function component<F extends Fields = Record<never, Field>>(
  name: string,
  options: ComponentOptions<F> = {},
): Component<F> {
  if (typeof name !== 'string') rejectArgument('component', 'name', 'a string', name);
  validateOptions(name, options, COMPONENT_KEYS);
  return createComponent(name, options, false);
}

/** Defines state with one instance per world, such as the score. It persists across levels. Read it with `world.get`. */
// @__NO_SIDE_EFFECTS__
export function singleton<F extends Fields>(name: string, fields: F, options: SingletonOptions<F> = {}): Component<F> {
  if (typeof name !== 'string') rejectArgument('singleton', 'name', 'a string', name);
  validateOptions(name, options, SINGLETON_KEYS);
  if (options.saved && options.cosmetic) throw new GameError(`${name} cannot be both saved and cosmetic.`);
  return createComponent(name, { ...options, fields }, true);
}

/** A field that refers to another object. It reads as undefined once that object is destroyed. */
// @__NO_SIDE_EFFECTS__
export function ref(): Field<GameObject | undefined> {
  return { kind: 'ref', initial: undefined, min: 0, max: 0 };
}

/** A field's offset in its component's rows, for engine loops that read the columns directly. */
// @__NO_SIDE_EFFECTS__
export function getFieldOffset<View>(type: ComponentType<View>, field: keyof View & string): number {
  return type.definition.layout.columns.get(field)!.offset;
}
