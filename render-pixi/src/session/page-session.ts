import type { Binding, Game, GameEvent, Simulation } from '#core';
import { type OptionKeys, validateOptions } from '#core/state';
import { createControls } from '../input/controls.ts';
import { addStyle, downloadLog, createElement } from '../dom/elements.ts';
import { createToolbar, type Toolbar } from '../ui/toolbar.ts';
import type { Devices } from '../input/devices.ts';
import type { Shell } from '../ui/shell.ts';
import { createDisposer, type Listeners, type Stop } from '../dom/listeners.ts';
import type { Controls } from '../input/types.ts';
import type { Host, RunOptions, Session } from './types.ts';

export const RUN_KEYS: OptionKeys<RunOptions> = { level: true, seed: true, tuning: true, save: true };

/** The host members that a `PageSession` delegates to. */
export interface SessionHost extends Host, Pick<Session, 'world' | 'frame' | 'botIsPlaying'> {
  readonly shell: Shell;
  readonly devices: Devices;
  readonly eventListeners: Listeners<(event: GameEvent) => void>;
  readonly frameListeners: Listeners<(world: Simulation) => void>;
  readonly pauses: Listeners<true>;
  command(name: string, args: readonly (string | number)[]): void;
  restart(options: RunOptions): void;
}

/** One page's handle to a host. Everything added through it is removed when `signal` aborts, so a page can be replaced. */
export class PageSession implements Session {
  readonly host: SessionHost;
  readonly signal: AbortSignal;
  readonly element: HTMLElement;
  readonly hud = createElement('div', 'retick-hud');
  readonly toolbar: Toolbar;
  readonly controls: Controls;
  readonly frame: Session['frame'];

  constructor(host: SessionHost, signal: AbortSignal) {
    this.host = host;
    this.signal = signal;
    this.element = host.shell.element;
    this.frame = host.frame;
    this.toolbar = createToolbar(host.shell.toolbar, signal);
    this.controls = createControls(host.devices, signal);
    host.shell.toolbar.before(this.hud);
    createDisposer(signal, () => this.hud.remove());
  }

  get game(): Game {
    return this.world.game;
  }

  get world(): Simulation {
    return this.host.world;
  }

  get botIsPlaying(): boolean {
    return this.host.botIsPlaying;
  }

  on(name: string, listener: (event: GameEvent) => void): Stop {
    return this.host.eventListeners.add((event) => {
      if (name === '*' || name === event.name) listener(event);
    }, this.signal);
  }

  onFrame(listener: (world: Simulation) => void): Stop {
    return this.host.frameListeners.add(listener, this.signal);
  }

  onPress(bindings: readonly Binding[], listener: () => void): Stop {
    return this.host.devices.addShortcut(bindings, listener, this.signal);
  }

  command(name: string, ...args: (string | number)[]): void {
    this.host.command(name, args);
  }

  restart(options: RunOptions = {}): void {
    validateOptions('restart', options, RUN_KEYS);
    this.host.restart(options);
  }

  pause(): Stop {
    return this.host.pauses.add(true, this.signal);
  }

  style(css: string): void {
    addStyle(this.element, css, this.signal);
  }

  saveReplay(): void {
    const { recorder, source } = this.host;
    if (source?.save) return source.save();
    downloadLog(recorder);
  }

  unmount(): void {
    this.host.shell.close();
  }
}
