import { inspect } from 'node:util';
import { expect, it } from 'vitest';
import { choice, component, createWorld, defineGame, float, int, list, prefab, ref, textLevel } from '../index.ts';

const options = { breakLength: Infinity, compact: true };
let textInHook;
const Glow = component('Glow', { cosmetic: true, fields: { level: float(0.5) } });
const Hero = component('Hero', {
  fields: { lives: int(3), mode: choice(['idle', 'run']), keys: list(int(), 4), target: ref() },
  update(self, world) {
    self.keys.push(7);
    textInHook = inspect(self.object.get(Glow), options);
    // Throws unless the inspection has restored the gameplay phase.
    self.target = world.find('player');
  },
});
const levels = { room: textLevel(['P'], { P: prefab('player', Hero(), Glow()) }) };
const game = defineGame({ id: 'inspected', levels });

function createPlayer() {
  const world = createWorld(game);
  world.step();
  return world.find('player');
}

it('prints the fields of a component and the items of a list', () => {
  const hero = createPlayer().get(Hero);
  expect(inspect(hero.keys)).toBe('List(1) [ 7 ]');
  expect(inspect(hero, { ...options, depth: 0 })).toBe(
    "Hero of player { lives: 3, mode: 'idle', keys: [List(1)], target: [GameObject player] }",
  );
});

it('prints cosmetic fields from a gameplay hook', () => {
  createPlayer();
  expect(textInHook).toBe('Glow of player { level: 0.5 }');
});

it('prints an object with a reference cycle at unlimited depth, and changes no hash', () => {
  const player = createPlayer();
  const hash = player.world.hash();
  const text = inspect(player, { ...options, depth: null });
  expect(text).toContain(`GameObject player { id: ${player.id}, x: ${player.x}, y: ${player.y}, angle: 0, alive: true`);
  expect(text).toContain('Hero: Hero of player { lives: 3');
  expect(player.world.hash()).toBe(hash);
});
