import { Ladder, Platformer, Surface } from '../controllers/index.ts';
import { type Level, levelOf } from '../levels/index.ts';
import { Body, getPhysics, Segment, Trigger } from '../physics/index.ts';
import type { PersistentMap } from '../state/index.ts';
import { type GameObject, getFields, type Part, type View } from '../world/index.ts';

const SHAPE_FIELDS = ['width', 'height', 'radius', 'offsetX', 'offsetY', 'layer', 'mask'];
// A bundler keeps a top-level spread even if its result is unused.
const AGENT_FIELDS = /* @__PURE__ */ SHAPE_FIELDS.concat('maxSlope', 'nudge', 'bounce');
const COLLIDER_FIELDS = {
  solid: /* @__PURE__ */ SHAPE_FIELDS.concat('oneWay'),
  trigger: SHAPE_FIELDS,
  segment: ['x1', 'y1', 'x2', 'y2', 'layer', 'mask', 'oneWay'],
};

type Values = Record<string, unknown>;

interface StaticCollider {
  readonly kind: keyof typeof COLLIDER_FIELDS;
  readonly x: number;
  readonly y: number;
  readonly values: Values;
  readonly surface: Values;
}

/** All of the world state that a route graph depends on. */
export interface RouteInputs {
  readonly level: Level;
  readonly changedTiles: PersistentMap;
  /** The Surface of each of the level's tile kinds. */
  readonly tileSurfaces: readonly Values[];
  readonly body: Values;
  readonly tuning: Values;
  /** Static solids, and static triggers that are ladders. */
  readonly colliders: readonly StaticCollider[];
}

function pickFields(view: unknown, names: readonly string[]): Values {
  const values: Values = {};
  for (const name of names) values[name] = getFields(view as View)[name];
  return values;
}

function readSurface(object: GameObject | undefined): Values {
  const surface = object?.maybe(Surface);
  return { friction: surface?.friction ?? 1, speed: surface?.speed ?? 0 };
}

export function readRouteInputs(agent: GameObject): RouteInputs {
  const { world } = agent;
  const colliders: StaticCollider[] = [];
  for (const { type, options } of world.objectTable.registry.definitions) {
    const kind = options.collider;
    if (!kind) continue;
    world.each(type, (view) => {
      const { object, enabled } = view as { object: GameObject; enabled: boolean };
      if (!enabled || object.isTerrain || (object.maybe(Body)?.type ?? 'static') !== 'static') return;
      if (kind === 'trigger' && !object.has(Ladder)) return;
      const values = pickFields(view, COLLIDER_FIELDS[kind]);
      colliders.push({ kind, x: object.x, y: object.y, values, surface: readSurface(object) });
    });
  }
  const tunables = [...Platformer.definition.layout.columns.values()].filter(({ field }) => field.tunable);
  const tunableNames = tunables.map(({ name }) => name);
  const level = levelOf(world);
  const proxies = getPhysics(world).tiles.proxyObjects.ints;
  return {
    level,
    tileSurfaces: level.kinds.map((_kind, index) =>
      readSurface(proxies[index + 1] === 0 ? undefined : world.objectTable.getHandle(proxies[index + 1])),
    ),
    changedTiles: world.shared.tiles,
    body: pickFields(agent.get(Body), AGENT_FIELDS),
    tuning: pickFields(agent.get(Platformer), tunableNames),
    colliders,
  };
}

function areValuesEqual(a: Values, b: Values): boolean {
  for (const name in a) if (a[name] !== b[name]) return false;
  return true;
}

export function areInputsEqual(a: RouteInputs, b: RouteInputs): boolean {
  return (
    a.level === b.level &&
    a.changedTiles.low === b.changedTiles.low &&
    a.changedTiles.high === b.changedTiles.high &&
    a.tileSurfaces.every((surface, index) => areValuesEqual(surface, b.tileSurfaces[index])) &&
    areValuesEqual(a.body, b.body) &&
    areValuesEqual(a.tuning, b.tuning) &&
    a.colliders.length === b.colliders.length &&
    a.colliders.every(({ kind, x, y, values, surface }, index) => {
      const other = b.colliders[index];
      if (kind !== other.kind || x !== other.x || y !== other.y) return false;
      return areValuesEqual(values, other.values) && areValuesEqual(surface, other.surface);
    })
  );
}

/** No part for a default surface, since a Surface costs time on each tick. */
export function createSurfaceParts(surface: Values): Part[] {
  return surface.friction === 1 && surface.speed === 0 ? [] : [Surface(surface)];
}

export function createColliderParts({ kind, values, surface }: StaticCollider): Part[] {
  if (kind === 'trigger') return [Trigger(values), Ladder()];
  return [kind === 'solid' ? Body({ ...values, type: 'static' }) : Segment(values), ...createSurfaceParts(surface)];
}
