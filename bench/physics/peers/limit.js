// Reference: an approximate upper bound on JavaScript speed. All state is one ArrayBuffer, the broad phase
// is a counting sort into a uniform grid, and a tick creates no objects.
// It is a baseline, not a library: boxes must be smaller than a tile and move less than one per tick,
// and it has no layers, slopes, masses or removal.

import { DT, GRAVITY, TILE, TRIGGER_RADIUS, triggerOverlaps } from '../workloads.js';

const MAX_VISITORS = 16;
const CELL = 60; // trigger range (52 px) plus a margin for this tick's pushes

function createWorld({ level: { tiles, cols }, spawns, width, height }, visitorSlots) {
  const n = spawns.length;
  const buffer = new ArrayBuffer(n * (7 * 8 + visitorSlots * 2));
  const [x, y, vx, vy, halfW, halfH, radius] = Array.from(
    { length: 7 },
    (_, k) => new Float64Array(buffer, k * n * 8, n),
  );
  const visitors = new Uint16Array(buffer, 7 * n * 8); // per body: visitor index + 1, padded with zeros
  x.set(spawns.map((spawn) => spawn.x));
  y.set(spawns.map((spawn) => spawn.y));
  halfW.fill(width / 2);
  halfH.fill(height / 2);
  radius.fill(TRIGGER_RADIUS);

  const PER_TILE = 1 / TILE;
  const SKIN = 1e-6;

  // A move's length is passed here, since V8 boxes a double argument on the heap unless it inlines the call.
  const distance = new Float64Array(1);

  function moveX(i, sign) {
    const dx = sign * distance[0];
    const to = x[i] + dx;
    const col = ((dx > 0 ? to + halfW[i] : to - halfW[i]) * PER_TILE) | 0;
    const top = ((y[i] - halfH[i] + SKIN) * PER_TILE) | 0;
    const bottom = ((y[i] + halfH[i] - SKIN) * PER_TILE) | 0;
    if (tiles[top * cols + col] | tiles[bottom * cols + col] && dx !== 0) {
      x[i] = dx > 0 ? col * TILE - halfW[i] : (col + 1) * TILE + halfW[i];
      vx[i] = 0;
    } else x[i] = to;
  }

  function moveY(i, sign) {
    const dy = sign * distance[0];
    const to = y[i] + dy;
    const row = ((dy > 0 ? to + halfH[i] : to - halfH[i]) * PER_TILE) | 0;
    const left = ((x[i] - halfW[i] + SKIN) * PER_TILE) | 0;
    const right = ((x[i] + halfW[i] - SKIN) * PER_TILE) | 0;
    if (tiles[row * cols + left] | tiles[row * cols + right] && dy !== 0) {
      y[i] = dy > 0 ? row * TILE - halfH[i] : (row + 1) * TILE + halfH[i];
      vy[i] = 0;
    } else y[i] = to;
  }

  const velocity = { x: 0.5, y: 0.5 };
  function advance(steer, tick, gravity) {
    for (let i = 0; i < n; i++) {
      velocity.x = vx[i];
      velocity.y = vy[i];
      steer(tick, i, velocity);
      vx[i] = velocity.x;
      vy[i] = velocity.y + gravity * DT;
      distance[0] = vx[i] * DT;
      moveX(i, 1);
      distance[0] = vy[i] * DT;
      moveY(i, 1);
    }
  }

  const position = (i) => ({ x: x[i], y: y[i] });
  return { n, buffer, x, y, halfW, halfH, radius, visitors, distance, moveX, moveY, advance, position };
}

export function platformer(scene) {
  const { advance, position } = createWorld(scene, 0);
  return { step: (tick) => advance(scene.steer, tick, GRAVITY), position };
}

