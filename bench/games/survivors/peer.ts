import type { Actor } from '../../peers/peer.ts';
import { computeScale, launchActor, type PeerGame, updateActors } from '../common.ts';
import { CENTRE, CHASE_SPEED, CHASER_COUNT, getSpawnPoint, LEVEL } from './game.ts';
import { RELOAD_TICKS, SHOT_SPEED, SHOT_TICKS } from './game.ts';

export const createGame: PeerGame = (createPeer, stats) => {
  const onContact = (shot: Actor, chaser: Actor): void => {
    stats.events++;
    peer.destroy(chaser);
    peer.destroy(shot);
  };
  const peer = createPeer({
    level: LEVEL,
    useTree: true,
    kinds: {
      player: { size: 30, type: 'static' },
      chaser: { size: 10, collides: ['chaser', 'player', 'tiles'] },
      shot: { size: 4, type: 'kinematic', overlaps: ['chaser'], onContact },
    },
  });
  peer.spawn('player', CENTRE, CENTRE);
  const [chasers, shots]: Actor[][] = [[], []];
  const steerChaser = (chaser: Actor): void => {
    const { x, y } = peer.getPosition(chaser);
    const scale = computeScale(CENTRE - x, CENTRE - y, CHASE_SPEED);
    peer.setVelocity(chaser, (CENTRE - x) * scale, (CENTRE - y) * scale);
  };
  return (tick) => {
    updateActors(chasers, steerChaser);
    updateActors(shots, (shot) => ++shot.state === SHOT_TICKS && peer.destroy(shot));
    if (tick % RELOAD_TICKS === 0)
      shots.push(launchActor(peer, 'shot', CENTRE, CENTRE, SHOT_SPEED * Math.cos(tick), SHOT_SPEED * Math.sin(tick)));
    const { x, y } = getSpawnPoint(tick);
    if (chasers.length < CHASER_COUNT) chasers.push(peer.spawn('chaser', x, y));
    peer.step();
  };
};
