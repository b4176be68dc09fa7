export const THEME = {
  base: '#12141c',
  raised: '#1f2330',
  line: '#2a2f40',
  text: '#dde1ee',
  dim: '#8f97b2',
  accent: '#ffd166',
  good: '#63d9a0',
  bad: '#ff7b7b',
  ghost: '#d9b8ff',
  tuned: '#ff7ab8',
  tapped: '#7de3ff',
  font: 'system-ui, sans-serif',
  mono: 'ui-monospace, SFMono-Regular, Menlo, Consolas, "DejaVu Sans Mono", monospace',
};

const { base, raised, line, text, dim, accent, good, bad, ghost, tuned, tapped, font, mono } = THEME;

/** The minimum height of the bottom panel. */
const BOTTOM = 'clamp(150px, 29vh, 208px)';

const LAYOUT = `
:root.rt-open { --rt-side: clamp(256px, 26vw, 312px); --rt-bottom: var(--rt-measured, ${BOTTOM}); overflow: hidden; }
:root.rt-open #game { contain: none; }
:root.rt-open .retick {
  position: fixed; z-index: 10; inset: 0 auto auto 0; width: calc(100% - var(--rt-side));
  height: calc(100% - var(--rt-bottom)); aspect-ratio: auto; background: #000;
}
:root.rt-open .retick-toolbar { max-width: 72%; }
:root.rt-review .retick { cursor: crosshair; }
:root.rt-review .retick :is(.retick-menu, .retick-touch), :root.rt-review .retick::after { display: none !important; }
.rt { font: 12px/1.4 ${font}; color: ${text}; color-scheme: dark; text-align: left; }
.rt * { box-sizing: border-box; scrollbar-width: thin; scrollbar-color: #3a4058 transparent; }
.rt :where(ul, p, pre) { margin: 0; padding: 0; list-style: none; }
.rt [hidden] { display: none !important; }
.rt :focus-visible { outline: 2px solid ${accent}; outline-offset: -1px; }
.rt-bottom, .rt-side { position: fixed; z-index: 11; display: flex; flex-direction: column; background: ${base}; }
.rt-bottom { inset: auto 0 0; min-height: ${BOTTOM}; border-top: 1px solid ${line}; user-select: none; }
.rt-side { inset: 0 0 var(--rt-bottom) auto; width: var(--rt-side); border-left: 1px solid ${line}; }
.rt-grow { flex: 1; min-width: 0; overflow: hidden; text-overflow: ellipsis; }
.rt-dim { color: ${dim}; white-space: nowrap; }
.rt-scroll { flex: 1; min-height: 0; overflow: hidden auto; }
.rt-row { display: flex; gap: 6px; align-items: center; margin: 0; padding: 8px 10px; }
.rt-scroll + .rt-row { border-top: 1px solid ${line}; }
.rt .rt-empty, .rt .rt-note { padding: 12px; color: ${dim}; }
`;

const CONTROLS = `
.rt-button, .rt-text {
  flex: none; height: 26px; padding: 0 10px; border: 1px solid ${line}; border-radius: 6px; font: inherit;
  color: inherit; background: ${raised}; white-space: nowrap;
}
.rt-button.rt-grow, .rt-text.rt-grow { flex: 1; }
.rt-text { width: 88px; background: #0c0e14; }
.rt-button { cursor: pointer; }
.rt-button:hover { background: #2c3246; }
select.rt-button { padding: 0 4px 0 6px; max-width: 74px; }
select.rt-grow { max-width: none; }
.rt-icon { display: inline-grid; place-items: center; width: 28px; padding: 0; border-color: transparent; background: none; }
.rt-icon svg { width: 14px; height: 14px; fill: currentColor; }
.rt-primary { border-color: transparent; font-weight: 600; color: #1b1605; background: ${accent}; }
.rt-primary:hover { background: #ffe09a; }
.rt-button[aria-disabled=true] { border-color: ${line}; color: #69708a; background: none; cursor: default; }
`;