export function swarm(scene) {
  const { n, buffer, x, y, halfW, halfH, radius, visitors, distance, moveX, moveY, advance, position } = createWorld(
    scene,
    MAX_VISITORS,
  );
  const { counts, level } = scene;

  // Scratch space, rebuilt every tick and so not part of a snapshot.
  const gridCols = Math.ceil((level.cols * TILE) / CELL) + 2;
  const cellStart = new Int32Array(gridCols * (Math.ceil((level.rows * TILE) / CELL) + 2));
  const cellByBody = new Int32Array(n);
  const sorted = new Int32Array(n);
  const pairs = new Int32Array(n * 64);
  const currentVisitors = new Uint16Array(n * MAX_VISITORS);
  const visitorCount = new Uint8Array(n);
  const marks = new Uint8Array(n + 1);

  function sortIntoCells() {
    cellStart.fill(0);
    for (let i = 0; i < n; i++) {
      cellByBody[i] = ((y[i] * (1 / CELL)) | 0) * gridCols + ((x[i] * (1 / CELL)) | 0) + 1;
      cellStart[cellByBody[i]]++;
    }
    for (let cell = 1; cell < cellStart.length; cell++) cellStart[cell] += cellStart[cell - 1];
    for (let i = n - 1; i >= 0; i--) sorted[--cellStart[cellByBody[i]]] = i;
  }

  /** Lists each pair in neighbouring cells once: this cell and the next, then the three below. */
  function findPairs() {
    let end = 0;
    for (let slot = 0; slot < n; slot++) {
      const i = sorted[slot];
      const cell = cellByBody[i];
      for (let s = slot + 1, last = cellStart[cell + 2]; s < last; s++) {
        pairs[end++] = i;
        pairs[end++] = sorted[s];
      }
      for (let s = cellStart[cell + gridCols - 1], last = cellStart[cell + gridCols + 2]; s < last; s++) {
        pairs[end++] = i;
        pairs[end++] = sorted[s];
      }
    }
    return end;
  }

  function separatePairs(end) {
    for (let p = 0; p < end; p += 2) {
      const i = pairs[p];
      const j = pairs[p + 1];
      const depthX = halfW[i] + halfW[j] - Math.abs(x[j] - x[i]);
      const depthY = halfH[i] + halfH[j] - Math.abs(y[j] - y[i]);
      if (Math.min(depthX, depthY) <= 0) continue;
      if (depthX < depthY) {
        distance[0] = (x[j] < x[i] ? -depthX : depthX) / 2;
        moveX(i, -1);
        moveX(j, 1);
      } else {
        distance[0] = (y[j] < y[i] ? -depthY : depthY) / 2;
        moveY(i, -1);
        moveY(j, 1);
      }
    }
  }

  function findVisitors(end) {
    visitorCount.fill(0);
    for (let p = 0; p < end; p += 2) {
      const i = pairs[p];
      const j = pairs[p + 1];
      const dx = x[j] - x[i];
      const dy = y[j] - y[i];
      if (triggerOverlaps(dx, dy, halfW[j], halfH[j], radius[i]) && visitorCount[i] < MAX_VISITORS) {
        currentVisitors[i * MAX_VISITORS + visitorCount[i]++] = j + 1;
      }
      if (triggerOverlaps(dx, dy, halfW[i], halfH[i], radius[j]) && visitorCount[j] < MAX_VISITORS) {
        currentVisitors[j * MAX_VISITORS + visitorCount[j]++] = i + 1;
      }
    }
  }

  function reportChanges() {
    for (let i = 0; i < n; i++) {
      const first = i * MAX_VISITORS;
      const now = visitorCount[i];
      let same = 0;
      while (same < now && visitors[first + same] === currentVisitors[first + same]) same++;
      if (same === now && (now === MAX_VISITORS || visitors[first + now] === 0)) continue;

      for (let k = first; k < first + now; k++) marks[currentVisitors[k]] = 1;
      for (let k = first; k < first + MAX_VISITORS && visitors[k] !== 0; k++) {
        if (marks[visitors[k]] === 0) counts.exits++;
        marks[visitors[k]] = 0;
        visitors[k] = 0;
      }
      for (let k = first; k < first + now; k++) {
        if (marks[currentVisitors[k]] === 1) counts.enters++;
        marks[currentVisitors[k]] = 0;
        visitors[k] = currentVisitors[k];
      }
    }
  }

  const bytes = new Uint8Array(buffer);
  const words = new Int32Array(buffer);
  const ring = Array.from({ length: 8 }, () => new Uint8Array(bytes.length));
  const digest = new Int32Array(2);
  let saves = 0;

  return {
    step(tick) {
      advance(scene.steer, tick, 0);
      sortIntoCells();
      const end = findPairs();
      separatePairs(end);
      findVisitors(end);
      reportChanges();
    },
    position,
    save() {
      const slot = ring[saves++ % ring.length];
      slot.set(bytes);
      return slot;
    },
    load: (snapshot) => bytes.set(snapshot),
    sizeOf: (snapshot) => snapshot.length,
    /** Two 32-bit multiply-and-shift lanes, each over every word. For timing; its quality is untested. */
    hash() {
      let a = 1;
      let b = 2;
      for (let k = 0; k < words.length; k++) {
        a = Math.imul(a ^ words[k], 0x9e3779b1);
        a ^= a >>> 15;
        b = Math.imul(b + words[k], 0x85ebca6b);
        b ^= b >>> 13;
      }
      digest[0] = a;
      digest[1] = b;
      return digest;
    },
  };
}
