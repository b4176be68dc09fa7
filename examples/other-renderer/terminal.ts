// The core under a renderer and a loop of your own: here, characters in a terminal.
//   node examples/other-renderer/terminal.ts
import { setTimeout } from 'node:timers/promises';
import { cellAt, FixedClock, levelOf, type NamedInput, Recorder, type Simulation, tileAt, type World } from 'retick';
import game, { Coin, Score } from '../coin-run.ts';

/** A renderer only reads the world. */
export function render(world: Simulation): string {
  const { columns, rows } = levelOf(world);
  const grid = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column): string => (tileAt(world, column, row) ? '#' : '.')),
  );
  for (const object of world.objects) {
    const symbol = object.name === 'player' ? '@' : object.has(Coin) && 'o';
    const { column, row } = cellAt(world, object.x, object.y);
    if (symbol && grid[row]?.[column]) grid[row][column] = symbol;
  }
  return [...grid.map((row) => row.join('')), `Coins: ${world.get(Score).coins}`].join('\n');
}

/** A substitute for keyboard input. */
const bot = ({ tick }: World): NamedInput => ({ right: true, jump: tick >= 125 && tick < 175 });

/** Plays for two seconds, and returns a log for `retick replay`. `nextFrame` waits, and resolves to the elapsed seconds. */
export async function play(nextFrame: () => Promise<number>, show: (frame: string) => void): Promise<string> {
  const recorder = new Recorder(game);
  const clock = new FixedClock();
  while (recorder.world.tick < 240) {
    const ticks = Math.min(clock.advance(await nextFrame()), 240 - recorder.world.tick);
    for (let tick = 0; tick < ticks; tick++) recorder.step(bot(recorder.world));
    show(render(recorder.world));
  }
  return recorder.toString();
}

if (import.meta.main) {
  const nextFrame = async (): Promise<number> => {
    const start = performance.now();
    await setTimeout(30);
    return (performance.now() - start) / 1000;
  };
  await play(nextFrame, (frame) => (console.clear(), console.log(frame)));
}
