import { writeFileSync } from 'node:fs';
import { createCanvas } from '@napi-rs/canvas';
import type { Vector } from '../peers/peer.ts';
import { TILE } from '../physics/workloads.js';
import type { Scene } from './scene.ts';

/** Writes a PNG of the scene. The circles are translucent, so penetration is darker. */
export function drawScene({ level, spawns }: Scene, positions: Vector[], file: string): void {
  const canvas = createCanvas(level.cols * TILE, level.rows * TILE);
  const ctx = canvas.getContext('2d');
  ctx.fillStyle = 'white';
  ctx.fillRect(0, 0, canvas.width, canvas.height);
  ctx.fillStyle = 'grey';
  for (const { x, y, w, h } of level.rectangles()) ctx.fillRect(x - w / 2, y - h / 2, w, h);
  ctx.fillStyle = '#0050c080';
  for (const [index, { x, y }] of positions.entries()) {
    ctx.beginPath();
    ctx.arc(x, y, spawns[index].radius, 0, 2 * Math.PI);
    ctx.fill();
  }
  writeFileSync(file, canvas.toBuffer('image/png'));
}
