import { createWorld, fitView } from '#core';
import { escapeHtml } from '../io/escape-html.ts';
import { createFrameRenderer } from '../media/draw-frame.ts';
import { runGameCode, loadProject } from '../project/index.ts';
import { type DocumentParts, ICON } from './document.ts';
import { ROUTE_PREFIX } from './play-entry.ts';
import type { SiteGame } from './site-game.ts';

const DESCRIPTIONS = new Map([
  ['meadow', 'A platformer with slopes, lifts, wall jumps and a dash.'],
  ['salvage', 'An endless top-down world, with a shop and saved games.'],
  ['cavern', 'Pixel art: a Tiled map and a sprite sheet.'],
  ['ledges', 'The smallest one, to read first. A bot plays until you do.'],
]);

const CSS = `
* { box-sizing: border-box; }
body {
  display: grid; grid-template: auto minmax(300px, 1fr) auto auto / minmax(0, 1fr); gap: 14px; max-width: 1400px; margin: auto;
  padding: 18px 28px 22px; color: #f4f5fb; font: 15px/1.4 ui-rounded, system-ui, sans-serif; --retick-font: system-ui;
}
html { background: radial-gradient(120% 70% at 50% 0, #1d2340, #0c0e18) fixed #0c0e18; }
header { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 12px; }
header svg { width: 30px; }
h1 { margin: 0; font-size: 24px; letter-spacing: -.02em; }
header p { margin: 0; color: #a9afcc; }
#game { height: auto; overflow: clip; border-radius: 14px; background: #000; box-shadow: 0 0 0 1px #ffffff1c, 0 16px 50px #0007; contain: size; }
#keys { display: flex; flex-wrap: wrap; justify-content: center; gap: 6px 20px; min-height: 24px; margin: 0; padding: 0; color: #a9afcc; list-style: none; }
body:has(#game kbd) #keys { visibility: hidden; height: 0; min-height: 0; }
#keys kbd { margin-right: 7px; }
nav { display: grid; grid-template-columns: repeat(auto-fit, minmax(250px, 1fr)); gap: 12px; }
nav a {
  display: grid; grid-template: auto 1fr / 112px 1fr; gap: 0 12px; padding: 8px; border-radius: 12px; color: inherit;
  text-decoration: none; background: #ffffff0b; transition: background .15s;
}
nav a:hover, nav a:focus-visible { background: #ffffff1c; }
nav a[aria-current] { box-shadow: inset 0 0 0 2px #ffd166; }
nav img { grid-row: span 2; width: 112px; height: 78px; border-radius: 7px; object-fit: cover; background: #0006; }
nav img:not([src]) { visibility: hidden; }
nav span { font-size: 12.5px; line-height: 1.3; color: #a9afcc; }
@media (max-width: 700px), (max-height: 480px) {
  body { height: auto; grid-template-rows: auto min(100svh - 68px, 135vw) auto; padding: 12px; }
  header p { font-size: 13px; }
}
@media (max-height: 480px) { header p { display: none; } }
@media (pointer: coarse) { #keys { display: none; } }
`;

/** The page that lists the samples and runs `activeGame`. */
export function renderGallery(
  samples: readonly SiteGame[],
  activeGame: SiteGame,
): Pick<DocumentParts, 'head' | 'body'> {
  const renderCard = ({ id, title }: SiteGame): string =>
    `<a href="/?game=${id}"${id === activeGame.id ? ' aria-current="page"' : ''}>
      <img alt="" data-src="${ROUTE_PREFIX}/thumbnail/${id}"><b>${escapeHtml(title)}</b><span>${DESCRIPTIONS.get(id) ?? ''}</span>
    </a>`;
  return {
    head: `<style>${CSS}</style>`,
    body: `<header>${ICON}<h1>Retick</h1><p>Every play is recorded. Save it, replay it bit for bit, keep it as a test.</p></header>
      <main id="game"></main><ul id="keys"></ul><nav aria-label="Samples">${samples.map(renderCard).join('')}</nav>`,
  };
}

/** The samples in the order of their cards. */
export function sortSampleIds(ids: readonly string[]): string[] {
  return [...new Set([...DESCRIPTIONS.keys(), ...ids])].filter((id) => ids.includes(id));
}

/** A PNG of a game's first frame. */
export async function renderThumbnail(location: SiteGame): Promise<Uint8Array> {
  const [{ encodePng }, project] = await Promise.all([import('#node'), loadProject(location)]);
  await project.loadArt();
  const size = { width: 448, height: 312 };
  const world = runGameCode(() =>
    createWorld(project.game, { cosmetics: true, view: fitView(project.game.view, size.width, size.height) }),
  );
  return encodePng((await createFrameRenderer(world, size))());
}
