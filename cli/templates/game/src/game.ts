import { Body, bool, button, component, defineGame, int, Platformer, prefab, Respawn, singleton } from 'retick';
import { Sprite, SquashAndStretch, textLevel, tile, Trigger } from 'retick';
import { coinArt, flagArt, groundArt, heroArt, hills, ledgeArt } from './art.ts';

const Score = singleton(
  'score',
  { coins: int(0), won: bool(false) },
  {
    draw(score, draw) {
      draw.space = 'screen';
      draw.order = 1000;
      draw.text(score.won ? `You won, with ${score.coins} coins!` : `Coins: ${score.coins}`, 16, 12, {
        colour: 0x2b2340,
      });
    },
  },
);

const Coin = component('Coin', {
  fields: { value: int(1) },
  onTriggerEnter(self, other, world) {
    if (!other.has(Platformer)) return;
    world.get(Score).coins += self.value;
    self.object.destroy();
  },
});

const Flag = component('Flag', {
  onTriggerEnter(_self, other, world) {
    if (other.has(Platformer)) world.get(Score).won = true;
  },
});

const legend = {
  '#': tile({ art: groundArt }),
  '=': tile({ art: ledgeArt, collision: 'oneWay' }),
  P: prefab('player', Body({ width: 28, height: 36 }), Platformer(), Respawn(), Sprite(heroArt), SquashAndStretch()),
  o: prefab(Trigger({ radius: 12 }), Coin(), Sprite(coinArt)),
  F: prefab(Trigger({ width: 24, height: 40 }), Flag(), Sprite(flagArt)),
};

export default defineGame({
  id: 'my-game',
  actions: {
    left: button('ArrowLeft', 'KeyA', 'PadLeft', 'PadStickLeft'),
    right: button('ArrowRight', 'KeyD', 'PadRight', 'PadStickRight'),
    jump: button('Space', 'ArrowUp', 'KeyW', 'PadA'),
  },
  singletons: [Score],
  levels: { first: textLevel('levels/first.txt', legend, { once: 'P' }) },
  view: { background: 0xd6f0ff, parallax: [hills] },
  outcomes: ['score.won', 'score.coins'],
});