const TIMELINE = `
.rt-transport { flex: none; display: flex; flex-wrap: wrap; gap: 6px; align-items: center; padding: 7px 14px 3px 10px; }
.rt-steps { display: flex; border: 1px solid ${line}; border-radius: 7px; background: ${raised}; }
.rt-steps .rt-icon { height: 24px; }
.rt-steps .rt-play { width: 36px; color: ${accent}; }
.rt-clock { flex: none; display: flex; gap: 9px; align-items: baseline; min-width: 168px; padding: 0 8px; font: 11px ${mono}; }
.rt-clock b { font-size: 14px; font-weight: 600; }
.rt-status { flex: 1; min-width: 130px; padding: 0 8px; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; color: ${dim}; }
.rt-status::before { content: ''; display: inline-block; width: 7px; height: 7px; margin-right: 7px; border-radius: 50%; background: currentColor; }
.rt-status[data-tone=live]::before { background: ${bad}; }
.rt-status[data-tone=bad] { color: ${bad}; }
.rt-status[data-tone=ghost] { color: ${ghost}; }
.rt-timeline { flex: 1; display: flex; flex-direction: column; }
.rt-whole { display: flex; align-items: center; padding: 0 8px 0 14px; }
.rt-whole .rt-icon { height: 22px; color: ${dim}; }
.rt-overview {
  flex: 1; min-width: 0; height: 20px; margin: 0; appearance: none; cursor: pointer;
  background: linear-gradient(90deg, ${accent} var(--playhead), #4a516c 0 var(--scanned), ${raised} 0) center / calc(100% - 12px) 3px no-repeat;
}
.rt .rt-overview:focus-visible { outline: none; --ring: 0 0 0 2px ${base}, 0 0 0 4px ${accent}; }
.rt-overview::-webkit-slider-thumb { appearance: none; width: 12px; height: 12px; border-radius: 50%; background: #fff; box-shadow: var(--ring, none); }
.rt-overview::-moz-range-thumb { width: 12px; height: 12px; border: 0; border-radius: 50%; background: #fff; box-shadow: var(--ring, none); }
.rt-lanes { flex: 1; min-height: min(var(--min-height, 0px), 30vh); position: relative; margin-bottom: 8px; }
.rt-lanes canvas { position: absolute; width: 100%; height: 100%; cursor: col-resize; touch-action: none; }
`;

const PANELS = `
.rt-side > header { display: flex; align-items: center; padding: 0 6px 0 2px; border-bottom: 1px solid ${line}; }
.rt-tabs { flex: 1; min-width: 0; display: flex; }
.rt-tabs .rt-button { flex: 0 1 62px; min-width: 0; height: 36px; padding: 0; border: 0; border-radius: 0; color: ${dim}; background: none; }
.rt-tabs .rt-button:focus-visible { outline: none; color: ${accent} !important; background-color: ${raised} !important; }
.rt-tabs .rt-button:hover { color: ${text}; }
.rt-tabs .rt-button[aria-selected=true] { color: #fff; background: linear-gradient(${accent} 0 0) bottom / 100% 2px no-repeat; }
.rt-panel { flex: 1; min-height: 0; display: flex; flex-direction: column; }
.rt-fields li, .rt-keys li { display: flex; gap: 6px; align-items: center; height: 22px; padding: 0 8px 0 12px; white-space: nowrap; }
.rt-fields li { font: 11.5px ${mono}; color: #aab1c9; }
.rt-fields li:is(:hover, :focus-within) { background: ${raised}; }
.rt-value { max-width: 50%; overflow: hidden; text-overflow: ellipsis; color: #fff; }
.rt-moved { color: ${accent}; }
.rt-fields .rt-button { height: 18px; padding: 0 6px; border-color: transparent; font: 11px ${font}; color: #767e9a; background: none; }
.rt-fields li:is(:hover, :focus-within) .rt-button { border-color: ${good}; color: ${good}; }
.rt-fields .rt-button:disabled { visibility: hidden; }
.rt kbd { min-width: 20px; padding: 1px 5px; border: 1px solid #3a4058; border-radius: 4px; font: 11px/14px ${font}; text-align: center; background: ${raised}; }
.rt .rt-marks { padding: 6px; }
.rt-marks li { display: flex; align-items: center; }
.rt-marks .rt-button:first-child {
  flex: 1; min-width: 0; display: flex; gap: 8px; align-items: center; height: auto; padding: 4px 6px; border: 0;
  font: 11.5px/1.5 ${mono}; text-align: left;
}
.rt-marks .rt-button:not(:hover) { background: none; }
.rt-marks .rt-icon { color: ${dim}; }
.rt-marks small { display: block; font-size: inherit; color: ${bad}; }
.rt-marks i { flex: none; width: 9px; height: 9px; border-radius: 50%; background: ${good}; }
.rt-marks .rt-frame { border-radius: 2px; background: ${accent}; }
.rt-marks .rt-failed { background: ${bad}; }
.rt-figures { margin: 8px 12px; border-spacing: 0 2px; font: 11.5px ${mono}; text-align: right; }
.rt-figures th { font: 11px ${font}; color: ${dim}; text-align: right; }
.rt-figures th:first-child { text-align: left; }
.rt-figures .rt-full th { color: ${tuned}; }
.rt-figures .rt-tapped th { color: ${tapped}; }
.rt-pane {
  --tp-base-background-color: ${base}; --tp-base-shadow-color: transparent; --tp-base-border-radius: 0;
  --tp-base-font-family: ${mono}; --tp-container-background-color: ${raised}; --tp-container-foreground-color: ${text};
  --tp-label-foreground-color: #aab1c9; --tp-input-background-color: ${raised}; --tp-input-foreground-color: #fff;
  --tp-button-background-color: #8f97b2; --tp-blade-value-width: 52%; --tp-blade-horizontal-padding: 4px;
  --tp-blade-border-radius: 4px; --tp-container-unit-size: 20px; --tp-groove-foreground-color: ${line};
}
.rt-pane .tp-lblv_l { padding-right: 4px; text-overflow: ellipsis; }
.rt-pane .tp-sldtxtv_t { flex: 0 0 54px; }
.rt-pane .rt-changed { --lbl-fg: ${tuned}; --in-fg: ${tuned}; --btn-bg: ${tuned}; }
`;

