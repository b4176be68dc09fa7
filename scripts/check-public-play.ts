// Plays real platformer maps headless. Floors and walls are rows and columns of each map's own data.
import assert from 'node:assert/strict';
import { createWorld, defineGame, loadGame } from '../core/src/game/index.ts';
import { button } from '../core/src/input/index.ts';
import type { LevelSource } from '../core/src/levels/index.ts';
import { Platformer } from '../core/src/controllers/index.ts';
import { Body } from '../core/src/physics/index.ts';
import { ldtkLevel, tiledLevel } from '../core/src/readers/index.ts';
import type { ReadFile } from '../core/src/state/index.ts';
import { prefab } from '../core/src/world/index.ts';

export interface Walk {
  readonly name: string;
  readonly level: LevelSource;
  /** The top of the ground under the start. */
  readonly start: number;
  /** The ground and the wall at which a walk in `direction` ends. */
  readonly direction: 'left' | 'right';
  readonly floor: number;
  readonly wall: number;
}

const [WIDTH, HEIGHT] = [12, 14];
const playerPrefab = prefab('player', Body({ width: WIDTH, height: HEIGHT }), Platformer({ maxRun: 120 }));

export const WALKS: Walk[] = [
  {
    name: 'playing a Tiled platformer',
    level: tiledLevel('tiled/phaser/post-2/assets/tilemaps/platformer.tmx', {
      solid: { tileProperty: 'collides' },
      objects: { 'Spawn Point': playerPrefab },
    }),
    start: 7 * 32,
    direction: 'left',
    floor: 7 * 32,
    wall: 3 * 32,
  },
  {
    name: 'playing a Tiled platformer whose ground is objects',
    level: tiledLevel('tiled/melonjs/map/map1.tmx', {
      solid: { layer: 'Collision' },
      oneWay: { type: 'platform' },
      objects: { mainPlayer: playerPrefab },
    }),
    start: 980,
    direction: 'right',
    floor: 980,
    wall: 420,
  },
  {
    name: 'playing an LDtk platformer',
    level: ldtkLevel('ldtk/samples/Typical_2D_platformer_example.ldtk', {
      solid: { intGrid: ['dirt', 'stone'] },
      oneWay: { intGrid: 'ladder' },
      objects: { Player: playerPrefab },
    }),
    start: 13 * 16,
    direction: 'right',
    floor: 18 * 16,
    wall: 33 * 16,
  },
];

export async function checkWalk({ level, start, direction, floor, wall }: Walk, read: ReadFile): Promise<void> {
  const actions = { left: button(), right: button(), jump: button() };
  const world = createWorld(await loadGame(defineGame({ id: 'walk', actions, levels: { level } }), read));
  const player = world.find('player')!;
  const stepWithInput = (ticks: number, input: Record<string, boolean>): void => {
    for (let tick = 0; tick < ticks; tick++) world.step(input);
  };
  const assertGrounded = (ground: number, when: string): void => {
    const feet = player.y + HEIGHT / 2;
    assert.ok(
      player.get(Body).grounded && Math.abs(feet - ground) < 0.01,
      `${when}, the feet are at ${feet} and not on ${ground}`,
    );
  };
  stepWithInput(120, {});
  assertGrounded(start, 'After landing');
  stepWithInput(720, { [direction]: true });
  assertGrounded(floor, 'After the walk');
  assert.ok(
    Math.abs(Math.abs(player.x - wall) - WIDTH / 2) < 0.01,
    `The walk ended at ${player.x}, and not against ${wall}`,
  );
  const jumpBack = { [direction === 'left' ? 'right' : 'left']: true, jump: true };
  stepWithInput(6, jumpBack);
  assert.ok(player.y + HEIGHT / 2 < floor - 16, 'The jump did not leave the ground');
  stepWithInput(24, jumpBack);
  stepWithInput(120, {});
  assertGrounded(floor, 'After the jump');
  assert.ok(Math.abs(player.x - wall) > 2 * WIDTH, 'The jump did not move the player horizontally');
}
