import type { QuadWriter } from './quad-writer.ts';

/**
 * The sub-pixel offset at which a followed or carried object is drawn, for the calls of its draw hooks. It applies only
 * near the object, so that what the hook draws elsewhere in the world, such as a lift's rail, does not move.
 */
export class HookOffset {
  isActive = false;
  x = 0;
  y = 0;
  centreX = 0;
  centreY = 0;
  rangeX = 0;
  rangeY = 0;

  /** Moves `writer`'s quad, which is in units, if the quad's centre is in range. */
  applyTo(writer: QuadWriter): void {
    if (Math.abs(writer.x + (writer.ux + writer.vx) / 2 - this.centreX) > this.rangeX) return;
    if (Math.abs(writer.y + (writer.uy + writer.vy) / 2 - this.centreY) > this.rangeY) return;
    writer.x += this.x;
    writer.y += this.y;
  }
}
