import type { Game } from '../../game/index.ts';
import type { Body, overlapBox, overlapCircle } from '../../physics/index.ts';
import type { Log, Player } from '../../replay/index.ts';
import type { GameObject, StateValue } from '../../world/index.ts';
import { copyMotion, getKind, type Motion, Observer, type PlayerKey } from './observer.ts';

/** The exports of `retick` that a recording uses. Pass the module itself. */
export interface Engine {
  readonly Player: typeof Player;
  readonly Body: typeof Body;
  readonly overlapBox: typeof overlapBox;
  readonly overlapCircle: typeof overlapCircle;
}

/** Where a player was after a tick. */
export interface PathPoint {
  readonly tick: number;
  readonly level: string;
  readonly x: number;
  readonly y: number;
}

/** An event that the game emitted, a contact that a player began, or an object that was destroyed. */
export interface Incident extends PathPoint {
  readonly kind: 'event' | 'contact' | 'destroyed';
  readonly name: string;
}

/** The state at the end of a step. */
export interface Checkpoint {
  readonly players: readonly ({ readonly motion: Motion; readonly fields: readonly unknown[] } | undefined)[];
  /** The moving objects that come near a player soon. */
  movingObjects: readonly { readonly kind: string; readonly motion: Motion }[];
}

/** One run of a log, as plain data. */
export interface Recording {
  readonly paths: PathPoint[][];
  readonly incidents: Incident[];
  readonly checkpoints: Checkpoint[];
  /** For each outcome probe, the ticks at which it changed, from tick 0. */
  readonly outcomes: { readonly tick: number; readonly value: StateValue | undefined }[][];
  /** The first `expect` that failed, or what the game threw. */
  error: string | undefined;
}

export interface RecordingOptions {
  readonly playerKeys: readonly PlayerKey[];
  readonly outcomeProbes: readonly string[];
  /** In ascending order. */
  readonly checkpointTicks: readonly number[];
}

const SCAN_INTERVAL_TICKS = 8;
const LOOKAHEAD_TICKS = 240;
const MAX_MOVING_OBJECTS = 6;
/** An object is near a player within this many of the player's sizes. */
const NEAR_SIZES = 3;
/** Further from every player than this many of its sizes, an object that vanishes may only have been unloaded. */
const SCAN_SIZES = 8;
/** Plain tiles, and shapes with no name or behaviour. */
const SCENERY_KINDS = ['terrain', 'object'];
const DEFAULT_SIZE = 32;
const TOUCH_MARGIN = 1e-3;
/** A contact that resumes within this many ticks is the same contact. */
const CONTACT_GAP_TICKS = 120;

/** Plays a log and records its route. It stops early if the game throws. */
export function recordRun(engine: Engine, game: Game, log: Log, options: RecordingOptions): Recording {
  const player = new engine.Player(game, log);
  const recorder = new RunRecorder(engine, new Observer(player.world, options.playerKeys), options);
  const { recording } = recorder;
  try {
    do {
      recorder.recordTick();
      for (const mark of player.marks) if (mark.kind === 'expect') recording.error ??= player.test(mark)?.message;
    } while (player.step());
  } catch (error) {
    recording.error ??= error instanceof Error ? error.message : String(error);
  }
  recorder.scanObjects();
  return recording;
}

class RunRecorder {
  readonly recording: Recording;
  readonly #engine: Engine;
  readonly #observer: Observer;
  readonly #options: RecordingOptions;
  /** By id: the latest contact with each object. */
  readonly #contacts = new Map<number, { incident: Incident; lastTick: number }>();
  #nearbyObjects = new Map<number, Incident>();
  /** The checkpoints that may still gain moving objects, with every object's motion at that tick. */
  #openCheckpoints: { tick: number; checkpoint: Checkpoint; motions: Map<number, Motion> }[] = [];

  constructor(engine: Engine, observer: Observer, options: RecordingOptions) {
    this.#engine = engine;
    this.#observer = observer;
    this.#options = options;
    const paths = options.playerKeys.map(() => []);
    const outcomes = options.outcomeProbes.map(() => []);
    this.recording = { paths, incidents: [], checkpoints: [], outcomes, error: undefined };
  }

  recordTick(): void {
    const { tick, level, events } = this.#observer.world;
    const { paths, incidents, outcomes, checkpoints } = this.recording;
    const players = this.#findPlayers();
    for (const [index, object] of players.entries())
      if (object) paths[index].push({ tick, level, x: object.x, y: object.y });
    for (const { name, x, y } of events) incidents.push({ kind: 'event', name, tick, level, x, y });
    for (const [index, probe] of this.#options.outcomeProbes.entries()) {
      const value = this.#observer.readProbe(probe);
      if (tick === 0 || value !== outcomes[index].at(-1)!.value) outcomes[index].push({ tick, value });
    }
    this.#recordContacts(players);
    if (tick === this.#options.checkpointTicks[checkpoints.length]) this.#recordCheckpoint(players);
    if (tick % SCAN_INTERVAL_TICKS === 0) this.scanObjects();
  }

  #findPlayers(): (GameObject | undefined)[] {
    return this.#options.playerKeys.map((_key, index) => this.#observer.findPlayer(index));
  }

