import type { GenericSchema } from 'valibot';
import { InputError } from '../../state/index.ts';
import { parseWithSchema, parseJson, decodeDocumentText } from '../document.ts';
import { xmlToJson } from './xml.ts';

/** Parses a Tiled map, tileset or template. XML and JSON are distinguished by content, because extensions vary. */
export function parseTiled<T>(
  bytes: Uint8Array,
  kind: 'map' | 'tileset' | 'template',
  schema: GenericSchema<unknown, T>,
  file: string,
): T {
  const text = decodeDocumentText(bytes, file);
  const json = /^\s*</.test(text) ? xmlToJson(text, file) : parseJson(text, file);
  const type = (json as { type?: unknown } | null)?.type;
  if (typeof type === 'string' && type !== kind) {
    throw new InputError(`expected a Tiled ${kind}, got a "${type.slice(0, 40)}"`, file);
  }
  return parseWithSchema(schema, json, `Tiled ${kind}`, file);
}
