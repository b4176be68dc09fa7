import { type ActionSet, isBinding, parsePlayerPrefix } from '#core/input';
import { getBindingDevice, getBindingLabel, getControlLabel } from '../../input/labels.ts';
import type { Session } from '../types.ts';
import type { Stop } from '../../dom/listeners.ts';
import type { Menu, MenuItem } from './types.ts';
import { openMenu } from './menu.ts';

function formatControlTitle(actions: ActionSet, name: string): string {
  const { player, bare } = parsePlayerPrefix(name);
  const label = getControlLabel(actions, bare);
  return player ? `Player ${player}: ${label}` : label[0].toUpperCase() + label.slice(1);
}

/** A menu in which the player rebinds each control, on the keyboard or a gamepad. */
export function openControlsMenu(session: Session): Menu {
  const { controls } = session;
  let pendingRebind: { readonly name: string; readonly stop: Stop } | undefined;

  function endRebind(): void {
    pendingRebind?.stop();
    pendingRebind = undefined;
  }

  function resetBindings(): void {
    endRebind();
    controls.reset();
  }

  /** Selecting the same control again cancels, since a touch screen has no Escape key. */
  function toggleRebind(name: string): void {
    const isCancelled = pendingRebind?.name === name;
    endRebind();
    if (isCancelled) return;
    const stop = controls.capture((binding, isRepeat) => {
      if (isRepeat || !isBinding(binding)) return isRepeat;
      if (binding !== 'Escape' && binding !== 'PadStart') controls.rebind(name, binding);
      endRebind();
      return true;
    });
    pendingRebind = { name, stop };
  }

  function createControlItem(name: string): MenuItem {
    const device = controls.device === 'gamepad' ? 'gamepad' : 'keyboard';
    const bound = controls.bindingsOf(name).filter((binding) => getBindingDevice(binding) === device);
    const detail =
      pendingRebind?.name === name ? 'Press a key or button…' : bound.map(getBindingLabel).join(', ') || '–';
    return {
      label: formatControlTitle(session.game.actions, name),
      detail,
      keepOpen: true,
      select: () => toggleRebind(name),
    };
  }

  return openMenu(session, {
    title: 'Controls',
    items: () => [
      ...controls.names.map(createControlItem),
      { label: 'Reset to defaults', keepOpen: true, select: resetBindings },
      { label: 'Back' },
    ],
    onClose: endRebind,
  });
}
