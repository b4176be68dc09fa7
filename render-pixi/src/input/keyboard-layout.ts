import type { Binding } from '#core';

/** The experimental Keyboard Map API, which only Chromium has. */
interface KeyboardMapNavigator {
  readonly keyboard?: { getLayoutMap(): Promise<ReadonlyMap<string, string>> };
}

/** The characters of punctuation keys on a US keyboard, which apply until the player's layout is known. */
const US_PUNCTUATION: Readonly<Record<Binding, string>> = {
  Backquote: '`',
  Minus: '-',
  Equal: '=',
  BracketLeft: '[',
  BracketRight: ']',
  Backslash: '\\',
  Semicolon: ';',
  Quote: "'",
  Comma: ',',
  Period: '.',
  Slash: '/',
};

/** Shared by every game in the document, since they have the same keyboard. */
const characters = new Map<Binding, string>();

/** The character printed on the key `code`, if it is known. */
export function getKeyCharacter(code: Binding): string | undefined {
  return characters.get(code) ?? US_PUNCTUATION[code];
}

/** Returns whether the character of `code` changed. */
function recordCharacter(code: Binding, key: string): boolean {
  // Digit keys are known by their digit on every layout, and a non-Latin keyboard has Latin letters printed too.
  const isLayoutKey = /^(Key|Intl)/.test(code) || Object.hasOwn(US_PUNCTUATION, code);
  if (!isLayoutKey || !/^[\p{Script=Latin}\p{P}\p{S}\p{N}]$/u.test(key)) return false;
  const character = key.toUpperCase().length === 1 ? key.toUpperCase() : key;
  if (characters.get(code) === character) return false;
  characters.set(code, character);
  return true;
}

/** Reads the layout from the browser where it can, and from each key press. Calls `onChange` when a label changes. */
export function trackKeyboardLayout(element: HTMLElement, onChange: () => void, signal: AbortSignal): void {
  async function readLayoutMap(): Promise<void> {
    // It rejects in a cross-origin frame, where key presses remain the only source.
    const layoutMap = await (navigator as KeyboardMapNavigator).keyboard?.getLayoutMap().catch(() => undefined);
    layoutMap?.forEach((key, code) => recordCharacter(code, key));
    onChange();
  }
  function onKeyDown({ code, key, shiftKey, ctrlKey, altKey, metaKey }: KeyboardEvent): void {
    if (!(shiftKey || ctrlKey || altKey || metaKey) && recordCharacter(code, key)) onChange();
  }
  void readLayoutMap();
  window.addEventListener('focus', readLayoutMap, { signal });
  element.addEventListener('keydown', onKeyDown, { signal, capture: true });
}
