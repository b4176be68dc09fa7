import type { Art } from '../art/index.ts';
import { cos, DT, sin, toTicks } from '../math/index.ts';
import {
  type Asset,
  GameError,
  type OptionKeys,
  registerConstant,
  rejectArgument,
  Table,
  validateOptions,
} from '../state/index.ts';
import { defineResource, READ_ONLY, type Resource, type World } from '../world/index.ts';
import type { Draw } from '../draw/index.ts';

/** A single value, or a range that is sampled for each particle. */
export type Spread = number | readonly [low: number, high: number];

export interface ParticleOptions {
  /** Without art, a particle is a square. */
  readonly art?: Art;
  /** 0xRRGGBB, or several to choose from. It tints art. */
  readonly colour?: number | readonly number[];
  readonly count?: number;
  /** A square's side in pixels, or the scale of art. */
  readonly size?: Spread;
  readonly seconds?: Spread;
  readonly speed?: Spread;
  /** The emission angle's range, in radians. A full circle by default. */
  readonly arc?: number;
  readonly gravity?: number;
  /** Linear damping, per second. */
  readonly drag?: number;
  /** How a particle disappears. `shrink` by default. */
  readonly ending?: 'shrink' | 'fade' | 'none';
  readonly additive?: boolean;
  readonly order?: number;
}

/** The settings of a particle burst. */
export interface ParticleEffect extends Required<Omit<ParticleOptions, 'art' | 'colour'>> {
  readonly art: Art | undefined;
  readonly colours: readonly number[];
  readonly assets: readonly Asset[];
}

const OPTION_KEYS: OptionKeys<ParticleOptions> = {
  art: true,
  colour: true,
  count: true,
  size: true,
  seconds: true,
  speed: true,
  arc: true,
  gravity: true,
  drag: true,
  ending: true,
  additive: true,
  order: true,
};

/** New particles are dropped while this many are alive. */
const MAX_PARTICLES = 20_000;

// Float columns, then integer columns.
const X = 0;
const Y = 1;
const VX = 2;
const VY = 3;
const SIZE = 4;
const AGE = 10;
const LIFETIME = 11;
const EFFECT = 12;
const COLOUR = 13;

/** Defines a particle effect. Call it once, when the module loads. */
// @__NO_SIDE_EFFECTS__
export function particles(options: ParticleOptions = {}): ParticleEffect {
  validateOptions('particles', options, OPTION_KEYS);
  const { art, colour = 0xff_ffff, count = 12, size = art ? 1 : 4, seconds = [0.3, 0.6], speed = [40, 140] } = options;
  const { arc = 2 * Math.PI, gravity = 0, drag = 2, ending = 'shrink', additive = false, order = 10 } = options;
  for (const [name, value] of Object.entries({ count, size, seconds, speed, arc, gravity, drag, order, colour })) {
    if ([value].flat().every(Number.isFinite)) continue;
    const expected = name === 'colour' ? 'a number such as 0xffe066' : 'a finite number';
    throw new GameError(`particles: ${name} must be ${expected}, got ${JSON.stringify(value)}.`);
  }
  if (!['shrink', 'fade', 'none'].includes(ending))
    rejectArgument('particles', 'ending', 'shrink, fade or none', ending);
  const colours = [colour].flat();
  return registerConstant({
    art,
    colours,
    count,
    size,
    seconds,
    speed,
    arc,
    gravity,
    drag,
    ending,
    additive,
    order,
    assets: art?.assets ?? [],
  });
}

const spriteStyle = { scaleX: 1, scaleY: 1, tint: 0, alpha: 1, additive: false };
const rectStyle = { alpha: 1, additive: false };

/** A world's live particles. */
class ParticleTable extends Table implements Resource {
  readonly tables = [this];
  readonly #world: World;

  constructor(world: World) {
    super(7);
    this.#world = world;
  }

