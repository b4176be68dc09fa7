import { expect, test } from 'vitest';
import { choice, createWorld, defineGame, int, list, parseCondition, singleton, textLevel } from '../index.ts';
import { formatCondition, isConditionTrue } from './condition.ts';

const Bag = singleton('bag', {
  items: list(choice(['Key', 'Keyring', 'old map']), 4),
  doors: list(int(), 4),
  has: int(3),
});
const singletons = [Bag({ items: ['Keyring', 'old map'], doors: [0, 12] })];
const world = createWorld(defineGame({ id: 'bag', singletons, levels: { first: textLevel(['.'], {}) } }));

test.each([
  ['bag.items has Keyring', true],
  ['bag.items\tHAS  "old map"', true],
  ['bag.items has Key', false],
  ['bag.doors has 0', true],
  ['bag.doors has 1', false],
  ['bag.doors has "12"', false],
  ['bag.items lacks Key', true],
  ['bag.items LACKS Keyring', false],
  ['bag.items = [Keyring, "old map"]', true],
  ['bag.items = ["Keyring","old map"]', true],
  ['bag.items != [ Keyring ]', true],
  ['bag.items = ["a, [b]"]', false],
  ['bag.items = []', false],
  ['bag.doors = [0,12]', true],
  ['bag.has has 3', false],
  ['bag.has = 3', true],
  ['world.level has first', false],
])('%s is %s, and round-trips through formatCondition', (text, isTrue) => {
  const condition = parseCondition(text);
  expect(isConditionTrue(condition, world)).toBe(isTrue);
  expect(parseCondition(formatCondition(condition))).toEqual(condition);
});

test.each([
  ['bag.items has', 'one of = != < <= > >= has lacks, and a value'],
  ['bag.itemshas Key', 'is not a condition'],
  ['bag.items hasKey', 'is not a condition'],
  ['bag.doors has [0, 12]', 'has takes one item'],
  ['bag.doors lacks [0]', 'lacks takes one item'],
  ['bag.items = [old map]', 'is not a list'],
  ['bag.items = [Key,]', 'is not a list'],
  ['bag.items = [Key', 'is not a list'],
  ['bag.items = [[Key]]', 'is not a list'],
])('%s is rejected', (text, cause) => expect(() => parseCondition(text)).toThrow(cause));
