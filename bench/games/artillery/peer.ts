import type { Actor } from '../../peers/peer.ts';
import { TILE } from '../../physics/workloads.js';
import { launchActor, type PeerGame, updateWalker } from '../common.ts';
import { forEachBlastCell, getShellX, GRAVITY, LEVEL, SHELL_TICKS, WALK_SPEED, WALKERS } from './game.ts';

export const createGame: PeerGame = (createPeer, stats) => {
  const onContact = (shell: Actor): void => {
    const { x, y } = peer.getPosition(shell);
    forEachBlastCell(Math.floor(x / TILE), Math.floor(y / TILE), peer.removeTile);
    stats.events++;
    peer.destroy(shell);
  };
  const peer = createPeer({
    level: LEVEL,
    gravity: GRAVITY,
    isDestructible: true,
    kinds: {
      walker: { size: [20, 30], hasGravity: true, collides: ['tiles'] },
      shell: { size: 5, hasGravity: true, collides: ['tiles'], onContact },
    },
  });
  const walkers = WALKERS.map(({ x, y }) => peer.spawn('walker', x, y));
  return (tick) => {
    for (const walker of walkers) updateWalker(peer, walker, WALK_SPEED);
    if (tick % SHELL_TICKS === 0) launchActor(peer, 'shell', getShellX(tick), 300, 80, 0);
    peer.step();
  };
};
