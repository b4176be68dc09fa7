import type { Game } from '../../game/index.ts';
import { type Log, Player } from '../../replay/index.ts';
import type { GameObject } from '../../world/index.ts';
import { findPlayerObjects } from '../common/player-object.ts';
import type { BudgetTracker } from '../common/budget.ts';
import { isDiscrete } from '../common/state-features.ts';
import { getKind, type PlayerKey } from './observer.ts';

/** The objects that the players control, in each level that the log reaches in `game`. */
export function findPlayerKeys(game: Game, log: Log, budgetTracker: BudgetTracker): PlayerKey[] {
  const keys = new Map<string, PlayerKey>();
  const player = new Player(game, log);
  const { world } = player;
  const visitedLevels = new Set<string>();
  do {
    if (visitedLevels.has(world.level)) continue;
    visitedLevels.add(world.level);
    for (const { object } of findPlayerObjects(world, budgetTracker)) {
      if (!object) continue;
      const kind = getKind(object);
      const rank = world.objects.filter((other) => getKind(other) === kind).indexOf(object);
      keys.set(`${kind} ${rank}`, { kind, rank, fields: listDiscreteFields(object) });
    }
  } while (budgetTracker.tryConsumeTick() && tryStep(player));
  return [...keys.values()];
}

/** Returns false at the log's end or if the game throws, which is likely, since the log fails on this game. */
function tryStep(player: Player): boolean {
  try {
    return player.step();
  } catch {
    return false;
  }
}

function listDiscreteFields(object: GameObject): string[] {
  return object.objects.stores.flatMap(({ definition }) => {
    if (definition.options.cosmetic || !object.has(definition.type)) return [];
    return [...definition.layout.columns.values()].filter(isDiscrete).map(({ name }) => `${definition.name}.${name}`);
  });
}
