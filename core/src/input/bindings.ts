import { GameError, formatSuggestion } from '../state/index.ts';

/**
 * A key's `KeyboardEvent.code` ('KeyA', 'Space'), a gamepad control ('PadA', 'PadStart', 'PadLeft', 'PadStickLeft',
 * 'PadRightStickUp') or a mouse button ('MouseLeft'). 'p2.KeyW' binds it for the second player.
 */
export type Binding = string;

export const MAX_PLAYERS = 4;

const combineNames = (prefixes: readonly string[], suffixes: string): string[] =>
  prefixes.flatMap((prefix) => suffixes.split(' ').map((suffix) => prefix + suffix));

/** In the order of the Gamepad standard's mapping, named as on an Xbox pad. */
export const PAD_BUTTONS = combineNames(['Pad'], 'A B X Y LB RB LT RT Select Start LS RS Up Down Left Right Home');
export const PAD_STICKS = ['PadStick', 'PadRightStick'];
/** In the order of the bits of `PointerEvent.buttons`. */
export const MOUSE_BUTTONS = combineNames(['Mouse'], 'Left Right Middle');

const KNOWN_BINDINGS: ReadonlySet<Binding> = new Set([
  ...combineNames([''], 'Space Enter Escape Tab Backspace CapsLock Insert Delete Home End PageUp PageDown Pause'),
  ...combineNames([''], 'Backquote Minus Equal Backslash Semicolon Quote Comma Period Slash'),
  ...combineNames(['Intl'], 'Backslash Ro Yen'),
  ...combineNames(['Key'], 'A B C D E F G H I J K L M N O P Q R S T U V W X Y Z'),
  ...combineNames(['Digit', 'Numpad'], '0 1 2 3 4 5 6 7 8 9'),
  ...combineNames(['Numpad'], 'Add Subtract Multiply Divide Decimal Enter Equal Comma'),
  ...combineNames(['Shift', 'Control', 'Alt', 'Bracket'], 'Left Right'),
  ...combineNames(['F'], '1 2 3 4 5 6 7 8 9 10 11 12'),
  ...combineNames(['Arrow', ...PAD_STICKS], 'Left Right Up Down'),
  ...PAD_BUTTONS,
  ...MOUSE_BUTTONS,
]);

/** Common key names that are too far from their code for a spelling suggestion. */
const ALIASES = new Map(Object.entries({ return: 'Enter', esc: 'Escape', ctrl: 'ControlLeft', ' ': 'Space' }));

export function isBinding(value: unknown): value is Binding {
  return KNOWN_BINDINGS.has(value as Binding);
}

/** Splits `p2.KeyW` into its 1-based player number and the unprefixed text. */
export function parsePlayerPrefix(text: string): { player: number | undefined; bare: string } {
  const [, player, bare] = /^(?:p(\d)\.)?(.*)$/s.exec(text)!;
  return { player: player === undefined ? undefined : Number(player), bare };
}

/** Throws if `binding`, which has no player prefix, is unknown. A misspelt binding would otherwise be ignored. */
export function checkBinding(binding: Binding): void {
  if (KNOWN_BINDINGS.has(binding)) return;
  const typed = binding.toLowerCase();
  const forms = ['key', 'digit', 'arrow'].map((prefix) => prefix + typed).concat(`${typed}left`);
  const intended = ALIASES.get(typed) ?? KNOWN_BINDINGS.values().find((known) => forms.includes(known.toLowerCase()));
  const hint = formatSuggestion(intended ?? binding, KNOWN_BINDINGS);
  const advice = hint.startsWith('Did') ? hint : 'Some that are: KeyA, Digit1, Enter, ArrowUp, PadA, MouseLeft.';
  throw new GameError(`"${binding}" is no key code, gamepad control or mouse button. ${advice}`);
}

/** Validates a binding and its optional player prefix against the game's number of `players`. */
export function validateDeclaredBinding(binding: Binding, players: number): void {
  const { player = 1, bare } = parsePlayerPrefix(binding);
  checkBinding(bare);
  if (player >= 1 && player <= players) return;
  const isPossible = player >= 1 && player <= MAX_PLAYERS;
  const advice = isPossible ? `Set players: ${player} in defineGame.` : `Players go from 1 to ${MAX_PLAYERS}.`;
  throw new GameError(`"${binding}" is for player ${player}, and the game has ${players}. ${advice}`);
}
