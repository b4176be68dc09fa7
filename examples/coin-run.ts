// The game that the examples share. It has no art, since neither example uses Retick's renderers.
import { Body, button, component, defineGame, int, Platformer, prefab, singleton, textLevel, Trigger } from 'retick';

export const Score = singleton('score', { coins: int(0) });

export const Coin = component('Coin', {
  onTriggerEnter(self, _player, world) {
    world.get(Score).coins++;
    self.object.destroy();
  },
});

export default defineGame({
  id: 'coin-run',
  actions: { left: button(), right: button(), jump: button() },
  singletons: [Score],
  levels: {
    only: textLevel(['............', '.........o..', '............', 'P..o..o.....', '############'], {
      '#': 'solid',
      P: prefab('player', Body({ width: 28, height: 36 }), Platformer()),
      o: prefab(Trigger({ radius: 12 }), Coin()),
    }),
  },
  outcomes: ['score.coins'],
});
