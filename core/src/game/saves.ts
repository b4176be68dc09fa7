import { type TravelHooks, TravelTrait } from '../levels/index.ts';
import { InputError, formatSuggestion } from '../state/index.ts';
import {
  type Definition,
  listSavedFields,
  validateSavedValue,
  getFields,
  MAX_COORDINATE,
  getSerialisableValue,
  type StateValue,
  type View,
  type World,
} from '../world/index.ts';
import type { Game } from './define-game.ts';
import { hasLevel } from './load-game.ts';

/**
 * A saved game, ready for `JSON.stringify`: each field of each saved singleton as `singleton.field`, beside `$format`,
 * `$game`, `$version`, `$level`, `$at` with a `Traveller` and `$seed` with a generated level. A hand-written save needs only its
 * fields, and may omit the singleton from a unique field name.
 */
export type SaveData = Readonly<Record<string, StateValue>>;

const SAVE_FORMAT = 1;

/** Adds `$` keys to saved games. A singleton provides it, so only games that list that singleton bundle its code. */
export interface SaveExtension {
  readonly keys: readonly string[];
  extendSave(save: SaveData, game: Game, world: World): SaveData;
  /** Throws an `InputError` if one of `keys` is malformed. */
  validateSave(save: SaveData): void;
  /** Runs before the first level begins. */
  importSave(save: SaveData, game: Game, world: World): void;
}

export const saveExtensions = new WeakMap<Definition, SaveExtension>();

function getSaveExtension({ registry }: Game): SaveExtension | undefined {
  return registry.definitions.map((definition) => saveExtensions.get(definition)).find(Boolean);
}

/** @internal The save hooks of the game's `Traveller`, if it has one. */
export function getTravelHooks({ registry }: Game): TravelHooks | undefined {
  return registry.definitions.map(TravelTrait.find).find(Boolean);
}

export function exportSave(game: Game, world: World): SaveData {
  const fields: Record<string, StateValue> = {};
  for (const { name, definition, column } of listSavedFields(world.objectTable.registry.definitions))
    fields[name] = getSerialisableValue(world.get<View>({ definition }), column);
  const unclaimedEntries = Object.entries(world.shared.unlistedSaveFields).filter(
    ([name]) => !Object.hasOwn(fields, name),
  );
  const resumePoint = getTravelHooks(game)?.getResumePoint(world);
  const level = resumePoint?.level ?? world.level;
  const save = {
    $format: SAVE_FORMAT,
    $game: game.id,
    $version: game.options.saves?.version ?? 1,
    ...([...game.levels.values()].some(({ generate }) => generate) && { $seed: world.seed }),
    ...(isResumable(game, level) && {
      $level: level,
      ...(resumePoint && { $at: [resumePoint.x, resumePoint.y] }),
    }),
    ...fields,
    ...copyFields(Object.fromEntries(unclaimedEntries)),
  };
  return getSaveExtension(game)?.extendSave(save, game, world) ?? save;
}

function copyFields(fields: SaveData): Record<string, StateValue> {
  const copy = (value: StateValue): StateValue => (Array.isArray(value) ? value.map(copy) : value);
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, copy(value)]));
}

/** Validates and migrates `save`, and returns its fields by qualified name. Throws an `InputError` if it is invalid. */
export function readSave(game: Game, save: unknown): Record<string, StateValue> {
  return parseSave(game, save).fields;
}

