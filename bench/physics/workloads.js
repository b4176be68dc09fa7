// Levels, game rules and sanity checks shared by every peer.
// Units are pixels and seconds, y points down, and a position is a box's centre.
//
// A peer exports platformer(scene) and swarm(scene). Each returns a simulation:
//   step(tick)    steer every body with scene.steer, then advance by DT
//   position(i)   { x, y } of body i; never called while timing
// and optionally save(), load(snapshot), sizeOf(snapshot), hash() and engineMs.

export const HZ = 120;
export const DT = 1 / HZ;
export const TILE = 40;
export const GRAVITY = 1800;
export const TRIGGER_RADIUS = 40;
export const SOLO_TICKS = 72_000;

const ROOM = { cols: 100, rows: 14, walkers: 100 };
const HERO = { accel: 2400, friction: 2000, topSpeed: 260, jump: 640 };
const WALKER = { speed: 80, hop: 400 };
const SWARM = { speed: 90, tilesPerBody: 4, rockShare: 0.05 };

/** Returns a seeded generator of integers from low to high inclusive. */
export function createRandom(state) {
  return (low, high) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return low + Math.floor((state / 0x1_0000_0000) * (high - low + 1));
  };
}

export class Level {
  constructor(cols, rows) {
    this.cols = cols;
    this.rows = rows;
    this.tiles = new Uint8Array(cols * rows);
  }

  solid(col, row) {
    return this.tiles[row * this.cols + col] === 1;
  }

  fill(col, row, cols, rows, value = 1) {
    for (let r = row; r < row + rows; r++) {
      this.tiles.fill(value, r * this.cols + col, r * this.cols + col + cols);
    }
  }

  frame(col, row, cols, rows) {
    this.fill(col, row, cols, rows);
    this.fill(col + 1, row + 1, cols - 2, rows - 2, 0);
  }

  /** The rows of a text level, with `#` for a solid tile. */
  toLines() {
    return Array.from({ length: this.rows }, (_, row) =>
      Array.from({ length: this.cols }, (_cell, col) => (this.solid(col, row) ? '#' : '.')).join(''),
    );
  }

  /** The solid tiles merged greedily into rectangles, for peers with no tile grid. */
  rectangles() {
    const remaining = new Level(this.cols, this.rows);
    remaining.tiles.set(this.tiles);
    const rectangles = [];
    for (let row = 0; row < this.rows; row++) {
      for (let col = 0; col < this.cols; col++) {
        if (!remaining.solid(col, row)) continue;
        let w = 1;
        while (col + w < this.cols && remaining.solid(col + w, row)) w++;
        const spans = (r) => !remaining.tiles.subarray(r * this.cols + col, r * this.cols + col + w).includes(0);
        let h = 1;
        while (row + h < this.rows && spans(row + h)) h++;
        remaining.fill(col, row, w, h, 0);
        rectangles.push({ x: (col + w / 2) * TILE, y: (row + h / 2) * TILE, w: w * TILE, h: h * TILE });
      }
    }
    return rectangles;
  }
}

/** Closed rooms with low blocks and floating ledges; bodies start standing on something. */
function createPlatformScene(count) {
  const random = createRandom(1);
  const rooms = Math.ceil(count / ROOM.walkers);
  const roomsPerRow = Math.ceil(Math.sqrt((rooms * ROOM.rows) / ROOM.cols));
  const level = new Level(roomsPerRow * ROOM.cols, Math.ceil(rooms / roomsPerRow) * ROOM.rows);
  const spawns = [];
  for (let room = 0; room < rooms; room++) {
    const left = (room % roomsPerRow) * ROOM.cols;
    const top = Math.floor(room / roomsPerRow) * ROOM.rows;
    const floor = top + ROOM.rows - 1;
    level.frame(left, top, ROOM.cols, ROOM.rows);
    for (let col = 5; col < ROOM.cols - 8; col += random(7, 12)) {
      const height = random(1, 2);
      level.fill(left + col, floor - height, random(1, 3), height);
      level.fill(left + col + random(0, 2), floor - random(4, 8), random(3, 5), 1);
    }
    while (spawns.length < Math.min(count, (room + 1) * ROOM.walkers)) {
      const col = left + random(1, ROOM.cols - 2);
      const row = random(top + 1, floor - 1);
      if (level.solid(col, row) || !level.solid(col, row + 1)) continue;
      spawns.push({ x: (col + 0.5) * TILE + random(-5, 5), y: (row + 1) * TILE - 19 });
    }
  }
  return { kind: 'platformer', level, spawns, width: 28, height: 36, counts: { jumps: 0, turns: 0 } };
}

// The platformer rules read contacts from velocity, which every peer zeroes on a
// blocked axis, so no peer pays for a ground probe or a contact callback.
// The jump speeds are chosen so that no tick of free flight comes this close to zero.
const isGrounded = (velocity) => Math.abs(velocity.y) < 4;

/** W1: one character driven by a ten-minute input script. */
export function solo() {
  const scene = createPlatformScene(1);
  const random = createRandom(2);
  const held = new Int8Array(SOLO_TICKS);
  const jump = new Uint8Array(SOLO_TICKS);
  for (let t = 0; t < SOLO_TICKS; t += random(30, 360)) held.fill([-1, -1, 0, 1, 1][random(0, 4)], t);
  for (let t = 0; t < SOLO_TICKS; t += random(20, 120)) jump[t] = 1;

  /** Edits velocity in place and says whether it changed. */
  scene.steer = (tick, _body, velocity) => {
    const t = tick % SOLO_TICKS;
    const vx = velocity.x;
    velocity.x = held[t]
      ? Math.max(-HERO.topSpeed, Math.min(HERO.topSpeed, vx + held[t] * HERO.accel * DT))
      : Math.sign(vx) * Math.max(0, Math.abs(vx) - HERO.friction * DT);
    if (jump[t] && isGrounded(velocity)) {
      velocity.y = -HERO.jump;
      scene.counts.jumps++;
      return true;
    }
    return velocity.x !== vx;
  };
  return scene;
}

