import { expect, test } from 'vitest';
import {
  bool,
  choice,
  component,
  defineGame,
  int,
  list,
  parseCondition,
  parseLog,
  Player,
  prefab,
  ref,
  shrink,
  singleton,
  solve,
  textLevel,
} from '../index.ts';

const Bag = singleton('bag', { keys: list(choice(['Gold', 'Iron']), 2), coins: int(0, { min: 0 }) });
const Hero = component('Hero', { fields: { grounded: bool(), mood: choice(['calm', 'angry']), foe: ref() } });
const Bat = component('Bat', { fields: { mood: int() } });
const level = textLevel(['Pb'], { P: prefab('player', Hero()), b: prefab(Bat()) });
const game = defineGame({
  id: 'keep',
  singletons: [Bag],
  levels: { Vault: level, 2: level },
  invariants: { 'keys are kept': () => true },
});
const createLog = (line) => parseLog(`retick-replay 1\ngame keep\n1 -\n${line}`, 'a.replay');

test.each([
  ['world.level = Valut', 'Did you mean "Vault"?'],
  ['world.level != Valut', 'world.level is never "Valut".'],
  ['world.level = 2', 'quotation marks: "2"'],
  ['world.level > 1', 'is not a number'],
  ['bag.keys has gold', 'Did you mean "Gold"?'],
  ['bag.keys lacks gold', 'bag.keys never has "gold".'],
  ['bag.keys = [Gold, Irn]', 'Did you mean "Iron"?'],
  ['bag.keys = [Gold, Gold, Gold]', 'at most 2 items'],
  ['bag.keys = Gold', 'Write "has Gold" or "= [Gold]"'],
  ['bag.keys != Gold', 'Write "lacks Gold"'],
  ['bag.keys > 1', '"bag.keys.length > 1"'],
  ['bag.keys.length = true', 'is never true'],
  ['bag.coins.length = 1', 'is not a list'],
  ['bag.coins has 1', 'is not a list'],
  ['bag.coins = [1]', 'is never a list'],
  ['bag.coins = 1.5', 'a 32-bit integer'],
  ['bag.coins != -1', 'at least 0'],
  ['bag.coins != null', 'is never null'],
  ['player.grounded = 3', 'player.grounded is never 3. It must be true or false.'],
  ['player.grounded > 0', 'is not a number'],
  ['player.mood = 1', 'Known: calm, angry.'],
  ['player.x != true', 'a finite number'],
  ['player.foe = playr', 'Did you mean "player"?'],
  ['player.foe = Batt@3', 'Did you mean "Bat"?'],
  ['world.tile(0,0) = oneway', 'Did you mean "oneWay"?'],
  ['world.count(Bat) = none', 'is never "none"'],
  ['world.fault = "keys are kept"', '"broken invariant: NAME"'],
  ['world.fault != "broken invariant: keys are kep"', 'Did you mean "keys are kept"?'],
])('%s is rejected in a log and as a goal', (text, cause) => {
  const options = { budget: { ticks: 10 } };
  expect(() => new Player(game, createLog(`expect ${text}`))).toThrow(
    new RegExp(`^a.replay:4: .*${RegExp.escape(cause)}`),
  );
  expect(() => solve(game, createLog(''), { ...options, until: text })).toThrow(cause);
  expect(() => shrink(game, createLog(''), { ...options, until: parseCondition(text) })).toThrow(cause);
});

test.each([
  'world.level = "2"',
  'bag.keys = []',
  'bag.coins > 0.5',
  'player.x = null',
  'player.foe = null',
  'player.foe = Bat@3',
  'Bat@3.mood = 4',
  'Bat@3.mood = calm',
  'world.tile(0,0) = empty',
  'world.fault = null',
  'world.fault = "player is inside a solid"',
  'world.fault = "broken invariant: keys are kept"',
])('%s can be true, and is accepted', (text) => {
  expect(() => new Player(game, createLog(`expect ${text}`))).not.toThrow();
});