function parseSave(game: Game, save: unknown): { fields: Record<string, StateValue>; unknownFields: SaveData } {
  if (typeof save !== 'object' || save === null || Array.isArray(save))
    throw new InputError('A saved game must be a JSON object.');
  const { version = 1, migrate } = game.options.saves ?? {};
  const {
    $format = SAVE_FORMAT,
    $game = game.id,
    $version = version,
    $level,
    $at,
    $seed = 0,
    ...inputFields
  } = save as Record<string, StateValue>;
  if ($format !== SAVE_FORMAT)
    throw new InputError(`The saved game has format ${JSON.stringify($format)}, and this Retick reads ${SAVE_FORMAT}.`);
  if ($game !== game.id) throw new InputError(`The saved game is for ${JSON.stringify($game)}, not "${game.id}".`);
  if (typeof $version !== 'number' || !($version <= version)) {
    throw new InputError(
      `The saved game has version ${JSON.stringify($version)}, and the game is at version ${version}.`,
    );
  }
  const levels = Object.keys(game.options.levels);
  // A level that a game saved in may since have been removed. In a hand-written save, it is a typo.
  if ($level !== undefined && !('$format' in save) && !isResumable(game, $level))
    throw new InputError(
      `The game has no level ${JSON.stringify($level)}. ${formatSuggestion(String($level), levels)}`,
    );
  if ($at !== undefined && !(isPosition($at) && $level !== undefined))
    throw new InputError(`In the saved game, $at must be [x, y] and requires $level, got ${JSON.stringify($at)}.`);
  if (!Number.isSafeInteger($seed))
    throw new InputError(`In the saved game, $seed must be an integer, got ${JSON.stringify($seed)}.`);
  const extension = getSaveExtension(game);
  extension?.validateSave(save as SaveData);
  for (const key of extension?.keys ?? []) delete inputFields[key];

  const savedFields = listSavedFields(game.registry.definitions);
  const fields: Record<string, StateValue> = {};
  const unknownEntries: [string, StateValue][] = [];
  // `migrate` gets a copy: a save is read more than once, so editing a list in place would apply twice.
  const currentFields = $version < version && migrate ? migrate(copyFields(inputFields), $version) : inputFields;
  for (const [name, value] of Object.entries(currentFields)) {
    const matches = savedFields.filter((field) => field.name === name || field.column.name === name);
    // A generated save may hold a removed field, or an unlisted singleton's. In a hand-written save, it is a typo.
    if (matches.length === 0 && '$format' in save) {
      if (!name.startsWith('$')) unknownEntries.push([name, value]);
      continue;
    }
    if (matches.length === 0) {
      const names = savedFields.map((field) => (name.includes('.') ? field.name : field.column.name));
      throw new InputError(`The game has no saved field "${name}". ${formatSuggestion(name, names)}`);
    }
    if (matches.length > 1)
      throw new InputError(`"${name}" could be ${matches.map((field) => field.name).join(' or ')}.`);
    validateSavedValue(matches[0], value);
    fields[matches[0].name] = value;
  }
  return { fields, unknownFields: copyFields(Object.fromEntries(unknownEntries)) };
}

function isPosition(value: unknown): value is [number, number] {
  const isCoordinate = (item: unknown): boolean => typeof item === 'number' && Math.abs(item) <= MAX_COORDINATE;
  return Array.isArray(value) && value.length === 2 && value.every(isCoordinate);
}

/** The resume position, if `save` was made in `level` and has one. */
export function getSavedPosition(save: SaveData | undefined, level: string): readonly [number, number] | undefined {
  return save?.$level === level && isPosition(save.$at) ? save.$at : undefined;
}

/** The level that a save was made in, unless the game no longer has it. */
export function getSavedLevel(game: Game, save: SaveData | undefined): string | undefined {
  const level = save?.$level;
  return isResumable(game, level) ? level : undefined;
}

/** A log's level file is not part of the game. */
function isResumable(game: Game, level: unknown): level is string {
  return typeof level === 'string' && !level.startsWith('./') && hasLevel(game, level);
}

/** A save's `$seed` has priority, so that its generated levels are the same. `readSave` rejects an invalid one. */
export function getRunSeed({ seed = 0, save }: { readonly seed?: number; readonly save?: SaveData }): number {
  return Number.isSafeInteger(save?.$seed) ? (save!.$seed as number) : seed;
}

export function importSave(game: Game, world: World, save: unknown): void {
  const { fields, unknownFields } = parseSave(game, save);
  world.updateSharedState({ unlistedSaveFields: unknownFields });
  getSaveExtension(game)?.importSave(save as SaveData, game, world);
  for (const { name, definition, column } of listSavedFields(game.registry.definitions)) {
    if (name in fields) getFields(world.get<View>({ definition }))[column.name] = fields[name];
  }
}