/** W2: walkers that turn at walls and try to hop every 128 ticks. They ignore each other. */
export function crowd(count) {
  const scene = createPlatformScene(count);
  const facing = Int8Array.from(scene.spawns, (_, i) => (i % 2 ? 1 : -1));
  scene.steer = (tick, body, velocity) => {
    const turns = velocity.x * facing[body] < WALKER.speed / 2;
    const hops = ((tick + body * 37) & 127) === 0 && isGrounded(velocity);
    if (!turns && !hops) return false;
    if (turns) {
      facing[body] = -facing[body];
      scene.counts.turns++;
    }
    if (hops) {
      velocity.y = -WALKER.hop;
      scene.counts.jumps++;
    }
    velocity.x = facing[body] * WALKER.speed;
    return true;
  };
  return scene;
}

/** W3: boxes among rocks, each with a circle that reports other boxes entering and leaving. */
export function swarm(count) {
  const random = createRandom(3);
  const side = Math.ceil(Math.sqrt(count * SWARM.tilesPerBody)) + 2;
  const level = new Level(side, side);
  level.frame(0, 0, side, side);
  for (let i = 0; i < (side - 2) ** 2 * SWARM.rockShare; i++) {
    level.fill(random(1, side - 2), random(1, side - 2), 1, 1);
  }
  const taken = level.tiles.slice();
  const spawns = [];
  while (spawns.length < count) {
    const col = random(1, side - 2);
    const row = random(1, side - 2);
    if (taken[row * side + col]) continue;
    taken[row * side + col] = 1;
    spawns.push({ x: (col + 0.5) * TILE + random(-7, 7), y: (row + 0.5) * TILE + random(-7, 7) });
  }
  const headings = (axis) => Float64Array.from({ length: 16 }, (_, i) => axis(((i + 0.5) * Math.PI) / 8) * SWARM.speed);
  const headingX = headings(Math.cos);
  const headingY = headings(Math.sin);

  // A new heading every 128 ticks. It is a pure function of tick and body,
  // so a rollback needs nothing but the peer's own snapshot.
  const steer = (tick, body, velocity) => {
    const seed = Math.imul(body + 1, 0x9e3779b1) ^ Math.imul((tick + body * 37) >> 7, 0x85ebca6b);
    const heading = Math.imul(seed ^ (seed >>> 15), 0xc2b2ae35) >>> 28;
    velocity.x = headingX[heading];
    velocity.y = headingY[heading];
    return true;
  };
  return { kind: 'swarm', level, spawns, width: 24, height: 24, counts: { enters: 0, exits: 0 }, steer };
}

/** Whether a trigger overlaps a box whose centre is (dx, dy) away. */
export function triggerOverlaps(dx, dy, halfWidth, halfHeight, radius = TRIGGER_RADIUS) {
  const gapX = Math.max(0, Math.abs(dx) - halfWidth);
  const gapY = Math.max(0, Math.abs(dy) - halfHeight);
  return gapX * gapX + gapY * gapY < radius * radius;
}

/** Derives enter and exit events from overlap queries, for peers that have no such events. */
export class OverlapTracker {
  previous = new Set();
  current = new Set();

  constructor(scene) {
    this.counts = scene.counts;
    this.stride = scene.spawns.length;
  }

  touch(owner, visitor) {
    this.current.add(owner * this.stride + visitor);
  }

  endTick() {
    const { previous, current, counts } = this;
    for (const pair of current) if (!previous.delete(pair)) counts.enters++;
    counts.exits += previous.size;
    previous.clear();
    this.previous = current;
    this.current = previous;
  }
}

/** Counts bodies that have left the level or sunk more than 4 px into a solid tile. */
export function countMisplacedBodies({ level, spawns, width, height }, sim) {
  let lost = 0;
  let inWall = 0;
  for (let i = 0; i < spawns.length; i++) {
    const { x, y } = sim.position(i);
    const sunk = (sx, sy) =>
      level.solid(Math.floor((x + sx * (width / 2 - 4)) / TILE), Math.floor((y + sy * (height / 2 - 4)) / TILE));
    if (!(x > 0 && y > 0 && x < level.cols * TILE && y < level.rows * TILE)) lost++;
    else if (sunk(-1, -1) || sunk(1, -1) || sunk(-1, 1) || sunk(1, 1)) inWall++;
  }
  return { lost, inWall };
}

/** By brute force: pairs of boxes more than 4 px into each other, and trigger overlaps. */
export function countOverlaps({ spawns, width, height }, sim) {
  const points = spawns.map((_, i) => sim.position(i));
  let deepPairs = 0;
  let inside = 0;
  for (const a of points) {
    for (const b of points) {
      if (a === b) continue;
      if (Math.abs(a.x - b.x) < width - 4 && Math.abs(a.y - b.y) < height - 4) deepPairs += 0.5;
      if (triggerOverlaps(a.x - b.x, a.y - b.y, width / 2, height / 2)) inside++;
    }
  }
  return { deepPairs, inside };
}
