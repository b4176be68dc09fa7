// Phaser's own Arcade World, loaded from the package's src/ and stepped with no Game.
// Bodies have no sprites. The level is a real TilemapLayer or merged static bodies.

import { createRequire } from 'node:module';
import { GRAVITY, HZ, OverlapTracker, TILE, TRIGGER_RADIUS } from '../workloads.js';

const require = createRequire(import.meta.resolve('phaser/package.json'));
export const World = require('./src/physics/arcade/World');
export const Body = require('./src/physics/arcade/Body');
export const StaticBody = require('./src/physics/arcade/StaticBody');
export const overlapCircle = require('./src/physics/arcade/components/OverlapCirc');
export const { DYNAMIC_BODY, STATIC_BODY } = require('./src/physics/arcade/const');

export const stubScene = {
  sys: { scale: { width: 0, height: 0 }, queueDepthSort() {} },
  cameras: { main: { scrollX: 0, scrollY: 0 } },
};

/** The subset of a physics Group that World uses. */
export function createGroup(bodies, physicsType) {
  const children = bodies.map((body) => ({ body }));
  return {
    isParent: true,
    physicsType,
    collisionCategory: 1,
    collisionMask: 1,
    getChildren: () => children,
    getLength: () => children.length,
    contains: () => true,
  };
}

export function createTileLayer({ tiles, cols, rows }) {
  // Tilemap imports browser detection, only to choose a sort. This stubs it.
  require.cache[require.resolve('./src/device')] = { loaded: true, exports: { features: { stableSort: true } } };
  const parse = require('./src/tilemaps/parsers/Parse2DArray');
  const Tilemap = require('./src/tilemaps/Tilemap');
  const TilemapLayer = require('./src/tilemaps/TilemapLayer');
  const data = Array.from({ length: rows }, (_, r) =>
    Array.from(tiles.subarray(r * cols, (r + 1) * cols), (t) => t || -1),
  );
  const map = new Tilemap(stubScene, parse('level', data, TILE, TILE, true));
  return new TilemapLayer(stubScene, map, 0, [], 0, 0).setCollision(1);
}

export function addBody(world, body, { x, y, w, h }) {
  Object.assign(body, { width: w, height: h, halfWidth: w / 2, halfHeight: h / 2 });
  body.position.set(x - w / 2, y - h / 2);
  body.updateCenter();
  return world.add(body);
}

function build(scene, { tilemap }, config) {
  const world = new World(stubScene, { fps: HZ, ...config });
  const bodies = scene.spawns.map((spawn) =>
    addBody(world, new Body(world), { ...spawn, w: scene.width, h: scene.height }),
  );
  for (const body of bodies) body.allowRotation = false;
  const walls = tilemap
    ? createTileLayer(scene.level)
    : createGroup(
        scene.level.rectangles().map((rect) => addBody(world, new StaticBody(world), rect)),
        STATIC_BODY,
      );
  const step = (tick) => {
    for (let i = 0; i < bodies.length; i++) scene.steer(tick, i, bodies[i].velocity);
    world.singleStep();
  };
  const position = (i) => ({ x: bodies[i].x + scene.width / 2, y: bodies[i].y + scene.height / 2 });
  return { world, bodies, walls, step, position };
}

export function platformer(scene, options) {
  const { world, bodies, walls, step, position } = build(scene, options, { gravity: { y: GRAVITY }, useTree: false });
  world.addCollider(bodies, walls);
  return { step, position };
}

export function swarm(scene, options) {
  const { world, bodies, walls, step, position } = build(scene, options, { useTree: true });
  const tracker = new OverlapTracker(scene);
  bodies.forEach((body, i) => (body.index = i));
  world.addCollider(createGroup(bodies, DYNAMIC_BODY));
  world.addCollider(bodies, walls);
  return {
    step(tick) {
      step(tick);
      for (const { center, index } of bodies) {
        for (const other of overlapCircle(world, center.x, center.y, TRIGGER_RADIUS, true, false)) {
          if (other.index !== index) tracker.touch(index, other.index);
        }
      }
      tracker.endTick();
    },
    position,
  };
}
