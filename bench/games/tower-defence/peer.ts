import type { Actor } from '../../peers/peer.ts';
import { computeScale, launchActor, type PeerGame, updateActors } from '../common.ts';
import { CREEP_HEALTH, CREEP_SPEED, LEVEL, PATH, RANGE, RELOAD_TICKS } from './game.ts';
import { SHOT_SPEED, SHOT_TICKS, SPAWN_TICKS, TOWERS } from './game.ts';

export const createGame: PeerGame = (createPeer, stats) => {
  const damage = new WeakMap<Actor, number>();
  const onContact = (shot: Actor, creep: Actor): void => {
    peer.destroy(shot);
    if (damage.set(creep, (damage.get(creep) ?? 0) + 1).get(creep)! < CREEP_HEALTH) return;
    stats.events++;
    peer.destroy(creep);
  };
  const peer = createPeer({
    level: LEVEL,
    useTree: true,
    kinds: {
      creep: { size: 12, type: 'kinematic' },
      shot: { size: 4, type: 'kinematic', overlaps: ['creep'], onContact },
    },
  });
  const [creeps, shots]: Actor[][] = [[], []];
  const readyTicks = new Int32Array(TOWERS.length);
  const steerCreep = (creep: Actor): void => {
    const { x, y } = peer.getPosition(creep);
    const dx = PATH[creep.state + 1].x - x;
    const dy = PATH[creep.state + 1].y - y;
    if (dx * dx + dy * dy < 25 && ++creep.state === PATH.length - 1) return peer.destroy(creep);
    const scale = computeScale(dx, dy, CREEP_SPEED);
    peer.setVelocity(creep, dx * scale, dy * scale);
  };
  return (tick) => {
    updateActors(creeps, steerCreep);
    updateActors(shots, (shot) => ++shot.state === SHOT_TICKS && peer.destroy(shot));
    for (let index = 0; index < TOWERS.length; index++) {
      if (tick < readyTicks[index]) continue;
      const { x, y } = TOWERS[index];
      const targets = peer.findInCircle('creep', x, y, RANGE);
      if (targets.length === 0) continue;
      const target = peer.getPosition(targets.reduce((a, b) => (a.id < b.id ? a : b)));
      const scale = computeScale(target.x - x, target.y - y, SHOT_SPEED);
      shots.push(launchActor(peer, 'shot', x, y, (target.x - x) * scale, (target.y - y) * scale));
      readyTicks[index] = tick + RELOAD_TICKS;
    }
    if (tick % SPAWN_TICKS === 0) creeps.push(peer.spawn('creep', PATH[0].x, PATH[0].y));
    peer.step();
  };
};
