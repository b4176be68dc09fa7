// A platformer that uses most of the engine, and whose hooks allocate nothing, so that all allocation is the engine's.
import * as retick from '../dist/core/index.js';
import type { Game } from '../core/src/index.ts';

const { Animator, Body, burst, button, clip, component, defineGame, MovingPlatform, paint, parallaxLayer } = retick;
const { particles, Platformer, prefab, Respawn, Sprite, SquashAndStretch, textLevel, tile, Trigger } = retick;

const createBoxArt = (side: number): ReturnType<typeof paint> =>
  paint(side, side, (ctx) => ctx.fillRect(0, 0, side, side));
const SPARKS = particles({ colour: 0xffe066, count: 16 });
const TITLE = { size: 22, shadow: 0 };

const Bell = component('Bell', {
  onTriggerEnter: ({ object }, _other, world) => burst(world, SPARKS, object.x, object.y),
  draw: (_self, draw) => draw.text('Ring me', 200, 100, TITLE),
});

const legend = {
  '#': tile({ art: createBoxArt(40) }),
  '=': 'oneWay',
  '/': tile({ slope: 'up' }),
  '\\': tile({ slope: 'down' }),
  P: prefab(
    'player',
    Body({ width: 28, height: 36 }),
    Platformer({ wallSlideSpeed: 120, wallJumpSpeed: 600 }),
    Respawn(),
    Sprite(),
    Animator({ idle: createBoxArt(30), run: clip([createBoxArt(30), createBoxArt(32)], { fps: 10 }) }),
    SquashAndStretch(),
  ),
  c: prefab(Body({ width: 30, height: 30, gravity: 1800 }), Sprite(createBoxArt(30), { angle: 0.1, alpha: 0.8 })),
  m: prefab(
    Body({ width: 80, height: 10 }),
    MovingPlatform({ path: [120, 0], curve: 'inOutQuad' }),
    Sprite(createBoxArt(10)),
  ),
  o: prefab(Trigger({ radius: 12 }), Bell(), Sprite(createBoxArt(24))),
} as const;

const rows = ['', '', '', '', '', '', '....m.........===', '', '.P..o.../##\\..c...o....c......', '#'.repeat(30)];

export const allocationFreeGame: Game = defineGame({
  id: 'tidy',
  actions: { left: button(), right: button(), jump: button() },
  levels: { only: textLevel(rows, legend) },
  view: { parallax: [parallaxLayer({ name: 'sky', factor: 0.5, art: createBoxArt(200) })] },
});
