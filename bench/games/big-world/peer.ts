import type { Actor } from '../../peers/peer.ts';
import { GRAVITY } from '../../physics/workloads.js';
import { type PeerGame, updateWalker } from '../common.ts';
import { ENEMY_SPEED, PLAYER_SPEED } from './game.ts';
import { ENTITIES, LEVEL } from './layout.ts';

export const createGame: PeerGame = (createPeer, stats) => {
  const onContact = (coin: Actor): void => {
    stats.events++;
    peer.destroy(coin);
  };
  const walker = { size: [24, 32], hasGravity: true, collides: ['tiles'] } as const;
  const peer = createPeer({
    level: LEVEL,
    gravity: GRAVITY,
    kinds: { player: walker, enemy: walker, coin: { size: 10, type: 'static', overlaps: ['player'], onContact } },
  });
  const walkers = ENTITIES.map(({ kind, x, y }) => peer.spawn(kind, x, y)).filter(({ kind }) => kind !== 'coin');
  return () => {
    for (const actor of walkers) updateWalker(peer, actor, actor.kind === 'player' ? PLAYER_SPEED : ENEMY_SPEED);
    peer.step();
  };
};
