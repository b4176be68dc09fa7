export const SCRIPT = `
addEventListener('input', ({ target }) => target.closest('.viewer').style.setProperty('--split', target.value + '%'));
addEventListener('click', async ({ target }) => {
  if (target.matches('button[data-mode]')) {
    target.closest('.viewer').dataset.mode = target.dataset.mode;
    for (const button of target.parentNode.children) button.ariaPressed = button === target;
  } else if (target.matches('.copy')) {
    const code = target.previousElementSibling;
    getSelection().selectAllChildren(code);
    await navigator.clipboard.writeText(code.textContent);
    target.textContent = 'Copied';
    setTimeout(() => (target.textContent = 'Copy'), 1500);
  }
});`;

const PAGE_STYLE = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f4f5f8, #12141a); --card: light-dark(#fff, #1b1e27); --inset: light-dark(#f0f2f6, #252935);
  --line: light-dark(#dfe2ea, #323746); --text: light-dark(#1b1f2a, #e8eaf1); --muted: light-dark(#5d6578, #9aa2b6);
  --failure: light-dark(#c81e4b, #ff7d9c); --success: light-dark(#14794f, #5fd6a0);
  --mono: ui-monospace, 'SF Mono', Menlo, Consolas, 'DejaVu Sans Mono', monospace;
}
* { box-sizing: border-box; margin: 0; }
body {
  display: grid; grid-template-columns: 16rem minmax(0, 1fr); gap: 2rem; align-items: start; max-width: 110rem;
  margin: auto; padding: 2rem; background: var(--page); color: var(--text); font: 15px/1.5 system-ui, sans-serif;
  overflow-wrap: anywhere;
}
header { position: sticky; top: 2rem; }
.brand { color: var(--muted); font: 600 .8rem var(--mono); }
h1 { margin: .3rem 0 .8rem; font-size: 1.45rem; line-height: 1.2; letter-spacing: -.02em; }
.meter {
  height: 6px; margin-bottom: .5rem; border-radius: 3px;
  background: linear-gradient(90deg, var(--failure) calc(var(--failed) * 100%), var(--success) 0);
}
.note, small, dt { color: var(--muted); font-size: .82rem; font-weight: 400; }
nav { max-height: calc(100vh - 14rem); margin: 1rem -.6rem 0; overflow: auto; }
nav a { display: grid; padding: .4rem .6rem; border-radius: 8px; color: inherit; font-size: .9rem; text-decoration: none; }
nav a:hover { background: var(--card); }
section { margin-bottom: 1.5rem; border: 1px solid var(--line); border-radius: 12px; background: var(--card); scroll-margin: 1rem; }
h2 { padding: .9rem 1.25rem; font: 600 1rem var(--mono); }
article, dl { padding: 1rem 1.25rem; border-top: 1px solid var(--line); }
h3 { display: flex; gap: .6rem; align-items: baseline; margin-bottom: .4rem; font-size: 1rem; }
.kind {
  flex: none; padding: .1rem .55rem; border-radius: 1rem; color: var(--failure); font-size: .75rem;
  background: color-mix(in srgb, var(--failure) 13%, transparent);
}
.kind.success { color: var(--success); background: color-mix(in srgb, var(--success) 13%, transparent); }
.message { white-space: pre-wrap; font-size: .92rem; }
.message.error, .message.input { font: .82rem/1.6 var(--mono); }
.evidence { display: flex; flex-wrap: wrap; gap: 1.25rem; align-items: start; }
.evidence:not(:empty) { margin-top: .9rem; }
.changes { flex: 1 1 32rem; overflow: hidden; border: 1px solid var(--line); border-radius: 8px; }
table { width: 100%; table-layout: fixed; border-spacing: 0; font: .78rem/1.4 var(--mono); text-align: left; }
th, td { padding: .35rem .7rem; font-weight: 400; }
summary { padding: .35rem .7rem; border-top: 1px solid var(--line); background: var(--inset); font-size: .82rem; cursor: pointer; }
thead th { background: var(--inset); color: var(--muted); font-family: system-ui, sans-serif; }
tbody tr > * { border-top: 1px solid var(--line); }
td { color: var(--success); }
td + td { color: var(--failure); }
dl { display: grid; grid-template-columns: max-content 1fr; gap: .4rem 1rem; align-items: center; }
dd { display: flex; gap: .5rem; align-items: center; justify-content: space-between; padding: .25rem .25rem .25rem .7rem; border-radius: 8px; background: var(--inset); }
code { font: .8rem var(--mono); white-space: pre-wrap; }
button { flex: none; padding: .3rem .7rem; border: 0; border-radius: 6px; background: none; color: var(--muted); font: 500 .8rem system-ui, sans-serif; cursor: pointer; }
button:hover, [aria-pressed=true] { background: var(--card); color: var(--text); box-shadow: 0 1px 3px #0003; }
@media (width < 56rem) {
  body { grid-template-columns: minmax(0, 1fr); gap: 1rem; padding: 1rem; }
  header { position: static; }
  dl { grid-template-columns: 1fr; }
}`;

const VIEWER_STYLE = `
.viewer { flex: 2 1 34rem; min-width: 0; max-width: max(21rem, min(max(22rem, var(--height) * 1px), 80vh) * var(--width) / var(--height)); }
.modes { display: inline-flex; margin-bottom: .6rem; padding: 3px; border-radius: 8px; background: var(--inset); }
.stage { position: relative; display: grid; overflow: hidden; border-radius: 8px; outline: 1px solid var(--line); }
.stage:has(:focus-visible) { outline: 2px solid Highlight; }
.layer {
  position: relative; grid-area: 1 / 1; aspect-ratio: var(--width) / var(--height);
  background: repeating-conic-gradient(var(--inset) 0 25%, var(--card) 0 50%) 0 0 / 16px 16px;
}
img { display: block; width: calc(100% * var(--image-width) / var(--width)); }
.tag { position: absolute; bottom: .5rem; left: .5rem; padding: 0 .5rem; border-radius: 5px; background: #000b; color: #fff; font-size: .75rem; }
.bounds {
  position: absolute; outline: 2px solid #ff0060; outline-offset: 4px;
  left: calc(100% * var(--x) / var(--width)); top: calc(100% * var(--y) / var(--height));
  width: calc(100% * var(--bounds-width) / var(--width)); height: calc(100% * var(--bounds-height) / var(--height));
}
.viewer:not([data-mode=diff]) .diff, .viewer:not([data-mode=slider]) :is(input, .stage > .bounds) { display: none; }
input { position: absolute; inset: 0; width: 100%; height: 100%; opacity: 0; cursor: ew-resize; }
[data-mode=slider] .actual { clip-path: inset(0 0 0 var(--split)); }
[data-mode=slider] .actual .tag { left: auto; right: .5rem; }
[data-mode=slider] > .stage::before, [data-mode=slider] > .stage::after {
  content: ''; position: absolute; z-index: 1; top: 50%; left: var(--split); width: 2px; height: 100%; translate: -50% -50%;
  background: #fff; box-shadow: 0 0 4px #0008; pointer-events: none;
}
[data-mode=slider] > .stage::after { width: 12px; height: 36px; border-radius: 6px; }
[data-mode=blink] .actual { animation: blink 1s steps(1) infinite; }
@keyframes blink { 50% { opacity: 0; } }
.viewer[data-mode=pair] { flex-basis: 100%; max-width: none; }
[data-mode=pair] > .stage { grid-template-columns: 1fr 1fr; gap: 4px; }
[data-mode=pair] .layer { grid-area: auto; }
.map .viewer { max-width: calc(var(--width) * 1px); }
.map .tag { display: none; }`;

export const STYLE = PAGE_STYLE + VIEWER_STYLE;
