import { hashKey } from '../state/index.ts';
import type { Definition } from './component.ts';

/** The latest definition of each name, and of each id. It only serves snapshots from other processes. */
const definitionsByKey = new Map<string, Definition>();

/** Identifies a definition across processes. The hash of its source distinguishes components of the same name. */
export function getPortableId({ name, options }: Definition): string {
  const hooks = Object.values(options).filter((value) => typeof value === 'function');
  const { low, high } = hashKey(hooks.join());
  return `${name}#${low},${high}`;
}

export function registerDefinition(definition: Definition): void {
  definitionsByKey.set(definition.name, definition).set(getPortableId(definition), definition);
}

/** Returns a look-up by portable id. Current definitions take precedence over those of a later game or hot reload. */
export function captureDefinitions(): (portableId: string) => Definition | undefined {
  const captured = new Map(definitionsByKey);
  const lookUp = (key: string): Definition | undefined => captured.get(key) ?? definitionsByKey.get(key);
  // Two transpilers print the same source differently, so fall back to the name.
  return (portableId) => lookUp(portableId) ?? lookUp(portableId.split('#')[0]);
}
