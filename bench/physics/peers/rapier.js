// Rapier, in metres (one tile each): rotation-locked dynamic bodies with one solver iteration.

import { DT, GRAVITY, TILE, TRIGGER_RADIUS } from '../workloads.js';

const WALL = 1;
const BODY = 2;
const TRIGGER = 4;
export const packGroups = (member, filter) => (member << 16) | filter;
const toPixels = ({ x, y }) => ({ x: x * TILE, y: y * TILE });

/** From 0.21, World.step also rescans every body and collider for soft-body changes. This skips the scan. */
export function advance(w, events) {
  if (!w.softBodies) return w.step(events);
  w.physicsPipeline.step(
    w.gravity,
    w.integrationParameters,
    w.islands,
    w.broadPhase,
    w.narrowPhase,
    w.bodies,
    w.colliders,
    w.softBodies,
    w.impulseJoints,
    w.multibodyJoints,
    w.ccdSolver,
    events,
  );
}

async function build(scene, options, gravity) {
  const { default: R } = await import(`@dimforge/${options.build}`);
  await R.init();
  const world = new R.World({ x: 0, y: gravity / TILE });
  world.timestep = DT;
  world.numSolverIterations = 1;
  world.maxCcdSubsteps = 0;
  const box = (w, h, mask) =>
    R.ColliderDesc.cuboid(w / 2 / TILE, h / 2 / TILE)
      .setFriction(0)
      .setCollisionGroups(mask);
  for (const { x, y, w, h } of scene.level.rectangles()) {
    world.createCollider(box(w, h, packGroups(WALL, BODY)).setTranslation(x / TILE, y / TILE));
  }
  const addBody = ({ x, y }, filter) => {
    const body = world.createRigidBody(
      R.RigidBodyDesc.dynamic()
        .setTranslation(x / TILE, y / TILE)
        .lockRotations()
        .setCanSleep(false),
    );
    world.createCollider(box(scene.width, scene.height, packGroups(BODY, filter)), body);
    return body;
  };
  return { R, world, box, addBody };
}

export async function platformer(scene, options) {
  const { world, addBody } = await build(scene, options, GRAVITY);
  const bodies = scene.spawns.map((spawn) => addBody(spawn, WALL));
  const scratch = { x: 0, y: 0 };
  return {
    engineMs: 0,
    step(tick) {
      for (let i = 0; i < bodies.length; i++) {
        const velocity = bodies[i].linvel(scratch);
        velocity.x *= TILE;
        velocity.y *= TILE;
        if (!scene.steer(tick, i, velocity)) continue;
        velocity.x /= TILE;
        velocity.y /= TILE;
        bodies[i].setLinvel(velocity, false);
      }
      const start = performance.now();
      advance(world);
      this.engineMs += performance.now() - start;
    },
    position: (i) => toPixels(bodies[i].translation()),
  };
}

export async function swarm(scene, options) {
  const { R, addBody, world: firstWorld } = await build(scene, options, 0);
  let world = firstWorld;
  let bodies = scene.spawns.map((spawn) => addBody(spawn, WALL | BODY | TRIGGER));
  const trigger = R.ColliderDesc.ball(TRIGGER_RADIUS / TILE)
    .setSensor(true)
    .setDensity(0)
    .setCollisionGroups(packGroups(TRIGGER, BODY))
    .setActiveEvents(R.ActiveEvents.COLLISION_EVENTS);
  for (const body of bodies) world.createCollider(trigger, body);
  const handles = bodies.map((body) => body.handle);
  const events = new R.EventQueue(true);
  const onEvent = (_a, _b, started) => (started ? scene.counts.enters++ : scene.counts.exits++);
  const velocity = { x: 0, y: 0 };
  return {
    engineMs: 0,
    step(tick) {
      for (let i = 0; i < bodies.length; i++) {
        scene.steer(tick, i, velocity);
        velocity.x /= TILE;
        velocity.y /= TILE;
        bodies[i].setLinvel(velocity, false);
      }
      const start = performance.now();
      advance(world, events);
      this.engineMs += performance.now() - start;
      events.drainCollisionEvents(onEvent);
    },
    position: (i) => toPixels(bodies[i].translation()),
    save: () => world.takeSnapshot(),
    load(snapshot) {
      world.free();
      world = R.World.restoreSnapshot(snapshot);
      bodies = handles.map((handle) => world.getRigidBody(handle));
    },
    sizeOf: (snapshot) => snapshot.length,
  };
}
