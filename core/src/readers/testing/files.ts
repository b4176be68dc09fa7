import { InputError, type ReadFile } from '../../state/index.ts';

/** File contents by path. A value that is not a string or bytes is serialised as JSON. */
export type Files = Readonly<Record<string, unknown>>;

export function toBytes(content: unknown): Uint8Array {
  if (content instanceof Uint8Array) return content;
  return new TextEncoder().encode(typeof content === 'string' ? content : JSON.stringify(content));
}

/** An in-memory `ReadFile` that appends each requested path to `readLog`. */
export function readFrom(files: Files, readLog: string[] = []): ReadFile {
  return async (path) => {
    readLog.push(path);
    if (!Object.hasOwn(files, path)) throw new InputError('no such file', path);
    return toBytes(files[path]);
  };
}
