import { type Art, Body, button, defineGame, paint, Platformer, prefab, Sprite, textLevel, tile } from 'retick';

const createBlockArt = (width: number, height: number, colour: string): Art =>
  paint(width, height, (ctx) => {
    ctx.fillStyle = colour;
    ctx.fillRect(0, 0, width, height);
  });

export default defineGame({
  id: 'cabinet',
  actions: { left: button('ArrowLeft'), right: button('ArrowRight'), jump: button('Space') },
  view: { height: 240, background: 0x88_ccff },
  levels: {
    only: textLevel(['..........', '..........', '..........', '..........', 'P.#.......', '##########'], {
      '#': tile({ art: createBlockArt(40, 40, '#486') }),
      P: prefab('player', Body({ width: 28, height: 36 }), Platformer(), Sprite(createBlockArt(28, 36, '#e44'))),
    }),
  },
});
