import type { Actor } from '../../peers/peer.ts';
import { launchActor, type PeerGame, updateActors } from '../common.ts';
import { fireVolley, LEVEL, LIFETIME_TICKS } from './game.ts';

export const createGame: PeerGame = (createPeer, stats) => {
  const onContact = (bullet: Actor): void => {
    stats.events++;
    peer.destroy(bullet);
  };
  const peer = createPeer({
    level: LEVEL,
    kinds: {
      ship: { size: 10, collides: ['tiles'] },
      bullet: { size: 4, type: 'kinematic', overlaps: ['ship'], onContact },
    },
  });
  const ship = peer.spawn('ship', 800, 600);
  const bullets: Actor[] = [];
  return (tick) => {
    updateActors(bullets, (bullet) => ++bullet.state === LIFETIME_TICKS && peer.destroy(bullet));
    peer.setVelocity(ship, 200 * Math.cos(tick / 120), 200 * Math.sin(tick / 120));
    fireVolley(tick, (x, y, vx, vy) => bullets.push(launchActor(peer, 'bullet', x, y, vx, vy)));
    peer.step();
  };
};
