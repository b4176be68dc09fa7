// An LDtk level of 1000x161 tiles, with 10,000 coins and 500 patrolling enemies, all active. An event is a coin taken.
import { Body, component, defineGame, Platformer, prefab, Trigger } from 'retick';
import { ldtkLevel } from 'retick/levels';
import { ENEMIES, PLAYERS, Stats, TERRAIN } from '../common.ts';

export const [PLAYER_SPEED, ENEMY_SPEED] = [260, 60];

const Patrol = component('Patrol', {
  requires: [Platformer],
  update({ object }) {
    const controller = object.get(Platformer);
    controller.moveX = object.get(Body).wall === controller.facing ? -controller.facing : controller.facing;
  },
});

const Coin = component('Coin', {
  onTriggerEnter(self, _player, world) {
    world.get(Stats).events++;
    self.object.destroy();
  },
});

const createWalker = (layer: number, maxRun: number) =>
  prefab(Body({ width: 24, height: 32, layer, mask: TERRAIN }), Platformer({ player: 0, maxRun }), Patrol());

export default defineGame({
  id: 'big-world',
  singletons: [Stats],
  levels: {
    main: ldtkLevel('world.ldtk', {
      solid: { intGrid: ['stone'] },
      objects: {
        player: createWalker(PLAYERS, PLAYER_SPEED),
        enemy: createWalker(ENEMIES, ENEMY_SPEED),
        coin: prefab(Trigger({ radius: 10, mask: PLAYERS }), Coin()),
      },
    }),
  },
});
