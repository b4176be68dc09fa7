import { type Game, getLoadedLevel, getRunSeed, hasLevel } from '#core/game';
import type { Log } from '#core/replay';
import type { Level } from '#core/levels';
import { type Reach, REACH_SQUARE } from '#core/search';
import { Draw, DrawList, Viewport } from '#core/draw';
import { Compositor } from '#node';
import { createCanvas, ImageData, type SKRSContext2D } from '@napi-rs/canvas';
import { formatCount, writeAtomically } from '../io/index.ts';

const COLOURS = {
  background: '#f6f4ee',
  solid: '#4a4f5c',
  oneWay: '#a07a4a',
  trigger: '#e0a0a0',
  reached: '#35b27a',
  object: '#d9480f',
  referencePath: '#4dabf7',
  path: '#9c36b5',
  marker: '#e00000',
};
const MAX_SIDE = 2400;
const MARGIN = 24;
const MIN_OVERSHOOT = 400;
const CAPTION_HEIGHT = 28;
/** Wide enough for a level's name. */
const MIN_PANEL_WIDTH = 200;
const PATH_LEGEND = 'blue is the reference, purple the best attempt, and the cross where it is blocked';
/** Wide enough for a level's name and `PATH_LEGEND`. */
const MIN_PATH_MAP_WIDTH = 1200;
const MARKER_RADIUS = 9;
/** A longer move in one tick is a teleport or a respawn, and is not drawn as a line. */
const MAX_STEP_LENGTH = 64;
const FULL_CELL = [0, 0, 1, 0, 1, 1, 0, 1];

interface LevelPoint {
  readonly level: string;
  readonly x: number;
  readonly y: number;
}

/** Each player's position on every tick of two runs, and the position to mark. */
export interface PathComparison {
  readonly referencePaths: readonly (readonly LevelPoint[])[];
  readonly paths: readonly (readonly LevelPoint[])[];
  readonly marker: LevelPoint;
}

/** One level's part of the map. Its bounds are in level pixels. */
interface Panel {
  readonly name: string;
  readonly level: Level;
  readonly points: readonly { readonly x: number; readonly y: number }[];
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** In image pixels. */
interface Layout {
  readonly scale: number;
  readonly width: number;
  readonly height: number;
  readonly positions: readonly { readonly x: number; readonly y: number; readonly width: number }[];
}

/** Draws each level that a search entered: its tiles, a ring where each object starts, and the positions reached. */
export async function writeMap(file: string, game: Game, log: Log, reach: Reach): Promise<void> {
  const panels = reach.levels.map((name) =>
    createPanel(name, getLoadedLevel(game, name, getRunSeed(log)), reach.pointsIn(name)),
  );
  if (panels.length === 0) return console.error('No object moves with the input, so there is no map to draw.');
  writeAtomically(file, await renderPanels(panels, MIN_PANEL_WIDTH, drawReach));
  console.error(`Drew ${file}: in ${formatCount(panels.length, 'level')}, the search reached what is green.`);
}

/** Returns a PNG of the marker's level with both runs' paths. Undefined if `game` does not have that level. */
export async function renderPathMap(
  game: Game,
  log: Log,
  { referencePaths, paths, marker }: PathComparison,
): Promise<Uint8Array | undefined> {
  if (!hasLevel(game, marker.level)) return undefined;
  const level = getLoadedLevel(game, marker.level, getRunSeed(log));
  const points = [...referencePaths, ...paths].flat().filter((point) => point.level === marker.level);
  const panel = createPanel(`${marker.level}: ${PATH_LEGEND}`, level, points);
  return renderPanels([panel], MIN_PATH_MAP_WIDTH, (context, _panel, scale) => {
    drawLevel(context, level, scale);
    context.lineJoin = 'round';
    strokePaths(context, referencePaths, marker.level, COLOURS.referencePath, 5 / scale);
    strokePaths(context, paths, marker.level, COLOURS.path, 2 / scale);
    const radius = MARKER_RADIUS / scale;
    const diagonals = [radius, -radius].map((offset) => [
      { ...marker, x: marker.x - radius, y: marker.y - offset },
      { ...marker, x: marker.x + radius, y: marker.y + offset },
    ]);
    strokePaths(context, diagonals, marker.level, COLOURS.marker, 4 / scale, Infinity);
  });
}

function strokePaths(
  context: SKRSContext2D,
  paths: PathComparison['paths'],
  level: string,
  colour: string,
  lineWidth: number,
  maxStepLength = MAX_STEP_LENGTH,
): void {
  context.strokeStyle = colour;
  context.lineWidth = lineWidth;
  context.beginPath();
  for (const path of paths) {
    for (const [index, { x, y, level: pointLevel }] of path.entries()) {
      if (pointLevel !== level) continue;
      const previous = path[index - 1];
      if (previous?.level === level && Math.hypot(x - previous.x, y - previous.y) <= maxStepLength)
        context.lineTo(x, y);
      else context.moveTo(x, y);
    }
  }
  context.stroke();
}

/** Returns a PNG. `drawPanel` draws in level pixels, clipped to its panel. */
async function renderPanels(
  panels: readonly Panel[],
  minPanelWidth: number,
  drawPanel: (context: SKRSContext2D, panel: Panel, scale: number) => void,
): Promise<Uint8Array> {
  const { scale, positions, width, height } = computeLayout(panels, minPanelWidth);
  const canvas = createCanvas(width, height);
  const context = canvas.getContext('2d');
  context.fillStyle = COLOURS.background;
  context.fillRect(0, 0, width, height);
  const compositor = await Compositor.create();
  for (const [index, panel] of panels.entries()) {
    const { x, y, width: captionWidth } = positions[index];
    context.putImageData(renderCaption(panel.name, captionWidth, compositor), x, y);
    context.save();
    context.setTransform(scale, 0, 0, scale, x - panel.left * scale, y + CAPTION_HEIGHT - panel.top * scale);
    context.beginPath();
    context.rect(panel.left, panel.top, panel.width, panel.height);
    context.clip();
    drawPanel(context, panel, scale);
    context.restore();
  }
  return canvas.toBuffer('image/png');
}

function createPanel(name: string, level: Level, points: Panel['points']): Panel {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, width] = computeAxisRange(level.left, level.columns * level.tileWidth, xs, level);
  const [top, height] = computeAxisRange(level.top, level.rows * level.tileHeight, ys, level);
  return { name, level, points, left, top, width, height };
}

