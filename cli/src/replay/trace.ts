import type { Simulation } from '#core/game';
import { InputError } from '#core/state';
import { print } from '../io/index.ts';
import type { TickObserver } from './playback.ts';

/** Commas and spaces separate probes, except inside parentheses, as in `world.tile(11,7)`. */
const PROBE_PATTERN = /(?:\([^()]*\)|[^\s,])+/g;

/** Prints probes at every tick, as JSON Lines. */
export class Tracer implements TickObserver {
  readonly #columns: readonly { probe: string; key: string }[];
  #buffer = '';

  /** `list` is the value of `--trace`. An unknown probe throws an `InputError`, before any output. */
  constructor(list: string, world: Simulation) {
    const probes = [
      ...new Set(list.match(PROBE_PATTERN)?.map((probe) => probe.replace(/\s*([(,])\s*|\s+(?=\))/g, '$1'))),
    ];
    if (probes.length === 0) throw new InputError('requires at least one probe, such as player.x,player.y.');
    for (const probe of probes) world.probe(probe);
    this.#columns = probes.map((probe) => ({ probe, key: `,${JSON.stringify(probe)}:` }));
  }

  next(tick: number): number {
    return tick;
  }

  onTick(world: Simulation): void {
    let line = `{"tick":${world.tick}`;
    for (const { probe, key } of this.#columns) line += key + JSON.stringify(world.probe(probe));
    this.#buffer += `${line}}\n`;
  }

  flush(): Promise<void> {
    const text = this.#buffer;
    this.#buffer = '';
    return print(text);
  }
}
