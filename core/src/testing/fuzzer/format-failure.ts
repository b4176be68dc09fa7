import type { Failure } from './check-game.ts';
import { generateGame } from './generate-game.ts';
import { Run } from './trace.ts';

const MAX_CHANGES = 6;
const MAX_EVENTS = 12;

export function formatFailure({ id, mode, tick, message, changes }: Failure): string {
  const omitted = changes.length > MAX_CHANGES ? [`and ${changes.length - MAX_CHANGES} more`] : [];
  const lines = [`seed ${id.seed}, ${mode}, tick ${tick}: ${message}`, ...changes.slice(0, MAX_CHANGES), ...omitted];
  return lines.join('\n    ');
}

/** The scene of a failure, and the last events of its straight run before the failing tick ends. */
export async function formatScene({ id, tick, mode }: Failure): Promise<string> {
  const generated = await generateGame(id);
  const { tileSize, columns, rows, left, top, edges, startLevel, elements, levelRows } = generated.scene;
  const events: string[] = [];
  // A straight run that fails can only be played up to the tick before.
  const endTick = mode === 'straight' ? tick - 1 : tick;
  const run = endTick > 0 ? new Run(generated, false) : undefined;
  while (run && run.world.tick < endTick && run.player.step()) {
    events.push(...run.world.events.map(({ name, value = '' }) => `tick ${run.world.tick}: ${name} ${value}`));
  }
  return [
    `  level ${startLevel}: ${columns}x${rows} tiles of ${tileSize} px at ${left}, ${top}; ${JSON.stringify(edges)}`,
    ...[...levelRows].flatMap(([name, lines]) => [`rows of ${name}:`, ...lines]),
    ...[...elements].map(([key, description]) => `${key} ${description}`),
    ...events.slice(-MAX_EVENTS),
  ].join('\n    ');
}