/** Rows of panels, in the order that they were reached and all at one scale. */
function computeLayout(panels: readonly Panel[], minPanelWidth: number): Layout {
  const maxSide = Math.max(...panels.flatMap(({ width, height }) => [width, height]));
  const area = panels.reduce((sum, { width, height }) => sum + width * height, 0);
  const scale = Math.min(1, MAX_SIDE / Math.max(maxSide, Math.sqrt(area)));
  const size = { width: 0, height: 0 };
  let [x, y] = [0, 0];
  const positions = panels.map((panel) => {
    const width = Math.max(Math.ceil(panel.width * scale), minPanelWidth);
    if (x > 0 && x + width > MAX_SIDE) [x, y] = [0, size.height];
    const position = { x, y, width };
    x += width;
    size.width = Math.max(size.width, x);
    size.height = Math.max(size.height, y + CAPTION_HEIGHT + Math.ceil(panel.height * scale));
    return position;
  });
  return { scale, positions, ...size };
}

/** Uses Retick's built-in font, since a machine may have no system fonts. */
function renderCaption(name: string, width: number, compositor: Compositor): ImageData {
  const draw = new Draw();
  draw.beginFrame(
    new DrawList(),
    new Viewport({ height: CAPTION_HEIGHT, background: 0xe4e0d4 }, width, CAPTION_HEIGHT),
  );
  draw.space = 'screen';
  draw.text(name, 6, 4, { size: 20, colour: 0x20243a });
  return new ImageData(Uint8ClampedArray.from(compositor.render(draw.finishFrame()).data), width, CAPTION_HEIGHT);
}

function drawReach(context: SKRSContext2D, { level, points }: Panel, scale: number): void {
  context.fillStyle = COLOURS.reached;
  const side = Math.max(REACH_SQUARE + 1 / scale, 2 / scale);
  for (const { x, y } of points) context.fillRect(x - side / 2, y - side / 2, side, side);
  drawLevel(context, level, scale);
}

function drawLevel(context: SKRSContext2D, level: Level, scale: number): void {
  context.lineWidth = 1 / scale;
  for (let cell = 0; cell < level.cells.length; cell++) if (level.cells[cell] !== 0) drawTile(context, level, cell);
  context.strokeStyle = COLOURS.object;
  context.lineWidth = 2 / scale;
  for (const { x, y, standing } of level.placements) {
    context.beginPath();
    context.arc(x, standing ? y - level.tileHeight / 2 : y, 5 / scale, 0, 2 * Math.PI);
    context.stroke();
  }
}

/** The start and length of the map along one axis. Positions far outside the level are clipped. */
function computeAxisRange(
  start: number,
  length: number,
  reached: readonly number[],
  { streaming }: Level,
): [number, number] {
  const maxOvershoot = streaming ? Infinity : Math.max(length, MIN_OVERSHOOT);
  const low = Math.max(
    start - maxOvershoot,
    reached.reduce((a, b) => Math.min(a, b), start),
  );
  const high = Math.min(
    start + length + maxOvershoot,
    reached.reduce((a, b) => Math.max(a, b), start + length),
  );
  return [low - MARGIN, high - low + 2 * MARGIN];
}

function drawTile(context: SKRSContext2D, level: Level, cell: number): void {
  const { collision, shapes } = level.kinds[level.cells[cell] - 1];
  if (collision === 'none') return;
  const x = level.left + (cell % level.columns) * level.tileWidth;
  const y = level.top + Math.floor(cell / level.columns) * level.tileHeight;
  const heightScale = collision === 'oneWay' && !shapes ? 0.25 : 1;
  context.fillStyle = context.strokeStyle = COLOURS[collision];
  for (const corners of shapes ?? [FULL_CELL]) {
    context.beginPath();
    for (let offset = 0; offset < corners.length; offset += 2)
      context.lineTo(x + corners[offset] * level.tileWidth, y + corners[offset + 1] * level.tileHeight * heightScale);
    context.closePath();
    context.fill();
    context.stroke();
  }
}
