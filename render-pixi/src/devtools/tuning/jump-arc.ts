import {
  Body,
  button,
  createWorld,
  defineGame,
  type GameObject,
  Platformer,
  prefab,
  textLevel,
  TICKS_PER_SECOND,
} from '#core';
import { getFields, type View } from '#core/world';

/** With no gravity, a jump would never end. */
const MAX_TICKS = 5 * TICKS_PER_SECOND;

/** A jump to the right at full speed over flat ground. */
export interface Arc {
  /** Offsets from the take-off point, one per tick. y points down. */
  readonly points: readonly { readonly x: number; readonly y: number }[];
  readonly height: number;
  readonly distance: number;
  readonly seconds: number;
}

const TUNABLES = [...Platformer.definition.layout.columns.values()].filter(({ field }) => field.tunable);

/** A level with one ground tile and no obstacles. */
const JUMP_GAME = defineGame({
  id: 'jump-arc',
  actions: { right: button(), jump: button() },
  levels: {
    room: textLevel(
      ['P', '#'],
      { '#': 'solid', P: prefab('jumper', Body({ width: 20, height: 20 }), Platformer()) },
      { edges: { left: 'open', right: 'open', bottom: 'open' } },
    ),
  },
  start(world) {
    const jumper = world.find('jumper')!;
    jumper.get(Body).vx = jumper.get(Platformer).maxRun;
  },
});

/** The current tunable values of the object's `Platformer`. */
export function readPlatformerTuning(object: GameObject): Record<string, number> {
  const fields = getFields(object.get(Platformer) as unknown as View);
  return Object.fromEntries(TUNABLES.map(({ name }) => [name, fields[name] as number]));
}

/** Steps the real controller until it returns to its starting height. */
export function simulateJump(tuning: Readonly<Record<string, number>>, heldTicks: number): Arc {
  const world = createWorld(JUMP_GAME, { tuning });
  const jumper = world.find('jumper')!;
  const start = { x: jumper.x, y: jumper.y };
  const points = [{ x: 0, y: 0 }];
  do {
    world.step({ right: true, jump: world.tick < heldTicks });
    points.push({ x: jumper.x - start.x, y: Math.min(0, jumper.y - start.y) });
  } while (points.at(-1)!.y < 0 && world.tick < MAX_TICKS);
  const height = Math.max(...points.map(({ y }) => -y));
  return { points, height, distance: points.at(-1)!.x, seconds: world.tick / TICKS_PER_SECOND };
}
