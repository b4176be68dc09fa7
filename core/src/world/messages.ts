import {
  type Field,
  type Fields,
  formatSuggestion,
  GameError,
  rejectArgument,
  type SyncResult,
  validateCallback,
  validateFieldValue,
} from '../state/index.ts';
import { type ComponentStore, RESUMING } from './component-store.ts';
import { type InitialValues, NAME_PATTERN } from './component.ts';
import { GameObject } from './game-object.ts';
import type { ObjectTable } from './object-table.ts';
import type { World } from './world.ts';

/** What a handler receives: every field of the message. */
export type MessageData<F extends Fields> = {
  readonly [Name in keyof F]-?: F[Name] extends Field<infer Value, infer Initial>
    ? Initial extends readonly unknown[]
      ? Initial
      : Value
    : never;
};

/** A kind of message, from `message`. */
export interface Message<F extends Fields = Fields> {
  readonly name: string;
  readonly fields: F;
}

/** An entry of `messages`, from `on`. It is callable because TypeScript then infers the component's fields first. */
export type MessageHandler<Self> = {
  (self: Self, data: never, world: World): SyncResult;
  readonly message: Message;
};

interface Delivery {
  readonly message: Message;
  readonly data: object;
  /** Undefined for a broadcast. */
  readonly target: GameObject | undefined;
  /** The delivery whose handler sent this one. */
  readonly cause: Delivery | undefined;
}

interface Receiver {
  readonly store: ComponentStore;
  readonly handler: MessageHandler<never>;
}

/** How many messages one `send` or `broadcast` may lead to. */
const MAX_DELIVERIES = 100_000;
const MAX_NAMES_IN_ERROR = 8;

const receiversByStores = new WeakMap<readonly ComponentStore[], Map<Message, Receiver[]>>();
/** For each world that is running a handler: the queue, and the delivery in progress. */
const exchanges = new WeakMap<ObjectTable, { queue: Delivery[]; current: Delivery }>();

/** Defines a message. Its fields are declared like a component's, and their initial values are its defaults. */
// @__NO_SIDE_EFFECTS__
export function message<F extends Fields = Record<never, Field>>(name: string, fields = {} as F): Message<F> {
  if (typeof name !== 'string' || !NAME_PATTERN.test(name)) rejectArgument('message', 'name', 'one word', name);
  for (const [key, field] of Object.entries(fields))
    if (!field?.kind) rejectArgument(name, key, 'a field type, such as float(0) or ref()', field);
  return { name, fields };
}

/** Handles a message in a component: `messages: [on(Hurt, (self, { amount }) => …)]`. */
// @__NO_SIDE_EFFECTS__
export function on<F extends Fields, Self>(
  type: Message<F>,
  handle: (self: Self, data: MessageData<F>, world: World) => SyncResult,
): MessageHandler<Self> {
  if (!type?.fields) rejectArgument('on', 'message', 'the result of message()', type);
  validateCallback(`The handler of ${type.name}`, handle ?? null);
  return Object.assign(handle.bind(undefined), { message: type });
}

/** Delivers a message to each of an object's components that handles it. Returns whether a gameplay component does. */
export function send<F extends Fields>(
  target: GameObject,
  type: Message<F>,
  values?: NoInfer<InitialValues<F>>,
): boolean {
  if (!(target instanceof GameObject)) rejectArgument('send', 'target', 'a game object', target);
  const data = createData('send', type, values);
  const isHandled = getReceivers(target.objects, type).some(
    ({ store }) => !store.definition.options.cosmetic && isReceiving(store, store.findRow(target.rowOffset)),
  );
  dispatchMessage(target.objects, type, data, target);
  return isHandled;
}

/** Delivers a message to every component and singleton that handles it. */
export function broadcast<F extends Fields>(world: World, type: Message<F>, values?: NoInfer<InitialValues<F>>): void {
  if (!world?.objectTable) rejectArgument('broadcast', 'world', 'a world', world);
  dispatchMessage(world.objectTable, type, createData('broadcast', type, values), undefined);
}

function createData(caller: string, type: Message, values: Readonly<Record<string, unknown>> = {}): object {
  if (!type?.fields) rejectArgument(caller, 'message', 'the result of message()', type);
  const { name, fields } = type;
  const data: Record<string, unknown> = {};
  for (const key in fields) data[key] = values[key] ?? fields[key].initial;
  for (const key in values) {
    if (!Object.hasOwn(fields, key))
      throw new GameError(`${name} has no field "${key}". ${formatSuggestion(key, Object.keys(fields))}`);
    const isRef = fields[key].kind === 'ref';
    if (isRef && data[key] !== undefined && !(data[key] instanceof GameObject))
      rejectArgument(caller, `${name}.${key}`, 'a game object', data[key]);
    const validationError = isRef ? undefined : validateFieldValue(fields[key], data[key]);
    if (validationError) throw new GameError(`${name}.${key} ${validationError}.`);
  }
  return Object.freeze(data);
}

function getReceivers({ stores }: ObjectTable, type: Message): readonly Receiver[] {
  let byMessage = receiversByStores.get(stores);
  if (!byMessage) {
    const receivers = stores.flatMap(
      (store) => store.definition.options.messages?.map((handler) => ({ store, handler })) ?? [],
    );
    receiversByStores.set(stores, (byMessage = Map.groupBy(receivers, ({ handler }) => handler.message)));
  }
  return byMessage.get(type) ?? [];
}

/** A component that has not started yet receives too, so that a message to a new object is not lost. */
function isReceiving(store: ComponentStore, row: number): boolean {
  return row >= 0 && store.getRowStatus(row) <= RESUMING;
}

/** Handlers never nest: what one sends is queued, and the outermost call delivers the queue before it returns. */
function dispatchMessage(objects: ObjectTable, type: Message, data: object, target: GameObject | undefined): void {
  objects.phaseGuard.assertGameplayPhase('send a message');
  const running = exchanges.get(objects);
  const delivery = { message: type, data, target, cause: running?.current };
  if (running) return void running.queue.push(delivery);
  const exchange = { queue: [delivery], current: delivery };
  exchanges.set(objects, exchange);
  try {
    for (let index = 0; index < exchange.queue.length; index++) {
      exchange.current = exchange.queue[index];
      if (exchange.queue.length > MAX_DELIVERIES) throw createDeliveryLimitError(objects, exchange.current);
      deliver(objects, exchange.current);
    }
  } finally {
    exchanges.delete(objects);
  }
}

function deliver(objects: ObjectTable, { message: type, data, target }: Delivery): void {
  const dispatcher = objects.getHookDispatcher('messages');
  for (const { store, handler } of getReceivers(objects, type)) {
    const firstRow = target ? store.findRow(target.rowOffset) : 0;
    for (let row = firstRow, end = target ? firstRow + 1 : store.rows.length; row < end; row++)
      if (isReceiving(store, row)) dispatcher.callForView(store.rows[row], handler, data);
  }
}

function createDeliveryLimitError({ tick }: ObjectTable, last: Delivery): GameError {
  const names: string[] = [];
  for (
    let delivery: Delivery | undefined = last;
    delivery && names.length < MAX_NAMES_IN_ERROR;
    delivery = delivery.cause
  )
    names.unshift(delivery.target ? `${delivery.message.name} to ${delivery.target.label}` : delivery.message.name);
  return new GameError(
    `At tick ${tick}, handlers send messages without end (limit: ${MAX_DELIVERIES}). The last were ${names.join(', ')}.`,
  );
}
