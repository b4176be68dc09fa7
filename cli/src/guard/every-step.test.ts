import { expect, it } from 'vitest';
import { component, createWorld, defineGame, float, prefab, textLevel } from '#core';
import { guardEveryStep } from './every-step.ts';

it('a world that a test steps is guarded, and the test itself is not', () => {
  const Wave = component('Wave', {
    fields: { height: float() },
    update: (self, world) => void (self.height = world.tick < 2 ? 7 : Math.sin(1)),
  });
  const world = createWorld(
    defineGame({ id: 'sea', levels: { sea: textLevel(['W'], { W: prefab('wave', Wave()) }) } }),
  );
  guardEveryStep();
  world.step();
  expect([world.probe('wave.height'), Math.cos(0)]).toEqual([7, 1]);
  expect(() => world.step()).toThrow('Math.sin is called by game code');
});