  /** The objects that overlap a player's body when that is grown by `margin` pixels plus `marginSizes` of its size. */
  #findNeighbours(player: GameObject, triggers: boolean, margin: number, marginSizes = 0): GameObject[] {
    const { width = 0, height = 0, radius = 0, offsetX = 0, offsetY = 0 } = player.maybe(this.#engine.Body) ?? {};
    const growth = 2 * (margin + marginSizes * (Math.max(width, height, 2 * radius) || DEFAULT_SIZE));
    const [x, y, filter] = [player.x + offsetX, player.y + offsetY, { triggers, ignore: player }];
    if (radius > 0) return this.#engine.overlapCircle(player.world, x, y, radius + growth / 2, filter);
    return this.#engine.overlapBox(player.world, x, y, width + growth, height + growth, filter);
  }

  #recordContacts(players: readonly (GameObject | undefined)[]): void {
    const { tick, level } = this.#observer.world;
    for (const player of players) {
      if (!player) continue;
      for (const other of [
        ...this.#findNeighbours(player, false, TOUCH_MARGIN),
        ...this.#findNeighbours(player, true, 0),
      ]) {
        if (SCENERY_KINDS.includes(getKind(other))) continue;
        const last = this.#contacts.get(other.id);
        const isNew = !last || tick - last.lastTick > CONTACT_GAP_TICKS;
        const incident = isNew
          ? ({ kind: 'contact', name: getKind(other), tick, level, x: player.x, y: player.y } as const)
          : last.incident;
        if (isNew) this.recording.incidents.push(incident);
        this.#contacts.set(other.id, { incident, lastTick: tick });
      }
    }
  }

  #recordCheckpoint(players: readonly (GameObject | undefined)[]): void {
    const observer = this.#observer;
    const { tick, objects } = observer.world;
    const readFields = (object: GameObject, index: number): unknown[] =>
      observer.getFieldProbes(index, object).map((probe) => observer.readProbe(probe));
    const checkpoint = {
      players: players.map(
        (object, index) => object && { motion: copyMotion(object), fields: readFields(object, index) },
      ),
      movingObjects: [],
    };
    this.recording.checkpoints.push(checkpoint);
    this.#openCheckpoints.push({
      tick,
      checkpoint,
      motions: new Map(objects.map((object) => [object.id, copyMotion(object)])),
    });
  }

  /** Records destroyed objects, and moving ones that are near a player. */
  scanObjects(): void {
    const { tick, level, objects } = this.#observer.world;
    const players = this.#findPlayers();
    const findNear = (sizes: number): GameObject[] =>
      players.flatMap((player) => (player ? this.#findNeighbours(player, true, 0, sizes) : []));
    const liveIds = new Set(objects.map(({ id }) => id));
    const nearbyObjects = new Map<number, Incident>();
    for (const object of players.length > 0 ? findNear(SCAN_SIZES) : objects) {
      const name = this.#nearbyObjects.get(object.id)?.name ?? getKind(object);
      nearbyObjects.set(object.id, { kind: 'destroyed', name, tick, level, x: object.x, y: object.y });
    }
    for (const [id, last] of this.#nearbyObjects) {
      if (liveIds.has(id) || last.level !== level) continue;
      const { incidents } = this.recording;
      const contact = this.#contacts.get(id)?.incident;
      // Whether the contact that destroys an object is seen at the end of a tick is chance, so it is not an incident.
      if (contact && tick - contact.tick <= 2 * SCAN_INTERVAL_TICKS)
        incidents.splice(incidents.lastIndexOf(contact), 1);
      incidents.push({ ...last, tick });
    }
    this.#nearbyObjects = nearbyObjects;

    this.#openCheckpoints = this.#openCheckpoints.filter((open) => tick - open.tick <= LOOKAHEAD_TICKS);
    for (const other of findNear(NEAR_SIZES)) {
      if (players.includes(other) || (other.movedX === 0 && other.movedY === 0)) continue;
      for (const { checkpoint, motions } of this.#openCheckpoints) {
        const motion = motions.get(other.id);
        motions.delete(other.id);
        if (motion && checkpoint.movingObjects.length < MAX_MOVING_OBJECTS)
          checkpoint.movingObjects = [...checkpoint.movingObjects, { kind: getKind(other), motion }];
      }
    }
  }
}
