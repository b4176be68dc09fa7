import type { Actor } from '../../peers/peer.ts';
import type { PeerGame } from '../common.ts';
import { BOUNCE, getBallX, GRAVITY, LEVEL, PEGS, SPAWN_TICKS, TRAY } from './game.ts';

export const createGame: PeerGame = (createPeer, stats) => {
  const onContact = (_tray: Actor, ball: Actor): void => {
    stats.events++;
    peer.destroy(ball);
  };
  const peer = createPeer({
    level: LEVEL,
    gravity: GRAVITY,
    useTree: true,
    kinds: {
      peg: { size: 6, type: 'static' },
      ball: { size: 9, hasGravity: true, bounce: BOUNCE, collides: ['ball', 'peg', 'tiles'] },
      tray: { size: [TRAY.width, TRAY.height], type: 'static', overlaps: ['ball'], onContact },
    },
  });
  for (const { x, y } of PEGS) peer.spawn('peg', x, y);
  peer.spawn('tray', TRAY.x, TRAY.y);
  return (tick) => {
    if (tick % SPAWN_TICKS === 0) peer.spawn('ball', getBallX(tick), 100);
    peer.step();
  };
};
