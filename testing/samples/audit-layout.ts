// Runs in the page. It knows the engine's class names, and nothing about any one game.
import type { Draw } from '../../core/src/draw/index.ts';

const MIN_TOUCH_TARGET = 44;
/** In CSS pixels, for fractional layout. */
const TOLERANCE = 1;
const CONTROLS = 'button, .retick-stick, .retick-adjust';

interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

interface Part {
  readonly name: string;
  readonly box: Box;
  /** Absent for text on the canvas. */
  readonly element?: Element;
}

const intersectBoxes = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});
const hasArea = ({ left, top, right, bottom }: Box): boolean => Math.min(right - left, bottom - top) > TOLERANCE;
const containsBox = (outer: Box, inner: Box): boolean =>
  Math.max(outer.left - inner.left, outer.top - inner.top, inner.right - outer.right, inner.bottom - outer.bottom) <=
  TOLERANCE;
const isVisible = (element: Element): boolean => element.checkVisibility({ opacityProperty: true });
const getName = (element: Element): string => `"${element.ariaLabel ?? (element.textContent || element.className)}"`;
const isScrollable = (element: Element): boolean =>
  getComputedStyle(element).overflowY === 'auto' && element.scrollHeight > element.clientHeight + TOLERANCE;

/** Returns a list to which each `draw.text` call then adds its box, in CSS pixels. */
export function recordCanvasText(prototype: Draw): Part[] {
  const parts: Part[] = [];
  const { text: drawText } = prototype;
  prototype.text = function (this: Draw, text, x, y, style) {
    drawText.call(this, text, x, y, style);
    const { viewport } = this;
    const isScreen = this.space === 'screen';
    const scale = isScreen ? viewport.scale : viewport.worldScale;
    const width = this.textWidth(text, style) * scale;
    const alignment = { left: 0, centre: 0.5, center: 0.5, right: 1 }[style?.align ?? 'left'];
    const left = (isScreen ? x * scale : viewport.toPixelX(x)) - alignment * width;
    const top = isScreen ? y * scale : viewport.toPixelY(y);
    const box = { left, top, right: left + width, bottom: top + (style?.size ?? 16) * scale };
    parts.push({ name: `"${text}"`, box });
  };
  return parts;
}

/** The box of each visible line of text under `root`. Line boxes are trimmed to the font size, as leading is empty. */
function listTextLines(root: Element): Required<Part>[] {
  const lines: Required<Part>[] = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement!;
    // A collapsed toolbar hides its labels on purpose.
    if (!isVisible(element) || getComputedStyle(element).lineHeight === '0px') continue;
    const range = new Range();
    range.selectNode(walker.currentNode);
    for (const { left, top, right, bottom, height } of range.getClientRects()) {
      const leading = Math.max(0, height - Number.parseFloat(getComputedStyle(element).fontSize)) / 2;
      lines.push({
        name: getName(element),
        element,
        box: { left, top: top + leading, right, bottom: bottom - leading },
      });
    }
  }
  return lines;
}

/** The region outside which `element` is clipped or spills from its control. `isScrolled` adds what scrolling reveals. */
function getClipBox(element: Element, isScrolled: boolean): Box {
  let clipBox: Box = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  for (let ancestor: Element | null = element; ancestor; ancestor = ancestor.parentElement) {
    if (getComputedStyle(ancestor).overflowX === 'visible' && !ancestor.matches('button')) continue;
    const { left, top, right, bottom } = ancestor.getBoundingClientRect();
    if (isScrolled && isScrollable(ancestor)) return { left, right, top: -Infinity, bottom: Infinity };
    clipBox = intersectBoxes(clipBox, { left, top, right, bottom });
  }
  return clipBox;
}

function findOverlaps(parts: readonly Part[]): string[] {
  const visibleParts = parts.map((part) =>
    part.element ? { ...part, box: intersectBoxes(part.box, getClipBox(part.element, false)) } : part,
  );
  const isNested = ({ element: a }: Part, { element: b }: Part): boolean =>
    a && b ? a.contains(b) || b.contains(a) : a === b;
  return visibleParts.flatMap((a, index) =>
    visibleParts
      .slice(index + 1)
      .filter((b) => !isNested(a, b) && hasArea(intersectBoxes(a.box, b.box)))
      .map((b) => `overlap: ${a.name} and ${b.name}`),
  );
}

/** Whether `control`, after any scrolling that a player could do, is entirely visible and receives a press. */
function isReachable(control: Element): boolean {
  const list = control.closest('.retick-items');
  const scrollTop = list?.scrollTop ?? 0;
  if (list && isScrollable(list)) control.scrollIntoView({ block: 'center' });
  const box = control.getBoundingClientRect();
  const isHit = control.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));
  const isInside = containsBox(getClipBox(control, false), box);
  if (list) list.scrollTop = scrollTop;
  return isHit && isInside;
}

function findMenuProblems(menu: Element): string[] {
  const problems = [...menu.querySelectorAll('*')]
    .filter(isScrollable)
    .filter((part) => ['::before', '::after'].every((pseudo) => getComputedStyle(part, pseudo).content === 'none'))
    .map((part) => `no scroll indicator: ${getName(part)}`);
  for (const exit of menu.querySelectorAll('.retick-item')) {
    const isHidden = !containsBox(getClipBox(exit, false), exit.getBoundingClientRect());
    if (isHidden && /^(Back|Leave)$/.test(exit.textContent)) problems.push(`hidden exit: ${getName(exit)}`);
  }
  return problems;
}

/** Lists the layout problems of the game in `root`. A menu is modal, so the HUD and canvas behind one are exempt. */
export function auditLayout(root: HTMLElement, canvasText: readonly Part[]): string[] {
  const menu = [...root.querySelectorAll('.retick-menu')].at(-1);
  const layers = [...root.children].filter((layer) => !(menu && layer.matches('.retick-hud')));
  const select = (selector: string): Required<Part>[] =>
    layers
      .flatMap((layer) => [...layer.querySelectorAll(selector)])
      .filter(isVisible)
      .map((element) => ({ element, name: getName(element), box: element.getBoundingClientRect() }));
  const controls = select(CONTROLS);
  const texts: Part[] = [...layers.flatMap(listTextLines), ...(menu ? [] : canvasText)];
  const isSmall = ({ box }: Part): boolean =>
    Math.round(Math.min(box.right - box.left, box.bottom - box.top)) < MIN_TOUCH_TARGET;
  return [
    ...findOverlaps([...controls, ...select('.retick-messages > *'), ...texts]),
    ...texts
      .filter(({ element = root, box }) => !containsBox(getClipBox(element, true), box))
      .map(({ name }) => `clipped text: ${name}`),
    ...controls.filter(({ element }) => !isReachable(element)).map(({ name }) => `unreachable: ${name}`),
    ...(root.dataset.device === 'touch' ? controls.filter(isSmall) : []).map(({ name }) => `small target: ${name}`),
    ...(menu ? findMenuProblems(menu) : []),
  ];
}
