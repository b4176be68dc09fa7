import { Art, Clip, ImageFile, type Paint, type Painter, type ArtGeometry } from '../art/index.ts';
import { GameError } from '../state/index.ts';

/** A constant as data that `structuredClone` accepts. */
export type Content =
  | { readonly type: 'primitive'; readonly value: unknown }
  | { readonly type: 'array' | 'object' | 'art' | 'clip'; readonly entries: readonly (readonly [string, Content])[] }
  | { readonly type: 'painter'; readonly calls: readonly PaintCall[] }
  | { readonly type: 'image'; readonly path: string; readonly colourKey?: number; readonly file: ImageFile['contents'] }
  /** Not serialisable: a function, an instance of another class, or art whose file is not loaded. */
  | { readonly type: 'opaque'; readonly name: string };

/** A call or, with a key that starts with `=`, an assignment. Targets are numbered: 0 is the context, then gradients. */
type PaintCall = readonly [target: number, key: string, ...args: unknown[]];

const placeholders = new WeakMap<object, Content>();

/** Serialises a constant. `ancestors` are the values that contain it, for cycle detection. */
export function encodeContent(value: unknown, ancestors: readonly unknown[] = []): Content {
  if ((typeof value !== 'object' && typeof value !== 'function') || value === null || ArrayBuffer.isView(value))
    return { type: 'primitive', value: typeof value === 'symbol' ? undefined : value };
  const placeholder = placeholders.get(value);
  if (placeholder) return placeholder;
  const opaque: Content = { type: 'opaque', name: value.constructor?.name ?? 'Object' };
  if (ancestors.includes(value)) return opaque;
  const encodeEntries = (fields: object): [string, Content][] =>
    Object.entries(fields).map(([key, item]) => [key, encodeContent(item, [...ancestors, value])]);
  try {
    if (value instanceof Clip) return { type: 'clip', entries: encodeEntries(value.timeline) };
    if (value instanceof ImageFile)
      return { type: 'image', path: value.path, colourKey: value.colourKey, file: value.contents };
    if (value instanceof Art) {
      const { source, crop, isRotated, width, height, trimRect, anchorX, anchorY } = value.resolved;
      const entries = encodeEntries({ crop, isRotated, width, height, trimRect, anchorX, anchorY });
      return {
        type: 'art',
        entries: [...entries, ['source', typeof source === 'function' ? recordPainter(source) : encodeContent(source)]],
      };
    }
  } catch (error) {
    // A world that is not drawn loads no images.
    if (error instanceof GameError) return opaque;
    throw error;
  }
  if (Array.isArray(value)) return { type: 'array', entries: encodeEntries(value) };
  return Object.getPrototypeOf(value) === Object.prototype ? { type: 'object', entries: encodeEntries(value) } : opaque;
}

/** Builds a copy of the constant that `content` came from. */
export function decodeContent(content: Content): unknown {
  if (content.type === 'primitive') return content.value;
  if (content.type === 'opaque') return createPlaceholder(content);
  if (content.type === 'painter') return (context: Paint) => replayPainter(content.calls, context);
  if (content.type === 'image')
    return Object.defineProperty(new ImageFile(content.path, content.colourKey), 'contents', { value: content.file });
  const fields = Object.fromEntries(content.entries.map(([key, item]) => [key, decodeContent(item)]));
  if (content.type === 'art') return new Art([], () => fields as unknown as ArtGeometry);
  if (content.type === 'clip') return new Clip([], () => fields as unknown as Clip['timeline']);
  return content.type === 'array' ? Object.values(fields) : fields;
}

/** A key that is equal for equal contents, or undefined if a part of `content` is opaque. */
export function getContentKey(content: Content): string | undefined {
  let isComplete = true;
  const key = JSON.stringify(content, (name, value) => {
    if (value?.type === 'opaque') isComplete = false;
    // The path identifies an image.
    return name === 'file' ? undefined : typeof value === 'bigint' ? `${value}n` : value;
  });
  return isComplete ? key : undefined;
}

/** It throws only when used, so a world that is not drawn can restore the snapshot. */
function createPlaceholder(content: Content & { type: 'opaque' }): object {
  const throwOpaqueError = (): never => {
    throw new GameError(
      `A snapshot from another process holds a value of type ${content.name} that cannot be copied. List the asset that has it under \`assets\` in defineGame.`,
    );
  };
  const placeholder = new Proxy(throwOpaqueError, { get: throwOpaqueError });
  placeholders.set(placeholder, content);
  return placeholder;
}

function recordPainter(painter: Painter): Content {
  const calls: PaintCall[] = [];
  const targets: object[] = [];
  const createTarget = (initialState: object): object => {
    const index = targets.length;
    const target = new Proxy(initialState, {
      get: (state, key: string) =>
        Reflect.get(state, key) ??
        ((...args: unknown[]) => {
          calls.push([index, key, ...args.map((arg) => (Array.isArray(arg) ? [...arg] : arg))]);
          return key === 'createLinearGradient' ? createTarget({}) : undefined;
        }),
      set(state, key: string, value) {
        calls.push([index, `=${key}`, targets.includes(value) ? { target: targets.indexOf(value) } : value]);
        return Reflect.set(state, key, value);
      },
    });
    targets.push(target);
    return target;
  };
  const defaults = { fillStyle: '#000000', strokeStyle: '#000000', globalAlpha: 1, lineWidth: 1, miterLimit: 10 };
  painter(createTarget({ ...defaults, lineCap: 'butt', lineJoin: 'miter' }) as Paint);
  return { type: 'painter', calls };
}

function replayPainter(calls: readonly PaintCall[], context: Paint): void {
  const targets: object[] = [context];
  for (const [index, key, ...args] of calls) {
    const target = targets[index];
    if (key.startsWith('=')) {
      const [value] = args;
      const resolved = typeof value === 'object' ? targets[(value as { target: number }).target] : value;
      Reflect.set(target, key.slice(1), resolved);
      continue;
    }
    const result = Reflect.apply(Reflect.get(target, key), target, args);
    if (key === 'createLinearGradient') targets.push(result as object);
  }
}
