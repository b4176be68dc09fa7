import { Pane, type SliderInputBindingApi } from 'tweakpane';
import type { Tunable } from '#core';
import { getTunableOwner, type TunedValues } from '../time/tuned-values.ts';

type ChangeListener = (tunable: Tunable, value: number) => void;

/** A slider's initial range. A typed value may extend it. */
function computeInitialRange({ field, initial, fieldName }: Tunable): { min: number; max: number } {
  // An initial value of 0 gives no scale, so it is inferred from the field name.
  const extent = 3 * Math.abs(initial) || (/speed|height/i.test(fieldName) ? 1000 : /time/i.test(fieldName) ? 1 : 5);
  const max = field.max <= 1 ? field.max : Math.min(field.max, Math.max(extent, field.min + extent));
  return { min: Math.max(field.min, initial < 0 ? -extent : 0), max };
}

/** A slider for each tunable, grouped by owner. `expandedGroups` persists each group's state across instances. */
export class Sliders {
  readonly #pane: Pane;
  readonly #rows = new Map<Tunable, { slider: SliderInputBindingApi; shown: { value: number } }>();
  #isSyncing = false;

  constructor(
    container: HTMLElement,
    tunables: Iterable<Tunable>,
    expandedGroups: Map<string, boolean>,
    onChange: ChangeListener,
  ) {
    this.#pane = new Pane({ container });
    for (const [index, [title, group]] of [...Map.groupBy(tunables, getTunableOwner)].entries()) {
      const groupPane = this.#pane.addFolder({ title, expanded: expandedGroups.get(title) ?? index === 0 });
      groupPane.on('fold', ({ expanded }) => expandedGroups.set(title, expanded));
      for (const tunable of group) this.#addSlider(groupPane, tunable, onChange);
    }
  }

  /** Displays values that changed externally, as after a seek. */
  syncValues(values: TunedValues): void {
    this.#isSyncing = true;
    for (const [tunable, { slider, shown }] of this.#rows) {
      const value = values.get(tunable)!;
      slider.element.classList.toggle('rt-changed', value !== tunable.initial);
      if (value === shown.value) continue;
      this.#extendRange(tunable, value);
      shown.value = value;
      slider.refresh();
    }
    this.#isSyncing = false;
  }

  dispose(): void {
    this.#pane.dispose();
  }

  #addSlider(groupPane: Pick<Pane, 'addBinding'>, tunable: Tunable, onChange: ChangeListener): void {
    const { min, max } = computeInitialRange(tunable);
    const keyScale = 10 ** (Math.floor(Math.log10(max - min || 1)) - 2);
    const shown = { value: tunable.initial };
    const format = (value: number): string => String(Number(value.toPrecision(12)));
    const options = { label: tunable.fieldName, min, max, keyScale, pointerScale: keyScale, format };
    const slider = groupPane.addBinding(shown, 'value', options) as SliderInputBindingApi;
    this.#rows.set(tunable, { slider, shown });

    const input = slider.element.querySelector('input')!;
    input.ariaLabel = tunable.name;
    // The adjacent text input duplicates the track, so the track is removed from the tab order.
    for (const track of slider.element.querySelectorAll<HTMLElement>('div[tabindex]')) track.tabIndex = -1;
    let typedValue: number | undefined;
    const onTyped = (): void => this.#extendRange(tunable, (typedValue = Number(input.value)));
    slider.element.addEventListener('change', onTyped, true);
    slider.on('change', ({ value }) => {
      if (this.#isSyncing) return;
      // A drag yields 16 significant digits, so round to the step for readable logs and code.
      const roundedValue = value === typedValue ? value : Number(format(Math.round(value / keyScale) * keyScale));
      onChange(tunable, Math.min(Math.max(roundedValue, tunable.field.min), tunable.field.max));
    });
  }

  #extendRange(tunable: Tunable, value: number): void {
    const { slider } = this.#rows.get(tunable)!;
    if (value > slider.max) slider.max = Math.min(value, tunable.field.max);
    if (value < slider.min) slider.min = Math.max(value, tunable.field.min);
  }
}
