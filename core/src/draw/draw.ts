import { type Art, builtInFont } from '../art/index.ts';
import { formatSuggestion, rejectUnknownProperties } from '../state/index.ts';
import type { DrawList } from './draw-list.ts';
import { HookOffset } from './hook-offset.ts';
import { writeLine, computeThickness } from './lines.ts';
import { QuadWriter } from './quad-writer.ts';
import { writeSprite, writeTile, snapEdge } from './sprites.ts';
import { BLEND_KEYS, LINE_KEYS, SPRITE_KEYS, StyleValidator, TEXT_KEYS, TILE_KEYS } from './style-validator.ts';
import type { BlendStyle, LineStyle, SpriteStyle, TextStyle, TileStyle } from './styles.ts';
import { findLineEnd, computeFontScale, measureTextWidth, writeText } from './text.ts';
import type { Edges, Viewport } from './viewport.ts';

/** The drawing API passed to draw hooks. Colours are 0xRRGGBB numbers, and quads outside the view are culled. */
export class Draw {
  /** For the engine's own layers, which work in pixels. @internal */
  readonly writer = new QuadWriter();
  /** @internal */
  readonly hookOffset = new HookOffset();
  /** @internal */
  readonly styleValidator = new StyleValidator();
  #space: 'world' | 'screen' = 'world';

  static {
    rejectUnknownProperties(
      this,
      (_draw, property) =>
        `draw has no property "${property}". ${formatSuggestion(property, ['order', 'depth', 'space'])}`,
    );
  }

  /** Clears `list` and starts a frame in it. @internal */
  beginFrame(list: DrawList, viewport: Viewport): void {
    list.clear();
    list.width = viewport.pixelWidth;
    list.height = viewport.pixelHeight;
    list.scale = viewport.scale;
    list.background = viewport.settings.background ?? 0;
    this.writer.list = list;
    this.writer.viewport = viewport;
    this.writer.sorter.clear();
    this.hookOffset.isActive = false;
    this.styleValidator.reset();
    this.writer.setSpace('world');
    this.reset();
  }

  /** Sorts the frame by `order`, then `depth`, then the sequence of the calls. @internal */
  finishFrame(): DrawList {
    this.writer.sorter.sort(this.writer.list);
    return this.writer.list;
  }

  /** Resets to order 0, depth 0 and world space. */
  reset(): void {
    this.writer.order = 0;
    this.writer.depth = 0;
    this.space = 'world';
  }

  /** Higher orders are drawn in front. */
  get order(): number {
    return this.writer.order;
  }

  set order(order: number) {
    this.writer.order = order;
  }

  /** Within one order, higher depths are drawn in front. Set it to y for a top-down view. */
  get depth(): number {
    return this.writer.depth;
  }

  set depth(depth: number) {
    this.writer.depth = depth;
  }

  /** 'screen' measures in view units from the top left, independently of the camera. */
  get space(): 'world' | 'screen' {
    return this.#space;
  }

