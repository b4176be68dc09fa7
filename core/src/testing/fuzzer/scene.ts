import {
  Body,
  type ComponentType,
  type Edges,
  type GameObject,
  type GameOptions,
  MovingPlatform,
  type Part,
  type Prefab,
  prefab,
  type Random,
  seededRandom,
  TICKS_PER_SECOND,
  type Tile,
  type World,
} from '../../index.ts';
import { type Foldable, hashText } from './checksum.ts';

/** Identifies a generated game. It is serialisable, so another process can generate the same one. */
export interface SceneId {
  readonly seed: number;
  /** The keys of the elements to keep. By default all are kept. */
  readonly keptKeys?: readonly string[];
}

/** One engine feature. Each game enables a random subset, so that no feature always masks another. */
export interface Feature {
  readonly name: string;
  /** The fraction of dense games that enable it. With 1, every game does. */
  readonly probability: number;
  apply(scene: Scene, random: Random): void;
}

/** What an object may do from any gameplay hook. The returned values are folded into hashed state. */
export type Behaviour = (object: GameObject, random: Random, world: World) => Foldable[] | void;

/** Returns further parts for an object that has `parts`. */
export type Decorator = (random: Random, parts: readonly Part[]) => Part[];

export interface ObjectTemplate {
  readonly name: string;
  readonly parts: readonly Part[];
  /** Absent for a template that is only spawned, by behaviours and by chunks. */
  readonly position?: { readonly x: number; readonly y: number };
}

export interface TileTemplate {
  readonly symbol: string;
  readonly tile: Tile;
  /** The fraction of cells that start as this tile. */
  readonly density: number;
  /** Whether it also fills the bottom row. */
  readonly isFloor: boolean;
}

/** The description of one random game, which features fill in. */
export class Scene {
  readonly seed: number;
  readonly tileSize: number;
  /** The typical size of an object, in pixels. */
  readonly unit: number;
  readonly columns: number;
  readonly rows: number;
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  readonly gravity: number;
  readonly edges: Edges;
  /** A collision hook takes its body off the engine's fast paths, and one on terrain takes every body off them. */
  readonly collisionListeners: 'none' | 'dynamic' | 'all';

  /** A description of each element that is kept, by key. The shrinker removes elements. */
  readonly elements = new Map<string, string>();
  readonly templates: ObjectTemplate[] = [];
  readonly tiles: TileTemplate[] = [];
  readonly behaviours: { readonly name: string; readonly run: Behaviour | undefined }[] = [];
  readonly decorators = new Map<string, Decorator>();
  readonly components: ComponentType[] = [];
  readonly assets: NonNullable<GameOptions['assets']>[number][] = [];
  readonly singletons: (ComponentType | Part)[] = [];
  readonly commands: Record<string, NonNullable<GameOptions['commands']>[string]> = {};
  /** Each returns one `do`, `set` or `view` line for the log. */
  readonly directiveGenerators = new Map<string, (random: Random) => string>();
  /** The prefabs of the templates that have no position. It is filled once all features are applied. */
  readonly spawnablePrefabs: (Prefab | undefined)[] = [];
  readonly levelNames = ['first', 'second'];
  /** The rows of each level that has tiles, for reports. */
  readonly levelRows = new Map<string, readonly string[]>();
  startLevel: string;
  hasNeighbours = false;

  readonly #keptKeys: ReadonlySet<string> | undefined;

  constructor({ seed, keptKeys }: SceneId) {
    this.seed = seed;
    this.#keptKeys = keptKeys && new Set(keptKeys);
    const random = this.createRandom('scene');
    this.tileSize = random.pick([8, 16, 16, 16, 21.3, 32, 40, 300, 1000]);
    const hasLargeTiles = this.tileSize > 100;
    this.unit = hasLargeTiles ? random.pick([20, 60]) : this.tileSize;
    this.columns = hasLargeTiles ? random.int(3, 8) : random.int(10, 26);
    this.rows = hasLargeTiles ? random.int(3, 6) : random.int(8, 16);
    this.left = random.pick([0, 0, -200, 1000.37]);
    this.top = random.pick([0, 0, -96, -333.3]);
    this.width = this.columns * this.tileSize;
    this.height = this.rows * this.tileSize;
    this.gravity = random.pick([0, 0, 900, 1800]);
    this.startLevel = this.createRandom('start level').pick(this.levelNames);
    this.collisionListeners = this.createRandom('listeners').pick(['none', 'dynamic', 'all'] as const);
    const pickEdge = (): Edges['left'] => random.pick(['wall', 'wall', 'wall', 'wall', 'pit', 'open'] as const);
    this.edges = { left: pickEdge(), right: pickEdge(), top: pickEdge(), bottom: pickEdge() };
  }

  /** An independent stream for each `key`, so that removing one element leaves the others unchanged. */
  createRandom(key: string): Random {
    return seededRandom(this.seed, hashText(key));
  }

