import type { Game } from '#core';
import { type OptionKeys, validateOptions } from '#core/state';
import { assertBrowserSupported } from '../dom/browser-support.ts';
import { PixiRenderer } from '../renderer/index.ts';
import { Shell } from '../ui/shell.ts';
import { GameHost } from './game-host.ts';
import { RUN_KEYS } from './page-session.ts';
import { Screen } from './screen.ts';
import type { MountOptions, Session } from './types.ts';

const MOUNT_KEYS: OptionKeys<MountOptions> = {
  ...RUN_KEYS,
  page: true,
  read: true,
  focus: true,
  into: true,
  guard: true,
};

/**
 * Plays a game inside an element, and records it. The game fills the element, or is 16:9 if that has no height.
 * If start-up fails, as in a browser without WebGL 2, the element shows the error and the promise rejects.
 */
export async function mount(element: HTMLElement, game: Game, options: MountOptions = {}): Promise<Session> {
  const { into, guard, focus = false } = options;
  const shell = new Shell(element, game.options.title ?? game.id);
  if (focus) shell.element.focus({ preventScroll: true });
  try {
    assertBrowserSupported();
    validateOptions('mount', options, MOUNT_KEYS);
    validateOptions('mount: into', into, { renderer: true, container: true });
    const renderer = await PixiRenderer.create({
      into,
      runPainter: guard && ((painter, ctx) => guard(() => painter(ctx))),
    });
    shell.signal.addEventListener('abort', () => renderer.destroy());
    if (!into) shell.element.prepend(renderer.canvas);
    const screen = new Screen(shell.element, renderer, into !== undefined, shell.signal);
    return await new GameHost(shell, screen, game, options).start(game);
  } catch (error) {
    shell.close();
    showFailure(element, error);
    throw error;
  }
}

/** Shows a start-up `error` inside `element`. */
export function showFailure(element: HTMLElement, error: unknown): void {
  new Shell(element, 'The game could not start').showError(error);
}
