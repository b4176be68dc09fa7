import type { Simulation } from '../../game/index.ts';
import type { InputFrame } from '../../input/index.ts';
import { Body } from '../../physics/index.ts';
import type { GameObject } from '../../world/index.ts';
import type { BudgetTracker } from './budget.ts';
import { listControls, withControl } from './input-generator.ts';

/** A game may open with a countdown, so if a short press moves nothing, a longer one is tried. */
const PRESS_TICKS = [24, 240, 960];
/** If no press moves anything, short ones are tried after each of these further idle times: 128 s in total. */
const IDLE_TICKS = [960, 960, 1920, 3840, 7680];
const DEFAULT_SIZE = 32;

/** The object that a player controls. It is identified by prefab, so it survives a respawn or level change. */
export class PlayerObject {
  /** From 0. */
  readonly player: number;
  /** In pixels. It sets the scale at which positions are quantised. */
  readonly size: number;
  readonly #world: Simulation;
  readonly #prefab: number;
  /** How many objects of that prefab are older. */
  readonly #rank: number;
  #structureVersion = -1;
  #object: GameObject | undefined;

  constructor(world: Simulation, object: GameObject, player: number) {
    const body = object.maybe(Body);
    this.player = player;
    this.size = (body && Math.max(body.width, body.height, 2 * body.radius)) || DEFAULT_SIZE;
    this.#world = world;
    this.#prefab = object.prefabIndex;
    this.#rank = this.#listPrefabInstances().indexOf(object);
  }

  get object(): GameObject | undefined {
    const { structureVersion } = this.#world.objectTable;
    if (structureVersion !== this.#structureVersion) this.#object = this.#listPrefabInstances()[this.#rank];
    this.#structureVersion = structureVersion;
    return this.#object;
  }

  #listPrefabInstances(): GameObject[] {
    const objects = this.#world.objectTable;
    const instances: GameObject[] = [];
    const isSibling = ({ prefabIndex }: GameObject): boolean => prefabIndex === this.#prefab;
    for (let object; (object = objects.findNextObject(object, isSibling));) instances.push(object);
    return instances.sort((a, b) => a.id - b.id);
  }
}

/** Finds each player's object by trying each control: it is the one whose position the most controls affect. */
export function findPlayerObjects(world: Simulation, budgetTracker: BudgetTracker): PlayerObject[] {
  let playerObjects = probeControls(world, budgetTracker, PRESS_TICKS);
  const start = world.snapshot();
  const idle = world.game.actions.emptyFrame();
  for (const ticks of IDLE_TICKS) {
    if (playerObjects.length > 0 || !holdInput(world, budgetTracker, idle, ticks)) break;
    playerObjects = probeControls(world, budgetTracker, PRESS_TICKS.slice(0, 1));
  }
  world.restore(start);
  return playerObjects;
}

/** Returns false if the budget ran out or the game threw. The main search reproduces and handles that error. */
function holdInput(world: Simulation, budgetTracker: BudgetTracker, frame: InputFrame, ticks: number): boolean {
  try {
    for (let tick = 0; tick < ticks; tick++) {
      if (!budgetTracker.tryConsumeTick()) return false;
      world.step(frame);
    }
    return true;
  } catch {
    return false;
  }
}

/** Holds each control for each of `pressTicks` in turn, until one moves an object. Restores the world afterwards. */
function probeControls(world: Simulation, budgetTracker: BudgetTracker, pressTicks: readonly number[]): PlayerObject[] {
  const start = world.snapshot();
  const idle = world.game.actions.emptyFrame();
  const simulatePositions = (frame: InputFrame, ticks: number): Map<number, string> => {
    world.restore(start);
    holdInput(world, budgetTracker, frame, ticks);
    return new Map(world.objects.map(({ id, x, y }) => [id, `${x} ${y}`]));
  };
  const playerObjects: PlayerObject[] = [];
  const controls = Map.groupBy(listControls(world.game.actions), ({ player }) => player);
  for (const [player, playerControls] of controls) {
    const frames = playerControls.flatMap((control) =>
      control.settings.map((setting) => withControl(idle, control, setting)),
    );
    for (const ticks of pressTicks) {
      const idlePositions = simulatePositions(idle, ticks);
      const results = frames.map((frame) => simulatePositions(frame, ticks));
      const countVotes = ({ id }: GameObject): number =>
        results.filter((positions) => positions.has(id) && positions.get(id) !== idlePositions.get(id)).length;
      world.restore(start);
      if (budgetTracker.isExhausted()) return playerObjects;
      const [controlled] = world.objects.filter(countVotes).sort((a, b) => countVotes(b) - countVotes(a));
      if (!controlled) continue;
      if (!playerObjects.some(({ object }) => object === controlled))
        playerObjects.push(new PlayerObject(world, controlled, player));
      break;
    }
  }
  return playerObjects;
}

/** Detects a respawn: a player object is removed, replaced or teleported within a level. */
export class RespawnDetector {
  readonly #world: Simulation;
  readonly #playerObjects: readonly PlayerObject[];
  readonly #ids: number[] = [];
  #level = '';

  constructor(world: Simulation, playerObjects: readonly PlayerObject[]) {
    this.#world = world;
    this.#playerObjects = playerObjects;
  }

  /** Call this after a restore. */
  reset(): void {
    this.detectRespawn();
  }

  /** Call this after each tick. Returns whether a respawn occurred in that tick. */
  detectRespawn(): boolean {
    const world = this.#world;
    let hasRespawned = false;
    for (let index = 0; index < this.#playerObjects.length; index++) {
      const { object } = this.#playerObjects[index];
      const id = object?.id ?? 0;
      const previousId = this.#ids[index];
      if (previousId !== 0 && (id !== previousId || (object!.teleported && world.time.stepped))) hasRespawned = true;
      this.#ids[index] = id;
    }
    const isSameLevel = world.level === this.#level;
    this.#level = world.level;
    return hasRespawned && isSameLevel;
  }
}
