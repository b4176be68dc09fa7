/** Variables have zero specificity, so any page rule overrides them. */
export const SHELL_CSS = `
:where(.retick) {
  --retick-accent: #ffd166; --retick-panel: #161a2b; --retick-text: #f4f5fb;
  --retick-font: ui-rounded, system-ui, sans-serif;
  --retick-device-left: 0px; --retick-device-top: 0px; --retick-device-right: 0px; --retick-device-bottom: 0px;
  --retick-safe-left: 0px; --retick-safe-top: 0px; --retick-safe-right: 0px; --retick-safe-bottom: 0px;
}
.retick {
  position: relative; width: 100%; height: 100%; overflow: clip; container-type: size; isolation: isolate;
  outline: none; color: var(--retick-text); font: 16px/1.35 var(--retick-font); text-align: left;
  -webkit-user-select: none; user-select: none; -webkit-tap-highlight-color: transparent; aspect-ratio: 16 / 9;
}
.retick * { box-sizing: border-box; }
.retick > canvas, .retick-hud { position: absolute; inset: 0; width: 100%; height: 100%; pointer-events: none; }
:where(.retick-hud) {
  padding: max(12px, var(--retick-safe-top)) max(12px, var(--retick-safe-right))
    max(12px, var(--retick-safe-bottom)) max(12px, var(--retick-safe-left));
}
.retick-inset-probe {
  position: absolute; visibility: hidden;
  padding: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom) env(safe-area-inset-left);
}
:where(.retick button) { touch-action: manipulation; }
:where(.retick-hud :is(button, a, input, select, textarea)) { pointer-events: auto; }
.retick-prompt {
  display: inline-block; min-width: 1.7em; padding: .1em .45em; border-radius: .35em; font: 700 .85em/1.4 var(--retick-font);
  text-align: center; color: #1b1e2e; background: #f4f5fb; box-shadow: 0 2px 0 #8e93ad; text-shadow: none;
}
.retick[data-device=gamepad] .retick-prompt { border-radius: 1em; }

.retick-toolbar {
  position: absolute; z-index: 4; max-width: 60%; pointer-events: none;
  top: calc(var(--retick-device-top) + 4px); right: calc(var(--retick-device-right) + 8px);
  display: flex; flex-wrap: wrap; justify-content: end; gap: 6px;
}
.retick-tool {
  padding: 6px 11px; border: 0; border-radius: 99px; font: 600 12px/16px var(--retick-font); color: inherit;
  background: color-mix(in srgb, var(--retick-panel) 66%, transparent); cursor: pointer; pointer-events: auto;
  transition: padding .12s, margin .12s, line-height .12s, color .12s, opacity .12s;
}
.retick:not([data-device=touch]) .retick-toolbar[data-corner^=bottom] {
  top: auto; bottom: calc(var(--retick-device-bottom) + 4px); --folded-margin: 24px 0;
}
.retick-toolbar[data-corner$=left] {
  right: auto; left: calc(var(--retick-device-left) + 8px); flex-direction: row-reverse; justify-content: left;
}
.retick:not(:has(.retick-menu)) .retick-folded:not(:hover, :focus-within) .retick-tool {
  padding-block: 2px; line-height: 0; color: transparent; overflow: clip; opacity: .5; box-shadow: 0 0 0 1px #fff6;
  /* The margin keeps the row's height, so that the safe area does not change. */
  margin-block: var(--folded-margin, 0 24px);
  &::before { height: 0; opacity: 0; vertical-align: top; }
}
.retick-compact .retick-tool, .retick-toolbar:not(.retick-compact) .retick-menu-button { display: none; }
.retick-menu-button {
  width: 44px; height: 44px; margin-block: 4px; padding: 0; border: 0; border-radius: 50%; color: inherit; cursor: pointer;
  display: grid; place-items: center; pointer-events: auto; transition: opacity .12s;
  background: color-mix(in srgb, var(--retick-panel) 66%, transparent); box-shadow: inset 0 0 0 1px #fff3;
  &::before { content: ''; width: 18px; height: 2px; background: currentColor; box-shadow: 0 -6px, 0 6px; }
}
.retick:not(:has(.retick-menu)) .retick-folded .retick-menu-button { opacity: .6; }
@container (max-width: 560px) {
  .retick-toolbar { gap: 4px; max-width: 50%; }
  .retick-tool { padding: 6px 8px; font-size: 10px; }
}
.retick-tool:hover { background: var(--retick-panel); }
.retick-tool:focus-visible { outline: 2px solid var(--retick-accent); }
.retick-tool[aria-pressed]::before {
  content: ''; display: inline-block; width: 8px; height: 8px; margin-right: 6px; border-radius: 50%;
  box-shadow: inset 0 0 0 1.5px #fff8;
}
.retick-tool[aria-pressed=true]::before { background: var(--retick-accent); box-shadow: none; }
.retick[data-device=keyboard]:not(:focus-within, :has(.retick-error, .retick-menu))::after {
  content: 'Click to play'; position: absolute; left: 50%; translate: -50%; padding: 7px 16px;
  bottom: calc(var(--retick-safe-bottom) + 56px);
  border-radius: 99px; font-size: 14px; font-weight: 600; background: var(--retick-panel); opacity: .85;
}

.retick-error {
  position: absolute; z-index: 3; margin: auto; max-width: 640px; height: fit-content;
  inset: var(--retick-safe-top) calc(var(--retick-safe-right) + 12px) 0 calc(var(--retick-safe-left) + 12px); max-height: 70%;
  overflow: auto; padding: 18px 22px; border-radius: 12px; border-top: 4px solid #ff6b6b; color: #f4f5fb;
  background: #1d1520; box-shadow: 0 12px 48px #0009; -webkit-user-select: text; user-select: text;
}
.retick-error h2 { margin: 0; font-size: 18px; color: #ff9d9d; }
.retick-error p { margin: 8px 0; white-space: pre-wrap; overflow-wrap: anywhere; }
.retick-error details { font-size: 12px; opacity: .75; }
.retick-error pre { overflow: auto; }

.retick-messages { position: absolute; z-index: 5; display: grid; justify-items: center; padding: 0 12px; pointer-events: none; }
:where(.retick-notice) {
  margin: 2px 0 10px; padding: 8px 16px; border-radius: 10px; font-size: 14px; font-weight: 600; text-align: center;
  background: var(--retick-panel); box-shadow: 0 0 0 2px var(--retick-accent), 0 6px 24px #0008;
}

.retick-touch {
  position: absolute; z-index: 1; inset: auto 0 0; display: none; justify-content: space-between; align-items: end; gap: 8px;
  padding: 0 max(14px, var(--retick-device-right)) max(16px, var(--retick-device-bottom)) max(14px, var(--retick-device-left));
  pointer-events: none; --size: clamp(46px, 14cqmin, 72px);
}
.retick[data-device=touch]:not(:has(.retick-menu, .retick-error)) .retick-touch { display: flex; }
.retick-thumb { display: flex; align-items: end; gap: 10px; }
.retick-thumb + .retick-thumb { flex-flow: row-reverse wrap-reverse; align-items: start; }
.retick-arrows { display: grid; gap: 0 4px; grid-auto-flow: column; }
.retick-arrows [data-control=left] { order: -1; }
.retick-arrows [data-control=right] { order: 1; }
.retick-arrows:has([data-control=up]):has([data-control=down]) {
  grid-template-columns: repeat(3, auto); gap: 0;
  & [data-control=up] { grid-area: 1 / 2; }
  & [data-control=left] { grid-area: 2 / 1; }
  & [data-control=right] { grid-area: 2 / 3; }
  & [data-control=down] { grid-area: 3 / 2; }
}
.retick-key, .retick-stick {
  border: 2px solid #fff7; border-radius: 999px; background: color-mix(in srgb, var(--retick-panel) 42%, transparent);
  pointer-events: auto; touch-action: none; -webkit-touch-callout: none;
}
.retick-key {
  width: var(--size); height: var(--size); padding: 0; color: #fff; font: 700 13px var(--retick-font);
  text-transform: capitalize;
}
.retick-thumb > .retick-key {
  width: auto; height: auto; min-width: calc(var(--size) * 1.2); min-height: calc(var(--size) * 1.2); padding: 0 6px;
  overflow-wrap: anywhere;
}
.retick-key.retick-held { background: var(--retick-accent); color: var(--retick-panel); }
.retick-stick { flex: none; width: calc(var(--size) * 2.2); height: calc(var(--size) * 2.2); display: grid; place-items: center; }
.retick-knob { width: 42%; height: 42%; border-radius: 50%; background: #fffb; pointer-events: none; }
.retick-held .retick-knob { background: var(--retick-accent); }
`;
