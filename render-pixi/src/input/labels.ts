import type { Binding } from '#core';
import { type ActionSet, parsePlayerPrefix } from '#core/input';
import { getKeyCharacter } from './keyboard-layout.ts';
import type { Device } from './types.ts';

const ARROWS = { Left: '←', Right: '→', Up: '↑', Down: '↓' } as const;

export function getBindingDevice(binding: Binding): Device {
  return binding.startsWith('Pad') ? 'gamepad' : 'keyboard';
}

/** The player-facing name of `binding`. */
export function getBindingLabel(binding: Binding): string {
  const character = getKeyCharacter(binding);
  if (character) return character;
  return binding
    .replace(/^(Arrow|Pad|PadStick|PadRightStick)(Left|Right|Up|Down)$/, (_, device: string, direction: 'Left') => {
      const name = { Arrow: '', Pad: 'D-pad ', PadStick: 'Stick ', PadRightStick: 'Right stick ' }[device];
      return name + ARROWS[direction];
    })
    .replace(/^(Key|Digit|Pad)/, '')
    .replace(/^Mouse(.+)/, '$1 click')
    .replace(/^(Shift|Control|Alt)(.+)/, '$2 $1')
    .replace('Escape', 'Esc')
    .replace('Numpad', 'Num ');
}

const DIRECTIONS = { x: { '-': 'left', '+': 'right' }, y: { '-': 'up', '+': 'down' } } as const;

/** The player-facing name of `control`: `x-` is "left", and the stick half `aimY-` is "aim up". */
export function getControlLabel(actions: ActionSet, control: string): string {
  const { player, bare } = parsePlayerPrefix(control);
  const sign = bare.at(-1);
  if (sign !== '-' && sign !== '+') return control;
  const name = bare.slice(0, -1);
  const action = actions.actions[actions.findActionIndex(name)!];
  const stick = action.kind === 'axis' ? action.stick : undefined;
  const direction = stick?.direction ?? (name === 'x' || name === 'y' ? name : undefined);
  if (!direction) return control;
  // `aimX` and `aimY` are the stick `aim`, while `strafe` and `walk` keep their own names.
  const stem = !stick || stripAxisSuffix(name) === stripAxisSuffix(stick.partner) ? stripAxisSuffix(name) : name;
  return (player ? `p${player}.` : '') + `${stem} ${DIRECTIONS[direction][sign]}`.trim();
}

const stripAxisSuffix = (axis: string): string => axis.replace(/_?[xy]$/i, '');