const NOTICE = `
.rt-notice {
  position: fixed; z-index: 12; left: 12px; right: calc(var(--rt-side, 0px) + 12px); bottom: calc(var(--rt-bottom, 0px) + 12px);
  display: grid; gap: 6px; justify-items: center; pointer-events: none; font-size: 13px;
}
.rt-notice > div:not(:empty) {
  position: relative; max-width: min(760px, 100%); max-height: 45vh; overflow: auto; padding: 8px 14px;
  border: 1px solid #3a4058; border-radius: 8px; background: ${base}; box-shadow: 0 6px 24px #0007;
}
.rt-notice p { white-space: pre-wrap; overflow-wrap: anywhere; }
.rt-notice > [role=alert]:not(:empty) { padding-right: 40px; border-color: ${bad}; pointer-events: auto; }
.rt-notice b { color: ${bad}; font-weight: 600; }
.rt-notice [role=alert] p { font: 12px/1.6 ${mono}; }
.rt-notice pre { overflow: auto; font: 11px/1.6 ${mono}; color: ${dim}; }
.rt-notice .rt-icon { position: absolute; top: 4px; right: 4px; }
`;

const CARDS = `
.rt-repair, .rt-dialog { padding: 10px 14px 4px; border: 1px solid #3a4058; border-radius: 8px; background: ${base}; box-shadow: 0 6px 24px #0007; }
.rt-repair {
  position: fixed; z-index: 11; top: 44px; left: 12px; width: min(340px, 100% - var(--rt-side) - 24px);
  max-height: calc(100% - var(--rt-bottom) - 56px); overflow: auto;
}
.rt-repair b { color: ${accent}; font-weight: 600; }
.rt-repair[data-tone=good] b { color: ${good}; }
.rt-repair[data-tone=bad] b { color: ${bad}; }
.rt-repair progress { accent-color: ${accent}; }
.rt-dialog { width: 400px; }
.rt-dialog::backdrop { background: #0008; }
:is(.rt-repair, .rt-dialog) p { white-space: pre-wrap; overflow-wrap: anywhere; }
:is(.rt-repair, .rt-dialog) .rt-row { flex-wrap: wrap; justify-content: end; padding-inline: 0; }
`;

export const TOOLS_CSS = LAYOUT + CONTROLS + TIMELINE + PANELS + NOTICE + CARDS;
