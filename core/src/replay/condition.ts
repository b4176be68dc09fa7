import type { Simulation } from '../game/index.ts';
import { InputError } from '../state/index.ts';
import type { StateValue } from '../world/index.ts';

const OPERATORS = ['=', '!=', '<', '<=', '>', '>=', 'has', 'lacks'] as const;

/** `probe operator value`, as on an `expect` line. It is data, and is never run as code. */
export interface Condition {
  readonly probe: string;
  readonly operator: (typeof OPERATORS)[number];
  readonly value: StateValue;
}

const NUMBER_PATTERN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const WORD_PATTERN = /^[\p{L}_][\p{L}\d_@.-]*$/u;
/** Matches one list item and its trailing comma, if any. */
const ITEM_PATTERN = /\s*("(?:[^"\\]|\\.)*"|[^\s,"[\]]+)\s*(?:,(?!\s*$)|$)/gy;
const LITERALS = new Map([
  ['true', true],
  ['false', false],
  ['null', null],
]);

/** Quotes user input for an error message, truncated to 60 characters. */
export const quoteTruncated = (text: string): string =>
  JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);

export function isNumber(text: string): boolean {
  return NUMBER_PATTERN.test(text) && Number.isFinite(Number(text));
}

export function parseNumber(text: string, subject: string): number {
  if (isNumber(text)) return Number(text) + 0;
  const hint = /^-?\d+,\d+$/.test(text) ? ' The decimal separator is a point.' : '';
  throw new InputError(`${subject} must be a number, got ${quoteTruncated(text)}.${hint}`);
}

export function parseJson(text: string, subject: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError(`${subject} is not valid JSON: ${quoteTruncated(text)}.`);
  }
}

/** Formats a word unquoted, a list item by item, and any other value as JSON. */
export function formatValue(value: StateValue): string {
  if (Array.isArray(value)) return `[${value.map(formatValue).join(', ')}]`;
  return typeof value === 'string' && WORD_PATTERN.test(value) && !LITERALS.has(value.toLowerCase())
    ? value
    : JSON.stringify(value);
}

/** Parses a condition such as `score.coins >= 10`. Throws an `InputError` if `text` is invalid. */
export function parseCondition(text: string): Condition {
  const [, probe, symbol, valueText] =
    /^([^\s=!<>]+)\s*([=!<>]+|(?<=\s)(?:has|lacks)(?=\s))\s*(\S.*)$/is.exec(text.trim()) ?? [];
  if (!probe)
    throw new InputError(
      `${quoteTruncated(text)} is not a condition. Write a probe, one of ${OPERATORS.join(' ')}, and a value.`,
    );
  const operator = OPERATORS.find((candidate) => candidate === (symbol === '==' ? '=' : symbol.toLowerCase()));
  if (!operator) throw new InputError(`${quoteTruncated(symbol)} is not one of ${OPERATORS.join(' ')}.`);
  if (/[<>]/.test(operator)) return { probe, operator, value: parseNumber(valueText, `The value after ${operator}`) };
  if (!valueText.startsWith('[')) return { probe, operator, value: parseItem(valueText) };
  if (isMembershipOperator(operator))
    throw new InputError(`${operator} takes one item, got the list ${quoteTruncated(valueText)}.`);
  return { probe, operator, value: parseList(valueText) };
}

function parseItem(text: string): StateValue {
  if (LITERALS.has(text.toLowerCase())) return LITERALS.get(text.toLowerCase())!;
  if (text.startsWith('"')) return parseJson(text, 'The value') as string;
  if (/^[\d+.-]/.test(text)) return parseNumber(text, 'The value');
  if (WORD_PATTERN.test(text)) return text;
  throw new InputError(`${quoteTruncated(text)} is not a number, true, false, null, a word or a JSON string.`);
}

function parseList(text: string): StateValue[] {
  const contents = text.slice(1, -1).trim();
  const items = [...contents.matchAll(ITEM_PATTERN)];
  if (!text.endsWith(']') || items.reduce((length, [match]) => length + match.length, 0) < contents.length)
    throw new InputError(`${quoteTruncated(text)} is not a list. Write one like [Gold, "old map"].`);
  return items.map(([, item]) => parseItem(item));
}

export function isMembershipOperator(operator: Condition['operator']): boolean {
  return operator === 'has' || operator === 'lacks';
}

export function formatCondition({ probe, operator, value }: Condition): string {
  return `${probe} ${operator} ${formatValue(value)}`;
}

/** For each of the game's `outcomes`, the condition that it equals its current value in `world`. */
export function listOutcomeConditions(world: Simulation): Condition[] {
  return (world.game.options.outcomes ?? []).map((probe) => ({ probe, operator: '=', value: world.probe(probe) }));
}

/** Evaluates a condition in `world`. For a missing object, only `= null` is true. */
export function isConditionTrue({ probe, operator, value }: Condition, world: Simulation): boolean {
  const actual = world.probe(probe);
  if (isMembershipOperator(operator)) return Array.isArray(actual) && actual.includes(value) === (operator === 'has');
  if (operator === '=' || operator === '!=') {
    const isEqual = Array.isArray(actual) ? JSON.stringify(actual) === JSON.stringify(value) : actual === value;
    // `!=` is false for values of different types, so a missing object fails `player.x != 0`.
    return operator === '='
      ? isEqual
      : !isEqual && (value === null || (actual !== null && typeof actual === typeof value));
  }
  if (typeof actual !== 'number' || typeof value !== 'number') return false;
  return operator === '<'
    ? actual < value
    : operator === '<='
      ? actual <= value
      : operator === '>'
        ? actual > value
        : actual >= value;
}
