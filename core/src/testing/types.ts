// Type tests. Nothing here runs: `tsc` fails if a line stops being an error, or becomes one.
import {
  Body,
  choice,
  component,
  defineGame,
  type GameObject,
  int,
  list,
  message,
  on,
  prefab,
  ref,
  type SelfOf,
  send,
  sequence,
  singleton,
  Sprite,
  states,
} from '../index.ts';

const Score = singleton('score', { coins: int() });

const Guard = component('Guard', {
  fields: { mode: states(['idle', 'chase']), keys: list(choice(['red', 'blue']), 2), target: ref() },
  update(self, world) {
    self.modeTicks satisfies number;
    self.target satisfies GameObject | undefined;
    world.get(Score).coins += self.object.get(Body).wall;
    // @ts-expect-error There is no such state.
    self.mode = 'flee';
    // @ts-expect-error There is no such key.
    self.keys.push('green');
    // @ts-expect-error There is no such field.
    world.get(Score).lives = 1;
    // @ts-expect-error The object may be destroyed.
    self.target.destroy();
  },
});

export const getMode = (self: SelfOf<typeof Guard>): 'idle' | 'chase' => self.mode;

prefab(Guard({ keys: ['red'] }), Sprite(undefined, { order: 1 }));
// @ts-expect-error A width is a number.
prefab(Body({ width: '4' }));
// @ts-expect-error A component must be called to make a part.
prefab(Guard);

// A callback may return a value by accident, but not a promise or a generator.
component('Concise', { fields: { count: int() }, update: (self) => self.count++, start: (self) => self.object });
// @ts-expect-error A hook cannot be async.
component('Async', { async start() {} });
// @ts-expect-error A hook cannot be a generator.
component('Generator', { *update() {} });
// @ts-expect-error A hook cannot be an async generator.
component('AsyncGenerator', { async *onPit() {} });
// @ts-expect-error A hook cannot return a promise.
singleton('promise', {}, { lateUpdate: () => Promise.resolve() });
// @ts-expect-error A game's start cannot be async.
defineGame({ id: 'game', levels: {}, async start() {} });
// @ts-expect-error A command cannot be a generator.
defineGame({ id: 'game', levels: {}, commands: { *buy() {} } });
// @ts-expect-error An invariant cannot be async.
defineGame({ id: 'game', levels: {}, invariants: { alive: async () => true } });
// @ts-expect-error A bot cannot be async.
defineGame({ id: 'game', levels: {}, attract: { bot: async () => ({}) } });
// @ts-expect-error The callback of each cannot be async.
component('Each', { update: (_self, world) => world.each(Body, async () => {}) });

const Hurt = message('Hurt', { amount: int(1), source: ref() });

export const Health = component('Health', {
  fields: { points: int(3) },
  messages: [
    on(Hurt, (self, { amount, source }) => {
      self.points -= amount;
      source satisfies GameObject | undefined;
      // @ts-expect-error There is no such field.
      self.hearts--;
      // @ts-expect-error There is no such field.
      send(self.object, Hurt, { damage: 1 });
    }),
  ],
});

export const Fade = sequence('Fade', { fields: { glow: int(), mode: states(['a', 'b']) } }, (steps) => [
  steps.tween('glow', (self) => self.glow + 1, 1, { ease: 'outQuad' }),
  steps.tween([Sprite, 'alpha'], 0, 1, { from: 1 }),
  steps.race(steps.repeat(Infinity, steps.wait(1)), [steps.waitUntil((self) => self.mode === 'b' && self.playing)]),
  // @ts-expect-error It is not a number.
  steps.tween('mode', 1, 1),
  // @ts-expect-error There is no such field.
  steps.tween([Sprite, 'opacity'], 0, 1),
  // @ts-expect-error A step cannot be async.
  steps.call(async () => {}),
]);
