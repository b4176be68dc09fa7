// Shared by the readers: path resolution, text decoding, JSON parsing and schema validation.
import * as v from 'valibot';
import { decodeText, InputError, type ReadFile } from '../state/index.ts';

const MAX_FILE_BYTES = 128_000_000;
const MAX_NESTING = 200;
const MAX_MAGNITUDE = 1e9;

/** A coordinate, size or factor. The bound keeps derived values finite. */
export const realSchema = /* @__PURE__ */ v.pipe(
  /* @__PURE__ */ v.number(),
  /* @__PURE__ */ v.minValue(-MAX_MAGNITUDE),
  /* @__PURE__ */ v.maxValue(MAX_MAGNITUDE),
);
export const integerSchema = /* @__PURE__ */ v.pipe(realSchema, /* @__PURE__ */ v.integer());
export const countSchema = /* @__PURE__ */ v.pipe(integerSchema, /* @__PURE__ */ v.minValue(0));
export const positiveSchema = /* @__PURE__ */ v.pipe(integerSchema, /* @__PURE__ */ v.minValue(1));
export const extentSchema = /* @__PURE__ */ v.pipe(realSchema, /* @__PURE__ */ v.minValue(0));

/** Resolves `reference` relative to the file `referrer`. Accepts backslashes, which editors on Windows can write. */
export function resolvePath(referrer: string, reference: string): string {
  const target = reference.replaceAll('\\', '/');
  if (/^([a-z]:)?\//i.test(target)) return target;
  if (referrer.startsWith('data:')) {
    const advice = 'Serve both files unbundled, as from the public directory in Vite, and pass a path.';
    throw new InputError(`A file that the bundler inlined as a data URL cannot refer to ${reference}. ${advice}`);
  }
  const segments: string[] = [];
  for (const segment of `${referrer.slice(0, referrer.lastIndexOf('/') + 1)}${target}`.split('/')) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else if (segment !== '.') segments.push(segment);
  }
  return segments.join('/');
}

/** Reads a dependency of the file `referrer`. An error names both files. */
export async function readDependency(
  read: ReadFile,
  path: string,
  role: string,
  referrer: string,
): Promise<Uint8Array> {
  try {
    return await read(path);
  } catch (error) {
    if (error instanceof InputError) throw new InputError(`its ${role} cannot be read. ${error.message}`, referrer);
    throw error;
  }
}

export function decodeDocumentText(bytes: Uint8Array, file: string): string {
  if (bytes.length > MAX_FILE_BYTES)
    throw new InputError(`the file exceeds the limit of ${MAX_FILE_BYTES} bytes`, file);
  return decodeText(bytes, file);
}

export function createNestingError(file: string): InputError {
  return new InputError(`the file is nested too deeply: the limit is ${MAX_NESTING} levels`, file);
}

/** Throws if the tree is deeper than `MAX_NESTING`, so that recursive traversal cannot overflow the stack. */
export function assertNestingLimit(
  node: object,
  getChildren: (node: object) => unknown[],
  file: string,
  depth = 1,
): void {
  if (depth > MAX_NESTING) throw createNestingError(file);
  for (const child of getChildren(node)) {
    if (typeof child === 'object' && child !== null) assertNestingLimit(child, getChildren, file, depth + 1);
  }
}

export function parseJson(text: string, file: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const cause = `this is not valid JSON: ${(error as Error).message.replaceAll(/\s+/g, ' ')}`;
    throw new InputError(text.trim() === '' ? 'the file is empty' : cause, file);
  }
  assertNestingLimit([value], (node) => (Array.isArray(node) ? node : Object.values(node)), file, 0);
  return value;
}

/** Parses `value`, or throws an error that names the first invalid field. `fieldPath` is the path of `value` in `file`. */
export function parseWithSchema<T>(
  schema: v.GenericSchema<unknown, T>,
  value: unknown,
  formatName: string,
  file: string,
  fieldPath?: string,
): T {
  const result = v.safeParse(schema, value, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = [fieldPath, v.getDotPath(issue)].filter(Boolean).join('.') || 'the top level';
  const cause = issue.input === undefined ? `${field} is missing` : `${field}: ${issue.message.slice(0, 160)}`;
  throw new InputError(`this is not a valid ${formatName}: ${cause}`, file);
}

/** Decodes, parses and validates a JSON file. */
export function parseJsonFile<T>(
  schema: v.GenericSchema<unknown, T>,
  bytes: Uint8Array,
  formatName: string,
  file: string,
): T {
  return parseWithSchema(schema, parseJson(decodeDocumentText(bytes, file), file), formatName, file);
}

/** Counts the occurrences of each key. */
export function countByKey(keys: Iterable<string | number>): Record<string, number> {
  const counts = new Map<string | number, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return Object.fromEntries(counts);
}