  /** Registers an element, and returns whether it is kept. */
  includeElement(key: string, description = ''): boolean {
    if (this.#keptKeys?.has(key) === false) return false;
    this.elements.set(key, description);
    return true;
  }

  /** Adds an object named `kind` plus an index. Without a `position` it is only spawned. */
  addObject(kind: string, position: ObjectTemplate['position'], ...parts: Part[]): void {
    this.templates.push({ name: kind === 'player' ? kind : `${kind}${this.templates.length}`, position, parts });
  }

  addBehaviour(name: string, run: Behaviour): void {
    this.behaviours.push({ name, run: this.includeElement(name) ? run : undefined });
  }

  addTile(name: string, tile: Tile, density: number, isFloor = false): void {
    const symbol = String.fromCharCode('a'.charCodeAt(0) + this.tiles.length);
    const isKept = this.includeElement(`${name}Tiles`, `"${symbol}"`);
    this.tiles.push({ symbol, tile, density: isKept ? density : 0, isFloor: isKept && isFloor });
  }

  /** Applies the decorators to a template. Returns undefined if the object is removed. */
  createPrefab({ name, position, parts: ownParts }: ObjectTemplate): Prefab | undefined {
    const location = position ? `at ${position.x}, ${position.y}` : 'spawned';
    if (!this.includeElement(name, `${location}: ${ownParts.map(describePart).join(' ')}`)) return undefined;
    const parts = [...ownParts];
    for (const [decoratorName, decorate] of this.decorators) {
      const key = `${name}.${decoratorName}`;
      const addedParts = decorate(this.createRandom(key), parts);
      if (addedParts.some(hasCollisionHook) && !this.#allowsCollisionHooks(ownParts)) continue;
      if (addedParts.length > 0 && this.includeElement(key, addedParts.map(describePart).join(' ')))
        parts.push(...addedParts);
    }
    return prefab(name, ...parts);
  }

  #allowsCollisionHooks(parts: readonly Part[]): boolean {
    if (this.collisionListeners !== 'dynamic') return this.collisionListeners === 'all';
    const body = parts.find((part) => part.definition === Body.definition);
    return body !== undefined && (body.values.type ?? 'dynamic') === 'dynamic' && !hasPart(parts, MovingPlatform);
  }

  /** A point in the level. Half are aligned to the grid, because exact contact is where ties occur. */
  pickPosition(random: Random): { x: number; y: number } {
    const [x, y] = [random.range(0, this.width), random.range(0, this.height)];
    const step = this.unit / 2;
    return random.chance(0.5)
      ? { x: this.left + x, y: this.top + y }
      : { x: this.left + Math.round(x / step) * step, y: this.top + Math.round(y / step) * step };
  }

  pickLength(random: Random): number {
    return this.unit * random.pick([0.5, 1, 1, 2, random.range(0.2, 2.5)]);
  }

  pickShape(random: Random): { radius: number } | { width: number; height: number } {
    if (random.chance(0.1)) return { width: 2, height: 2 };
    if (random.chance(0.3)) return { radius: this.pickLength(random) / 2 };
    return { width: this.pickLength(random), height: this.pickLength(random) };
  }

  pickSpeed(random: Random): number {
    return random.pick([0, 60, -120, random.range(-400, 400), random.range(-400, 400)]);
  }

  /** Up to one tile a tick, where the fast paths end, or far beyond that. */
  pickHighSpeed(random: Random): number {
    return random.range(-1, 1) * random.pick([this.tileSize * TICKS_PER_SECOND, 3000, 40_000]);
  }

  pickDynamicBody(random: Random, overrides: Parameters<typeof Body>[0] = {}): Part {
    return Body({
      ...this.pickShape(random),
      vx: this.pickSpeed(random),
      vy: this.pickSpeed(random),
      gravity: random.chance(0.85) ? this.gravity : random.pick([0, 600]),
      ...(random.chance(0.2) && { maxFall: 300 }),
      ...(random.chance(0.2) && { walks: true, maxSlope: random.range(10, 80) }),
      ...(random.chance(0.2) && { slip: random.int(0, 6), nudge: random.int(0, 8) }),
      ...(random.chance(0.15) && { offsetX: random.range(-9, 9), offsetY: random.int(-9, 9) }),
      ...(random.chance(0.2) && pickFilter(random)),
      ...overrides,
    });
  }
}

export function pickFilter(random: Random): { layer: number; mask: number } {
  return { layer: random.pick([1, 2, 3, 4]), mask: random.pick([-1, -1, 1, 2, 3, 5]) };
}

export function hasPart(parts: readonly Part[], component: ComponentType): boolean {
  return parts.some((part) => part.definition === component.definition);
}

function hasCollisionHook({ definition: { options } }: Part): boolean {
  return Boolean(options.onCollisionEnter ?? options.onCollisionStay);
}

function describePart({ definition, values }: Part): string {
  const entries = Object.entries(values).map(([name, value]) => {
    const isAsset = typeof value === 'object' && !Array.isArray(value);
    return `${name}: ${isAsset ? 'asset' : JSON.stringify(value)}`;
  });
  return `${definition.name}(${entries.join(', ')})`;
}

/** Declares a feature that adds one behaviour. */
export function defineBehaviour(
  name: string,
  probability: number,
  run: (object: GameObject, random: Random, world: World, scene: Scene) => Foldable[] | void,
): Feature {
  return {
    name,
    probability,
    apply: (scene) => scene.addBehaviour(name, (object, random, world) => run(object, random, world, scene)),
  };
}

/** Declares a feature that calls `addOne` between 1 and `maxCount` times. */
export function defineObjects(name: string, probability: number, maxCount: number, addOne: Feature['apply']): Feature {
  return {
    name,
    probability,
    apply(scene, random) {
      for (let count = random.int(1, maxCount); count > 0; count--) addOne(scene, random);
    },
  };
}