  add(effect: ParticleEffect, x: number, y: number, angle: number): void {
    const random = this.#world.cosmeticRandom;
    const index = this.#world.objectTable.registry.constantTable.indexOf(effect);
    for (let count = 0; count < effect.count && this.end < MAX_PARTICLES * this.stride; count++) {
      const rowOffset = this.append();
      const heading = angle + effect.arc * (random.next() - 0.5);
      const speed = this.#sampleSpread(effect.speed);
      this.floats[rowOffset + X] = x;
      this.floats[rowOffset + Y] = y;
      this.floats[rowOffset + VX] = cos(heading) * speed;
      this.floats[rowOffset + VY] = sin(heading) * speed;
      this.floats[rowOffset + SIZE] = this.#sampleSpread(effect.size);
      this.ints[2 * rowOffset + LIFETIME] = toTicks(this.#sampleSpread(effect.seconds));
      this.ints[2 * rowOffset + EFFECT] = index;
      this.ints[2 * rowOffset + COLOUR] = random.pick(effect.colours);
    }
  }

  #sampleSpread(spread: Spread): number {
    return typeof spread === 'number' ? spread : this.#world.cosmeticRandom.range(spread[0], spread[1]);
  }

  #getEffect(rowOffset: number): ParticleEffect {
    return this.#world.objectTable.registry.constants[this.ints[2 * rowOffset + EFFECT]] as ParticleEffect;
  }

  onLevelStart(): void {
    this.end = 0;
  }

  remapConstants(remap: (index: number) => number): void {
    const { ints } = this;
    for (let rowOffset = 0; rowOffset < this.end; rowOffset += this.stride)
      ints[2 * rowOffset + EFFECT] = remap(ints[2 * rowOffset + EFFECT]);
  }

  stepCosmetic(): void {
    const { floats, ints, stride } = this;
    let writeOffset = 0;
    for (let rowOffset = 0; rowOffset < this.end; rowOffset += stride) {
      if (++ints[2 * rowOffset + AGE] >= ints[2 * rowOffset + LIFETIME]) continue;
      const { gravity, drag } = this.#getEffect(rowOffset);
      const damping = Math.max(0, 1 - drag * DT);
      floats[rowOffset + X] += (floats[rowOffset + VX] *= damping) * DT;
      floats[rowOffset + Y] += (floats[rowOffset + VY] = floats[rowOffset + VY] * damping + gravity * DT) * DT;
      if (writeOffset !== rowOffset) ints.copyWithin(2 * writeOffset, 2 * rowOffset, 2 * (rowOffset + stride));
      writeOffset += stride;
    }
    this.end = writeOffset;
  }

  draw(draw: Draw): void {
    const { floats, ints } = this;
    const lagSeconds = this.#world.objectTable.interpolationOffset * DT;
    for (let rowOffset = 0; rowOffset < this.end; rowOffset += this.stride) {
      const { art, ending, additive, order } = this.#getEffect(rowOffset);
      const lifeRatio = 1 - ints[2 * rowOffset + AGE] / ints[2 * rowOffset + LIFETIME];
      const size = floats[rowOffset + SIZE] * (ending === 'shrink' ? Math.sqrt(lifeRatio) : 1);
      const x = floats[rowOffset + X] - floats[rowOffset + VX] * lagSeconds;
      const y = floats[rowOffset + Y] - floats[rowOffset + VY] * lagSeconds;
      draw.order = order;
      spriteStyle.scaleX = spriteStyle.scaleY = size;
      spriteStyle.tint = ints[2 * rowOffset + COLOUR];
      spriteStyle.alpha = rectStyle.alpha = ending === 'fade' ? lifeRatio : 1;
      spriteStyle.additive = rectStyle.additive = additive;
      if (art) draw.sprite(art, x, y, spriteStyle);
      else draw.rect(x - size / 2, y - size / 2, size, size, ints[2 * rowOffset + COLOUR], rectStyle);
    }
  }
}

const PARTICLES = defineResource('particles', (world) => new ParticleTable(world));

/** Emits particles from a point, towards `angle`. They are cosmetic, so it does nothing in a world without cosmetics. */
export function burst(world: World, effect: ParticleEffect, x: number, y: number, angle = -Math.PI / 2): void {
  const { phaseGuard } = world.objectTable;
  if (phaseGuard.phase === READ_ONLY) throw phaseGuard.createPhaseError('emit particles');
  // A headless world validates too, or a replay would pass and the same game would throw in a browser.
  if (!effect?.colours) rejectArgument('burst', 'effect', 'the result of particles()', effect);
  if (world.cosmetics) world.getResource(PARTICLES).add(effect, x, y, angle);
}
