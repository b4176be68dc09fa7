// A log of meadow on a canvas that fills the page. It draws only on request, so the page is otherwise idle.
import { loadArt, loadGame, parseLog, Player, Stage } from 'retick';
import { fetchFiles, PixiRenderer } from 'retick/pixi';
import defined from '../../../fixtures/meadow/game.ts';

async function start(log: string): Promise<void> {
  const read = fetchFiles((path) => path);
  const game = await loadGame(defined, read);
  await loadArt(game, read);
  const player = new Player(game, parseLog(log), { cosmetics: true });
  const stage = new Stage(game.view, innerWidth, innerHeight);
  const renderer = await PixiRenderer.create();
  Object.assign(renderer.canvas.style, { position: 'fixed', left: 0, top: 0 });
  document.body.append(renderer.canvas);
  Object.assign(globalThis, {
    seek: (tick: number) => void player.seek(tick),
    draw: () => renderer.draw(stage.draw(player.world)),
  });
}

Object.assign(globalThis, { start });
