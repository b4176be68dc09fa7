import { validateFieldValue, formatArgument, GameError, rejectArgument, formatSuggestion } from '../state/index.ts';
import { type Definition, NAME_PATTERN, type Part } from './component.ts';
import { registerPrefabAssets } from './prefab-assets.ts';

/** A template for objects. Its name, if it has one, is how logs, probes and `world.find` refer to the object. */
export interface Prefab {
  readonly name: string | undefined;
  readonly parts: readonly Part[];
  /** Whether it is from `cosmeticPrefab`. */
  readonly cosmetic?: boolean;
}

/** Creates a prefab from an optional name and its parts. Throws for an invalid value or a missing required component. */
export function prefab(name: string, ...parts: Part[]): Prefab;
export function prefab(...parts: Part[]): Prefab;
export function prefab(...args: (string | Part)[]): Prefab {
  const name = typeof args[0] === 'string' ? args[0] : undefined;
  const parts = args.slice(name === undefined ? 0 : 1) as Part[];
  if (name !== undefined && !NAME_PATTERN.test(name))
    throw new GameError(`prefab: name must be one word, got "${name}".`);
  const owner = name ?? `prefab(${parts.map((part) => part?.definition?.name).join(', ')})`;
  const definitions = parts.map((part) => part?.definition);
  for (const [index, part] of parts.entries()) {
    validatePart(owner, part);
    validateRequirements(owner, part, (required) => definitions.includes(required));
    if (definitions.indexOf(part.definition) === index) continue;
    const hint = part.definition.options.collider
      ? ' For a second shape, define one with collider() or trigger().'
      : '';
    throw new GameError(`${owner} has ${part.definition.name} twice.${hint}`);
  }
  registerPrefabAssets(parts);
  return { name, parts };
}

/**
 * Creates a prefab for decoration, from cosmetic parts. Its objects have no id in gameplay and no part in the hash, so
 * adding one changes no log. Cosmetic hooks can spawn, move and destroy them.
 */
export function cosmeticPrefab(...parts: Part[]): Prefab {
  if (typeof parts[0] === 'string')
    rejectArgument('cosmeticPrefab', 'each argument', 'a part, since it has no name', parts[0]);
  const created = prefab(...parts);
  for (const part of parts) assertCosmeticPart('cosmeticPrefab', part);
  return { ...created, cosmetic: true };
}

export function assertCosmeticPart(owner: string, { definition: { name, options } }: Part): void {
  if (!options.cosmetic) throw new GameError(`${owner} is cosmetic, so it cannot have the gameplay component ${name}.`);
}

export function isPrefab(value: unknown): value is Prefab {
  return typeof value === 'object' && value !== null && 'parts' in value;
}

/** Throws unless each of a part's values is valid for its field. */
export function validatePart(owner: string, part: Part): void {
  if (!part?.definition) throw new GameError(`${owner} expected a part such as Body(), got ${formatArgument(part)}.`);
  const { name, layout } = part.definition;
  if (!part.values) throw new GameError(`${owner} expected a part, got the component ${name}. Call it: ${name}().`);
  if (typeof part.values !== 'object') rejectArgument(`${owner}.${name}`, 'values', 'an object', part.values);
  for (const [field, value] of Object.entries(part.values)) {
    const column = layout.columns.get(field);
    if (!column)
      throw new GameError(
        `${owner}.${name} has no field "${field}". ${formatSuggestion(field, layout.columns.keys())}`,
      );
    const validationError = value === undefined ? undefined : validateFieldValue(column.field, value);
    if (validationError) throw new GameError(`${owner}.${name}.${field} ${validationError}.`);
  }
}

/** Throws unless a part can be added to an object that has the components for which `has` is true. */
export function validateRequirements(
  owner: string,
  { definition, values }: Part,
  has: (other: Definition) => boolean,
): void {
  const { name, options, isSingleton } = definition;
  if (isSingleton) throw new GameError(`${owner} cannot have the singleton ${name}. Read it with world.get.`);
  const missing = options.requires?.find((required) => !has(required.definition));
  if (missing) throw new GameError(`${owner} has ${name}, which requires ${missing.definition.name}.`);
  const validationError = options.check?.(values);
  if (validationError) throw new GameError(`${owner}.${name} ${validationError}.`);
}

/** A field's initial value in `prefab`: the part's value, or else the field's default. */
export function getInitialValue(prefab: Prefab, definition: Definition, field: string): unknown {
  const part = prefab.parts.find((candidate) => candidate.definition === definition);
  return part?.values[field] ?? definition.layout.columns.get(field)!.field.initial;
}
