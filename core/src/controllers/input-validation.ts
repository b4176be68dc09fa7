import { GameError } from '../state/index.ts';
import type { GameObject } from '../world/index.ts';

/** Throws if `player` does not exist or the game has none of `actions`, since the object would silently never move. */
export function validateControllerActions(
  object: GameObject,
  controller: string,
  player: number,
  actions: readonly string[],
): void {
  const { input } = object.world;
  if (player === 0) return;
  const owner = `${object.label}.${controller}`;
  if (player > input.players) {
    throw new GameError(
      `${owner} is for player ${player}. Set \`players\` in defineGame, which is now ${input.players}.`,
    );
  }
  if (input.isEmpty || actions.some((action) => input.has(action))) return;
  throw new GameError(
    `${owner} reads the actions ${actions.join(', ')}, and the game has none of them. ` +
      'Define those actions, or set `player: 0` and assign moveX and moveY in code.',
  );
}
