import { Body, findNeighbour } from '../physics/index.ts';
import { float, hidden, InputError } from '../state/index.ts';
import { component, defineTrait, type GameObject, type Prefab, type Self, type World } from '../world/index.ts';
import { levelOf } from './tiles.ts';

/** Where a saved game resumes: a level, and the traveller's position in it. */
interface ResumePoint {
  readonly level: string;
  readonly x: number;
  readonly y: number;
}

export interface TravelHooks {
  getResumePoint(world: World): ResumePoint | undefined;
  resumeAt(world: World, x: number, y: number): void;
  checkStart(world: World): void;
}

/** Marks the component that saved games take a position from. */
export const TravelTrait = defineTrait<TravelHooks>();

/** Makes an object persistent when it starts, so that it survives each change of level. */
export const Persistent = component('Persistent', {
  start({ object }) {
    object.persistent = true;
  },
});

// Only `save` reads these, and a run that starts from a save has them in its log, so they are not hashed.
const fields = { restX: hidden(float()), restY: hidden(float()) };

/**
 * Changes to a neighbouring level when this object's centre enters it, keeping its world position and velocity. A
 * saved game resumes where it last stood, and `arrived` is emitted when it first stands in another level.
 */
export const Traveller = component('Traveller', {
  fields,
  requires: [Persistent],
  // After the hooks that may move it.
  order: 300,
  traits: [/* @__PURE__ */ TravelTrait.implement({ getResumePoint, resumeAt, checkStart })],
  lateUpdate(self, world) {
    const { object } = self;
    const level = levelOf(world);
    const { left, top, columns, rows, tileWidth, tileHeight } = level;
    const right = left + columns * tileWidth;
    const bottom = top + rows * tileHeight;
    const { x, y } = object;
    if (x >= left && x < right && y >= top && y < bottom) {
      const inset = Math.min(x - left, y - top, right - x, bottom - y);
      if (self === findFirstTraveller(world) && inset >= getHalfSize(object) && isResumable(object))
        recordResumePoint(self, world);
      return;
    }
    const next = findNeighbour(level, x, y);
    if (next) world.goTo(next.name, { traveller: object, x: x - next.left, y: y - next.top });
  },
});

type TravellerSelf = Self<typeof fields>;

function findFirstTraveller(world: World): TravellerSelf | undefined {
  return world.objectTable.findStore(Traveller.definition)?.rows[0] as TravellerSelf | undefined;
}

function getHalfSize(object: GameObject): number {
  const body = object.maybe(Body);
  return body ? body.radius || Math.min(body.width, body.height) / 2 : 0;
}

/** Whether it would stay here if respawned with zero velocity: on static ground, or anywhere if it has no gravity. */
function isResumable(object: GameObject): boolean {
  const body = object.maybe(Body);
  if (!body || !(body.walks || body.gravity > 0)) return true;
  return body.grounded && (body.ground?.maybe(Body)?.type ?? 'static') === 'static';
}

function recordResumePoint(self: TravellerSelf, world: World): void {
  self.restX = self.object.x;
  self.restY = self.object.y;
  const { resumeLevel } = world.shared;
  if (resumeLevel === world.level) return;
  world.updateSharedState({ resumeLevel: world.level });
  if (resumeLevel !== undefined) world.emit('arrived', self.object, world.level);
}

/** Where the oldest traveller last stood, or undefined if there is no such position. */
function getResumePoint(world: World): ResumePoint | undefined {
  const self = findFirstTraveller(world);
  const { resumeLevel } = world.shared;
  return self && resumeLevel !== undefined ? { level: resumeLevel, x: self.restX, y: self.restY } : undefined;
}

function findTravellerPrefab(world: World): Prefab | undefined {
  const { prefabs } = world.objectTable.registry;
  return prefabs.find(({ parts }) => parts.some(({ definition }) => definition === Traveller.definition));
}

/** Teleports the travellers of a run's first level to a saved position. If the level has none, one is spawned. */
function resumeAt(world: World, x: number, y: number): void {
  const prefab = findTravellerPrefab(world);
  if (!prefab) return;
  if (!findFirstTraveller(world)) world.spawn(prefab, x, y);
  for (const object of world.objectTable.listObjects()) if (object.has(Traveller)) object.teleport(x, y);
  recordResumePoint(findFirstTraveller(world)!, world);
}

/** Throws if the first level has no traveller, since the run would silently have no player object. */
function checkStart(world: World): void {
  const prefab = findTravellerPrefab(world);
  if (!prefab || findFirstTraveller(world) || !levelOf(world).neighbours?.length) return;
  const line = `load ${JSON.stringify({ $level: world.level, $at: [40, 80] })}`;
  throw new InputError(
    `${world.level} places no ${prefab.name ?? 'Traveller'}. To start there, set a position with a log line such as: ${line}`,
  );
}
