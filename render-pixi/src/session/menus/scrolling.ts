/** Keeps a revealed item clear of the scroll indicators. */
const SCROLL_MARGIN = 24;

/** Sets the classes that show whether `container` has content above or below its visible part. */
export function updateScrollIndicators(container: HTMLElement): void {
  const { scrollTop, scrollHeight, clientHeight, classList } = container;
  classList.toggle('retick-more-above', scrollTop > 1);
  classList.toggle('retick-more-below', scrollHeight - clientHeight - scrollTop > 1);
}

/** Scrolls only `container`, where `scrollIntoView` would also scroll the host page. */
export function revealChild(container: HTMLElement, child: HTMLElement): void {
  if (child.parentElement !== container) return;
  const margin = Math.min(SCROLL_MARGIN, (container.clientHeight - child.offsetHeight) / 2);
  const minScrollTop = child.offsetTop + child.offsetHeight + margin - container.clientHeight;
  container.scrollTop = Math.min(Math.max(container.scrollTop, minScrollTop), child.offsetTop - margin);
}
