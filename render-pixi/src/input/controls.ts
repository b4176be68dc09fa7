import type { Binding } from '#core';
import { parsePlayerPrefix } from '#core/input';
import type { Controls } from './types.ts';
import { createElement } from '../dom/elements.ts';
import { getBindingDevice, getBindingLabel } from './labels.ts';
import type { Devices } from './devices.ts';

/** `fire` for player 2 is the control `p2.fire`. The first player's controls have no prefix. */
function qualifyControlName(name: string, player: number | undefined): string {
  const { player: prefixPlayer = 1, bare } = parsePlayerPrefix(name);
  return (player ?? prefixPlayer) === 1 ? bare : `p${player ?? prefixPlayer}.${bare}`;
}

function formatPrompt({ bindings, device }: Devices, name: string): string {
  const isAxis = bindings.controls.some((control) => control.name === `${name}+`);
  const controls = (isAxis ? [`${name}-`, `${name}+`] : [name]).map((controlName) => bindings.getControl(controlName));
  const labels = controls.map((control) => {
    if (device === 'touch') return control.label;
    const binding = bindings.getBindings(control).find((candidate) => getBindingDevice(candidate) === device);
    return binding ? getBindingLabel(binding) : '–';
  });
  return labels.join(' / ');
}

/** The subset of `candidates` that no control is bound to. */
export function filterUnbound(controls: Controls, candidates: readonly Binding[]): Binding[] {
  return candidates.filter((binding) => !controls.names.some((name) => controls.bindingsOf(name).includes(binding)));
}

/** Creates the public `Controls` facade over `devices`. */
export function createControls(devices: Devices, signal: AbortSignal): Controls {
  // Weak references, since a page may create a prompt element on every frame.
  const prompts = new Map<WeakRef<HTMLElement>, string>();
  const finalizationRegistry = new FinalizationRegistry((reference: WeakRef<HTMLElement>) => prompts.delete(reference));
  devices.changeListeners.add(() => {
    for (const [reference, name] of prompts) reference.deref()?.replaceChildren(formatPrompt(devices, name));
  }, signal);

  return {
    get device() {
      return devices.device;
    },
    get names() {
      return devices.bindings.controls.map(({ name }) => name);
    },
    bindingsOf: (name, player) =>
      devices.bindings.getBindings(devices.bindings.getControl(qualifyControlName(name, player))),
    prompt: (name, player) => formatPrompt(devices, qualifyControlName(name, player)),
    promptElement(control: string, player?: number): HTMLElement {
      const name = qualifyControlName(control, player);
      const element = createElement('kbd', 'retick-prompt', formatPrompt(devices, name));
      const reference = new WeakRef(element);
      prompts.set(reference, name);
      finalizationRegistry.register(element, reference);
      return element;
    },
    rebind(name: string, binding: Binding): void {
      devices.bindings.rebind(name, binding);
      devices.saveBindings();
    },
    reset(): void {
      devices.bindings.reset();
      devices.saveBindings();
    },
    capture: (listener) => devices.capture(listener, signal),
  };
}
