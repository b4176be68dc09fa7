import { expect, test } from 'vitest';
import { component, defineGame, prefab, singleton, textLevel, tunable } from '#core';
import { createRunnerGame } from '../testing/runner-game.ts';
import { formatAsCode } from './tuned-values.ts';

const formatChange = (game, name, value) =>
  formatAsCode(game, new Map([[game.tunables.find((candidate) => candidate.name === name), value]]));

test('a copied call keeps the arguments that the source already has', () => {
  expect(formatChange(createRunnerGame(), 'player.jumpSpeed', 350)).toBe(
    '// In the prefab player\nPlatformer({\n  maxRun: 120,\n  accel: 1000000,\n  friction: 1000000,\n  gravity: 900,\n  jumpSpeed: 350,\n}),',
  );
});

test('only fields are copied for a singleton, or for a component that several unnamed prefabs call', () => {
  const Rules = singleton('rules', { wind: tunable(1) });
  const Drift = component('Drift', { fields: { speed: tunable(1), mass: tunable(1) } });
  const levels = { room: textLevel(['ab'], { a: prefab(Drift({ mass: 2 })), b: prefab(Drift({ mass: 3 })) }) };
  const game = defineGame({ id: 'drift', singletons: [Rules], levels });
  expect(formatChange(game, 'rules.wind', 2)).toBe('// Change only these fields of rules\nwind: 2,');
  expect(formatChange(game, 'Drift.speed', 2)).toBe('// Change only these fields of Drift\nspeed: 2,');
});
