/** Styles have zero specificity, so any page rule overrides them. */
export const MENU_CSS = `
:where(.retick-menu) {
  position: absolute; z-index: 2; inset: 0; display: grid; grid-template: 100% / 100%; place-items: center;
  padding: clamp(6px, 2cqh, 16px) 12px; background: #080a14a6;
}
/* A border and not padding, so that a page's own padding is inside the safe area too. */
.retick-menu {
  border: solid transparent; background-origin: border-box !important;
  border-width: var(--retick-safe-top) max(var(--retick-safe-left), var(--retick-safe-right)) var(--retick-safe-bottom);
}
.retick-menu:has(~ .retick-menu) { display: none; }
:where(.retick-panel) {
  position: relative; display: flex; flex-direction: column; width: min(400px, 100%); max-height: 100%;
  padding: clamp(12px, 3.5cqh, 26px) clamp(12px, 4cqw, 22px); border-radius: 16px; overflow-wrap: anywhere;
  background: var(--retick-panel); box-shadow: 0 0 0 1px #ffffff1c, 0 18px 60px #0008;
}
:where(.retick-panel h2) { margin: 0 0 .45em; font-size: clamp(20px, 6cqh, 28px); line-height: 1.15; text-align: center; }
:where(.retick-panel > p) { margin: 0 0 clamp(4px, 2cqh, 1em); text-align: center; white-space: pre-line; opacity: .8; }
.retick-panel > p:empty { display: none; }
:where(.retick-panel > p, .retick-items) {
  position: relative; overflow: hidden auto; scrollbar-width: thin; scrollbar-color: var(--retick-accent) #ffffff14;
}
:where(.retick-items) { flex: none; }
/* The list shrinks before the text does. */
:where(.retick-items:has(> * + *)) { flex: 0 10000 auto; min-height: 76px; }
.retick-more-above::before, .retick-more-below::after {
  position: sticky; z-index: 1; display: block; height: 22px; text-align: center; pointer-events: none; color: var(--retick-accent);
}
.retick-more-above::before {
  content: '▲' / ''; top: 0; margin-bottom: -22px; font: 11px/14px sans-serif;
  background: linear-gradient(var(--retick-panel) 25%, transparent);
}
.retick-more-below::after {
  content: '▼' / ''; bottom: 0; margin-top: -22px; font: 11px/22px sans-serif;
  background: linear-gradient(transparent, var(--retick-panel) 75%);
}
:where(.retick-close) {
  position: absolute; top: 0; right: 0; width: 44px; height: 44px; padding: 0; border: 0; cursor: pointer;
  font: 26px/1 sans-serif; color: inherit; background: none; opacity: .7;
  &::before { content: '×'; }
}
:where(.retick-panel:has(> .retick-close:not([hidden])) h2) { min-height: 24px; margin-inline: 32px; }
:where(.retick-item) {
  display: grid; grid-template-columns: 1fr auto; align-content: center; align-items: center;
  gap: 0 16px; width: 100%; min-height: 44px; margin-top: 6px;
  padding: clamp(6px, 2cqh, 11px) 16px; border: 0; border-radius: 10px; outline: none; cursor: pointer;
  font: 600 16px/1.35 var(--retick-font); text-align: left; color: inherit; background: #ffffff10;
}
:where(.retick-item small) { grid-column: 1 / -1; font-size: 13px; font-weight: 400; opacity: .75; }
:where(.retick-item span + span) { font-variant-numeric: tabular-nums; text-align: right; opacity: .85; }
:where(.retick-item span:has(> .retick-adjust)) { display: flex; align-items: center; margin: -11px -16px -11px 0; }
:where(.retick-item output) { min-width: 3em; text-align: center; }
:where(.retick-adjust) { flex: none; width: 44px; font-size: 24px; line-height: 44px; text-align: center; }
:where(.retick-item[aria-current=true]) { color: var(--retick-panel); background: var(--retick-accent); }
:where(.retick-item[aria-disabled=true]) { cursor: default; opacity: .45; }
`;
