import { clamp } from '#core';
import { createElement } from '../dom/elements.ts';

export const SIDES = ['left', 'top', 'right', 'bottom'] as const;

/** Distances from each edge of the game's element, in CSS pixels. */
export type Insets = Record<(typeof SIDES)[number], number>;

/** Below this width the toolbar is a single button on every device. */
const MIN_TOOLBAR_ROW_WIDTH = 400;
/** Messages go between the two groups of touch controls if the gap is at least this wide. */
const MIN_MESSAGE_WIDTH = 300;

const createInsets = (): Insets => ({ left: 0, top: 0, right: 0, bottom: 0 });

export interface LayoutParts {
  readonly element: HTMLElement;
  readonly toolbar: HTMLElement;
  readonly messages: HTMLElement;
}

/** Positions the toolbar and messages, and measures the area that they and the touch controls leave free. */
export class Layout {
  /** What a notch or a system bar covers. Published as `--retick-device-*`. */
  deviceInsets = createInsets();
  /** `deviceInsets`, plus the toolbar, touch controls and messages. Published as `--retick-safe-*`. */
  safeInsets = createInsets();
  readonly #parts: LayoutParts;
  /** Its padding is `env(safe-area-inset-*)`, which scripts cannot read directly. */
  readonly #probe = createElement('div', 'retick-inset-probe');

  constructor(parts: LayoutParts, signal: AbortSignal) {
    const { element, toolbar, messages } = (this.#parts = parts);
    element.append(this.#probe);
    const resizeObserver = new ResizeObserver(() => this.#update());
    const mutationObserver = new MutationObserver(() => this.#update());
    for (const part of [element, toolbar, messages, this.#probe]) {
      resizeObserver.observe(part, { box: 'border-box' });
      mutationObserver.observe(part, { childList: true, attributeFilter: ['data-device', 'data-corner'] });
    }
    signal.addEventListener('abort', () =>
      [resizeObserver, mutationObserver].forEach((observer) => observer.disconnect()),
    );
  }

  #update(): void {
    const { element, toolbar, messages } = this.#parts;
    const { clientWidth: width, clientHeight: height } = element;
    if (width === 0 || height === 0) return;
    const isCompact = element.dataset.device === 'touch' || width < MIN_TOOLBAR_ROW_WIDTH;
    toolbar.classList.toggle('retick-compact', isCompact);
    this.#publishInsets('device', (this.deviceInsets = this.#measureDeviceInsets()));

    // Offsets, unlike client rectangles, are not affected by a CSS transform of the host page.
    const insets = { ...this.deviceInsets };
    const excludePart = (part: HTMLElement, side: keyof Insets): void => {
      if (part.offsetHeight === 0) return;
      const { offsetLeft: x, offsetTop: y, offsetWidth, offsetHeight } = part;
      const distances = { left: x + offsetWidth, top: y + offsetHeight, right: width - x, bottom: height - y };
      insets[side] = Math.max(insets[side], distances[side]);
    };
    // In landscape, height is scarce, so the single button takes a column instead of a row.
    if (isCompact && width > height) excludePart(toolbar, toolbar.offsetLeft < width / 2 ? 'left' : 'right');
    else excludePart(toolbar, toolbar.offsetTop < height / 2 ? 'top' : 'bottom');

    const messageInsets = { ...insets };
    const touchControls = element.querySelector<HTMLElement>(':scope > .retick-touch');
    if (touchControls?.offsetHeight) {
      excludePart(touchControls, 'bottom');
      const [leftGroup, rightGroup] = touchControls.children as HTMLCollectionOf<HTMLElement>;
      const margin = Math.max(leftGroup.offsetLeft + leftGroup.offsetWidth, width - rightGroup.offsetLeft);
      if (width - 2 * margin >= MIN_MESSAGE_WIDTH) messageInsets.left = messageInsets.right = margin;
      else messageInsets.bottom = insets.bottom;
    }
    messages.style.inset = `auto ${messageInsets.right}px ${messageInsets.bottom}px ${messageInsets.left}px`;
    excludePart(messages, 'bottom');
    this.#publishInsets('safe', (this.safeInsets = insets));
  }

  /** An element that is away from an edge of the window has less of that edge's inset, or none. */
  #measureDeviceInsets(): Insets {
    const { left, top, right, bottom } = this.#parts.element.getBoundingClientRect();
    const distances = { left, top, right: innerWidth - right, bottom: innerHeight - bottom };
    const style = getComputedStyle(this.#probe);
    const insets = createInsets();
    for (const side of SIDES) {
      const inset = Number.parseFloat(style.getPropertyValue(`padding-${side}`)) || 0;
      insets[side] = clamp(inset - distances[side], 0, inset);
    }
    return insets;
  }

  #publishInsets(name: string, insets: Insets): void {
    for (const side of SIDES) this.#parts.element.style.setProperty(`--retick-${name}-${side}`, `${insets[side]}px`);
  }
}
