import { formatInvariantViolation, type Game, hasLevel } from '../game/index.ts';
import { validateFieldValue, type Field, InputError, formatSuggestion } from '../state/index.ts';
import { resolveProbe, type StateValue } from '../world/index.ts';
import { type Condition, formatValue, isMembershipOperator, quoteTruncated } from './condition.ts';

/** The error message, or undefined if the value is valid. */
type ValidationError = string | undefined;

const TILE_NAMES = ['empty', 'solid', 'oneWay', 'trigger', 'none'];

/** Rejects a condition with an unknown probe, or with a value that the probe can never have. */
export function checkCondition(game: Game, condition: Condition): void {
  const { probe, operator, value } = condition;
  const { fields, isObjectField } = resolveProbe(game.registry, probe);
  if (value === null && isObjectField && !isMembershipOperator(operator)) return;
  const errors = (fields.length > 0 ? fields : [undefined]).map((field) => validateOperands(condition, field, game));
  if (errors.every(Boolean)) throw new InputError(errors[0]!);
}

/** A probe without a `field` has a string value. */
function validateOperands(
  { probe, operator, value }: Condition,
  field: Field | undefined,
  game: Game,
): ValidationError {
  if (field?.item && !isMembershipOperator(operator)) {
    if (Array.isArray(value)) {
      if (value.length > field.max) return `${probe} holds at most ${field.max} items, got ${value.length}.`;
      return value.map((item) => validateListItem(probe, field.item!, item, game)).find(Boolean);
    }
    const valueText = formatValue(value);
    if (/[<>]/.test(operator)) return `${probe} is a list. Did you mean "${probe}.length ${operator} ${valueText}"?`;
    return `${probe} is a list. Write "${operator === '=' ? 'has' : 'lacks'} ${valueText}" or "${operator} [${valueText}]".`;
  }
  if (isMembershipOperator(operator)) {
    if (field?.item) return validateListItem(probe, field.item, value, game);
    return `${probe} is not a list. Write ${operator === 'has' ? '=' : '!='} for ${operator}.`;
  }
  if (/[<>]/.test(operator)) {
    return field?.kind === 'int' || field?.kind === 'float' ? undefined : `${probe} is not a number. Use = or !=.`;
  }
  const reason = field ? validateFieldOperand(field, value, game) : validateWorldValue(probe, value, game);
  return reason && `${probe} is never ${describeValue(value)}. ${reason}`;
}

function validateListItem(probe: string, field: Field, item: StateValue, game: Game): ValidationError {
  const reason = validateFieldOperand(field, item, game);
  return reason && `${probe} never has ${describeValue(item)}. ${reason}`;
}

function validateFieldOperand(field: Field, value: StateValue, game: Game): ValidationError {
  if (field.options) return validateName(field.options, value);
  if (field.kind === 'ref') return value === null ? undefined : validateLabel(value, game);
  const error = validateFieldValue({ ...field, counts: undefined }, value);
  return error && `It ${error.split(', got ')[0]}.`;
}

function validateWorldValue(probe: string, value: StateValue, game: Game): ValidationError {
  const { levels, invariants = {} } = game.options;
  if (probe === 'world.level')
    return typeof value === 'string' && hasLevel(game, value)
      ? undefined
      : validateName([...Object.keys(levels), ...game.levels.keys()], value);
  if (probe.startsWith('world.tile(')) return validateName([...TILE_NAMES, ...listPrefabNames(game)], value);
  if (probe !== 'world.fault') return typeof value === 'string' ? undefined : 'It is a string.';
  if (value === null || (typeof value === 'string' && value.endsWith(' is inside a solid'))) return undefined;
  const violations = Object.keys(invariants).map(formatInvariantViolation);
  if (typeof value === 'string' && violations.includes(value)) return undefined;
  if (violations.length === 0) return 'The game has no invariants, so it is null or "LABEL is inside a solid".';
  const name = String(value).replace(formatInvariantViolation(''), '');
  return `A false invariant reads as "${formatInvariantViolation('NAME')}". ${formatSuggestion(name, Object.keys(invariants))}`;
}

/** A label is a prefab's name, or what `GameObject.label` puts before an id. */
function validateLabel(value: StateValue, game: Game): ValidationError {
  const names = listPrefabNames(game);
  const prefix = typeof value === 'string' ? /^(.*)@\d+$/.exec(value)?.[1] : undefined;
  const components = game.registry.definitions.flatMap(({ name, isSingleton }) => (isSingleton ? [] : name));
  const reason =
    prefix === undefined ? validateName(names, value) : validateName([...names, ...components, 'object'], prefix);
  return reason && `It is null or an object's label, such as player or Coin@12. ${reason}`;
}

function validateName(names: readonly string[], value: StateValue): ValidationError {
  if (typeof value === 'string') return names.includes(value) ? undefined : formatSuggestion(value, names);
  const text = formatValue(value);
  return names.includes(text) ? `Write the name in quotation marks: "${text}".` : formatSuggestion(text, names);
}

const listPrefabNames = ({ registry }: Game): string[] => registry.prefabs.flatMap(({ name }) => name ?? []);

const describeValue = (value: StateValue): string =>
  typeof value === 'string' ? quoteTruncated(value) : Array.isArray(value) ? 'a list' : String(value);
