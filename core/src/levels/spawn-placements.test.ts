import { expect, test } from 'vitest';
import { Body, createWorld, defineGame, Persistent, prefab, Respawn, textLevel } from '../index.ts';

const player = prefab('player', Body({ width: 20, height: 20, gravity: 900 }), Persistent(), Respawn());
const legend = { '#': 'solid', P: player };
const game = defineGame({
  id: 'doors',
  levels: { hall: textLevel(['......P.', '########'], legend), drop: textLevel(['.P..', '....'], legend) },
});

test.each([
  ['at its placement', undefined, 60],
  ['at goTo’s position', { x: 130, y: 10 }, 130],
])('a player who arrives %s and falls straight into a pit respawns there', (_, arrival, x) => {
  const world = createWorld(game);
  for (let tick = 0; tick < 60; tick++) world.step();
  world.goTo('drop', arrival);
  while (world.tick < 300 && !world.events.some(({ name }) => name === 'respawned')) world.step();
  expect([world.level, world.tick < 300, world.find('player').x]).toEqual(['drop', true, x]);
});
