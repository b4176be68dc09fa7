import type { Images } from './result.ts';
import { type Markup, markup, createTrustedMarkup } from './markup.ts';

/** The names of the stored version and the new one. */
export type Captions = readonly [expected: string, actual: string];

export const DEFAULT_CAPTIONS: Captions = ['Expected', 'Actual'];

const MODES = { slider: 'Slider', blink: 'Blink', diff: 'Difference', pair: 'Side by side' };

/** The IHDR chunk is at a fixed offset. */
function readPngSize(png: Uint8Array): [width: number, height: number] {
  const view = new DataView(png.buffer, png.byteOffset);
  return [view.getUint32(16), view.getUint32(20)];
}

function renderLayer(role: string, caption: string, png: Uint8Array, overlay?: Markup): Markup {
  const data = createTrustedMarkup(Buffer.from(png).toString('base64'));
  const image = markup`<img alt="${caption.toLowerCase()}" style="--image-width:${readPngSize(png)[0]}" src="data:image/png;base64,${data}">`;
  return markup`<div class="layer ${role}">${image}<span class="tag">${caption}</span>${overlay}</div>`;
}

/** Renders one frame's images. Each is embedded once, and the style sheet lays them out for each mode. */
export function renderViewer({ expected, actual, diff, bounds }: Images, [before, after]: Captions): Markup {
  const [width, height] = readPngSize(diff ?? actual);
  const sizeStyle = `--width:${width};--height:${height}`;
  if (!expected || !diff || !bounds) {
    return markup`<figure class="viewer" style="${sizeStyle}"><div class="stage">${renderLayer('actual', after, actual)}</div></figure>`;
  }
  const boundsStyle = `--x:${bounds.x};--y:${bounds.y};--bounds-width:${bounds.width};--bounds-height:${bounds.height}`;
  // The divider starts in the middle of the change, so that both versions of it are in view.
  const split = Math.round((200 * (bounds.x + bounds.width / 2)) / width) / 2;
  const outline = markup`<i class="bounds" style="${boundsStyle}"></i>`;
  const buttons = Object.entries(MODES).map(
    ([mode, label]) =>
      markup`<button data-mode="${mode}" aria-pressed="${String(mode === 'slider')}">${label}</button>`,
  );
  return markup`<figure class="viewer" data-mode="slider" style="${sizeStyle};--split:${split}%">
<div class="modes" role="group" aria-label="View">${buttons}</div>
<div class="stage">${renderLayer('expected', before, expected)}${renderLayer('actual', after, actual)}
${renderLayer('diff', 'Diff', diff, outline)}${outline}
<input type="range" min="0" max="100" step="0.5" value="${split}" aria-label="${before} on the left, ${after.toLowerCase()} on the right">
</div></figure>`;
}