  set space(space: 'world' | 'screen') {
    if (space === this.#space) return;
    this.#space = space;
    this.writer.setSpace(space);
  }

  get viewport(): Viewport {
    return this.writer.viewport;
  }

  /** The size of screen space. */
  get viewWidth(): number {
    return this.writer.viewport.width;
  }

  get viewHeight(): number {
    return this.writer.viewport.height;
  }

  /** The part of screen space that no notch, toolbar, touch control or message covers. All of it outside a browser. */
  get safeArea(): Readonly<Edges> {
    return this.viewport.getInsetArea(this.viewport.safeInsets);
  }

  /** The part of screen space that no notch or system bar covers. It contains `safeArea`. */
  get deviceArea(): Readonly<Edges> {
    return this.viewport.getInsetArea(this.viewport.deviceInsets);
  }

  /** Draws art with its anchor at (x, y). */
  sprite(art: Art, x: number, y: number, style?: SpriteStyle): void {
    this.styleValidator.validate('draw.sprite', style, SPRITE_KEYS);
    const { writer } = this;
    writer.x = x;
    writer.y = y;
    this.#offsetPoint();
    writer.setSpriteStyle(style);
    writeSprite(writer, art.resolved);
  }

  /** Stretches art over a box. Boxes that share an edge leave no gap, at any zoom. */
  tile(art: Art, left: number, top: number, width: number, height: number, style?: TileStyle): void {
    this.styleValidator.validate('draw.tile', style, TILE_KEYS);
    this.writer.setBox(left, top, width, height);
    this.#offsetBox();
    writeTile(this.writer, art.resolved, style);
  }

  /** Fills a rectangle. One that is thinner than a pixel still shows. */
  rect(left: number, top: number, width: number, height: number, colour: number, style?: BlendStyle): void {
    this.styleValidator.validate('draw.rect', style, BLEND_KEYS);
    if (!(width > 0 && height > 0)) return;
    const { writer } = this;
    writer.setBox(left, top, width, height);
    this.#offsetBox();
    const x = this.#snapX(writer.x);
    const y = this.#snapY(writer.y);
    writer.setColour(colour, style);
    writer.fillRect(
      x,
      y,
      Math.max(x + 1, this.#snapX(writer.x + width)),
      Math.max(y + 1, this.#snapY(writer.y + height)),
    );
  }

  line(fromX: number, fromY: number, toX: number, toY: number, colour: number, style?: LineStyle): void {
    this.styleValidator.validate('draw.line', style, LINE_KEYS);
    const { writer } = this;
    writer.x = fromX;
    writer.y = fromY;
    writer.ux = toX - fromX;
    writer.uy = toY - fromY;
    writer.vx = writer.vy = 0;
    this.#offsetBox();
    writer.setColour(colour, style);
    writeLine(writer, style);
  }

  /** Outlines a rectangle, just inside its edges. */
  outlineRect(left: number, top: number, width: number, height: number, colour: number, style?: LineStyle): void {
    this.styleValidator.validate('draw.outlineRect', style, LINE_KEYS);
    const { writer } = this;
    const thickness = computeThickness(writer, style);
    if (style?.dash !== undefined) {
      const inset = thickness / writer.scale / 2;
      this.line(left, top + inset, left + width, top + inset, colour, style);
      this.line(left, top + height - inset, left + width, top + height - inset, colour, style);
      this.line(left + inset, top, left + inset, top + height, colour, style);
      this.line(left + width - inset, top, left + width - inset, top + height, colour, style);
      return;
    }
    writer.setBox(left, top, width, height);
    this.#offsetBox();
    const x0 = this.#snapX(writer.x);
    const y0 = this.#snapY(writer.y);
    const x1 = this.#snapX(writer.x + width);
    const y1 = this.#snapY(writer.y + height);
    // The sides never overlap, so a translucent outline has no dark corners.
    const innerLeft = Math.min(x1, x0 + thickness);
    const innerTop = Math.min(y1, y0 + thickness);
    const innerBottom = Math.max(innerTop, y1 - thickness);
    writer.setColour(colour, style);
    writer.fillRect(x0, y0, x1, innerTop);
    writer.fillRect(x0, innerBottom, x1, y1);
    writer.fillRect(x0, innerTop, innerLeft, innerBottom);
    writer.fillRect(Math.max(innerLeft, x1 - thickness), innerTop, x1, innerBottom);
  }

  /** Outlines a circle, centred on its edge. */
  outlineCircle(x: number, y: number, radius: number, colour: number, style?: LineStyle): void {
    this.styleValidator.validate('draw.outlineCircle', style, LINE_KEYS);
    const { writer } = this;
    writer.x = x;
    writer.y = y;
    this.#offsetPoint();
    const { x: centreX, y: centreY } = writer;
    // This many sides stay within a quarter of a pixel of the circle.
    const sideCount = 4 * Math.min(64, Math.ceil(1.2 * Math.sqrt(radius * writer.scale)) + 1);
    writer.angle = (2 * Math.PI) / sideCount;
    writer.resolveAngle();
    writer.setColour(colour, style);
    for (let side = 0, fromX = radius, fromY = 0; side < sideCount; side++) {
      const toX = fromX * writer.cosine - fromY * writer.sine;
      const toY = fromX * writer.sine + fromY * writer.cosine;
      writer.x = centreX + fromX;
      writer.y = centreY + fromY;
      writer.ux = toX - fromX;
      writer.uy = toY - fromY;
      if (style?.dash === undefined || side % 2 === 0) writeLine(writer, style);
      fromX = toX;
      fromY = toY;
    }
  }

  /** Writes text, with y at the top of its first line. `\n` starts another. */
  text(text: string, x: number, y: number, style?: TextStyle): void {
    this.styleValidator.validate('draw.text', style, TEXT_KEYS);
    this.writer.x = x;
    this.writer.y = y;
    this.#offsetPoint();
    writeText(this.writer, text, style);
  }

  /** The width in units of the longest line of `text`, as it would be drawn now. */
  textWidth(text: string, style?: TextStyle): number {
    this.styleValidator.validate('draw.textWidth', style, TEXT_KEYS);
    const { typeface } = style?.font ?? builtInFont;
    let maxWidth = 0;
    for (let offset = 0; offset < text.length; offset = findLineEnd(text, offset) + 1) {
      maxWidth = Math.max(maxWidth, measureTextWidth(typeface, text, offset, findLineEnd(text, offset)));
    }
    return (maxWidth * computeFontScale(this.writer, style)) / this.writer.scale;
  }

  /** Applies `hookOffset` to the writer's x and y. */
  #offsetPoint(): void {
    if (!this.hookOffset.isActive) return;
    this.writer.ux = this.writer.uy = this.writer.vx = this.writer.vy = 0;
    this.#offsetBox();
  }

  /** Applies `hookOffset` to the writer's quad, which is in units. */
  #offsetBox(): void {
    if (this.hookOffset.isActive && this.#space === 'world') this.hookOffset.applyTo(this.writer);
  }

  #snapX(x: number): number {
    return snapEdge(x * this.writer.scale) + this.writer.originX;
  }

  #snapY(y: number): number {
    return snapEdge(y * this.writer.scale) + this.writer.originY;
  }
}
