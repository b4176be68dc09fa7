import { type InputFrame, type Log, TICKS_PER_SECOND } from '#core';
import type { ActionSet } from '#core/input';
import { type Entry, parseInputLine } from '#core/replay';
import type { PrescanResults } from '../time/prescan-results.ts';
import { THEME } from './css.ts';
import { formatTime } from './widgets.ts';

/** The width of the lane label column, in CSS pixels. */
export const GUTTER = 76;
export const MARGIN = 14;
const RULER_HEIGHT = 18;
const MARKS_HEIGHT = 20;
/** The minimum lane height for a full-size label. */
const MIN_LANE_HEIGHT = 12;
const RULER_STEPS = [1, 5, 10, 30, 60, 120, 240, 600, 1200, 3600, 7200, 14_400, 36_000, 72_000, 216_000, 2_160_000];
const LANE_COLOURS = ['#6ea8fe', '#63d9c1', '#c3a6ff', '#ffb86b', '#ff8fb1', '#a5d96b'];
/** The maximum number of input lines read per redraw. Beyond it, several share a pixel and they are subsampled. */
const MAX_INPUT_LINES = 20_000;

export interface TimelineModel {
  readonly log: Log;
  readonly actions: ActionSet;
  readonly prescanResults: PrescanResults | undefined;
  readonly tick: number;
  /** The visible tick range. */
  readonly firstTick: number;
  readonly span: number;
  readonly width: number;
  readonly height: number;
}

type Context = CanvasRenderingContext2D;

const tickToX = ({ firstTick, span, width }: TimelineModel, tick: number): number =>
  GUTTER + ((tick - firstTick) / span) * (width - GUTTER - MARGIN);

/** The visible entries, including the input line that starts before the range. */
function getVisibleEntries({ log: { entries }, firstTick, span }: TimelineModel): Entry[] {
  const start = entries.findLastIndex((entry) => entry.kind === 'input' && entry.tick < firstTick);
  const end = entries.findLastIndex((entry) => entry.tick <= firstTick + span);
  return entries.slice(Math.max(0, start), end + 1);
}

/** Draws the ruler, the marks, a lane for each action and the playhead. */
export function drawTimeline(ctx: Context, model: TimelineModel): void {
  const { width, height } = model;
  ctx.clearRect(0, 0, width, height);
  ctx.font = `11px ${THEME.font}`;
  ctx.textBaseline = 'middle';
  drawLaneNames(ctx, model);
  ctx.save();
  ctx.beginPath();
  ctx.rect(GUTTER - 6, 0, width, height);
  ctx.clip();
  const entries = getVisibleEntries(model);
  drawRuler(ctx, model);
  drawInput(ctx, model, entries);
  drawShading(ctx, model);
  drawMarks(ctx, model, entries);
  drawPlayhead(ctx, model);
  ctx.restore();
}

/** The minimum canvas height for full-size lane labels. */
export function computeMinHeight(actions: ActionSet): number {
  return RULER_HEIGHT + MARKS_HEIGHT + MIN_LANE_HEIGHT * actions.labels.length;
}

function getLaneHeight({ height, actions }: TimelineModel): number {
  return Math.min(22, (height - RULER_HEIGHT - MARKS_HEIGHT) / actions.labels.length);
}

function drawLaneNames(ctx: Context, model: TimelineModel): void {
  const laneHeight = getLaneHeight(model);
  ctx.textAlign = 'right';
  ctx.fillStyle = THEME.dim;
  ctx.fillText('marks', GUTTER - 10, RULER_HEIGHT + MARKS_HEIGHT / 2);
  for (const [laneIndex, label] of model.actions.labels.entries()) {
    const top = RULER_HEIGHT + MARKS_HEIGHT + laneIndex * laneHeight;
    ctx.fillStyle = '#ffffff09';
    ctx.fillRect(GUTTER, top + 1, model.width - GUTTER - MARGIN, laneHeight - 2);
    ctx.fillStyle = THEME.text;
    ctx.font = `${Math.min(11, laneHeight)}px ${THEME.font}`;
    ctx.fillText(label, GUTTER - 10, top + laneHeight / 2, GUTTER - 16);
  }
  ctx.font = `11px ${THEME.font}`;
  ctx.textAlign = 'left';
}

function drawRuler(ctx: Context, model: TimelineModel): void {
  const { firstTick, span, width, height } = model;
  const step = RULER_STEPS.find((interval) => (interval / span) * width > 80) ?? span;
  for (let tick = Math.ceil(firstTick / step) * step; tick <= firstTick + span; tick += step) {
    const x = Math.round(tickToX(model, tick));
    ctx.fillStyle = '#ffffff14';
    ctx.fillRect(x, 3, 1, height);
    ctx.fillStyle = THEME.dim;
    if (x < width - 44)
      ctx.fillText(step < TICKS_PER_SECOND ? String(tick) : formatTime(tick, false), x + 7, RULER_HEIGHT / 2 + 1);
  }
}

function drawInput(ctx: Context, model: TimelineModel, entries: readonly Entry[]): void {
  const { actions, firstTick, span } = model;
  const laneHeight = getLaneHeight(model);
  const inputLines = entries.filter((entry) => entry.kind === 'input');
  const stride = Math.ceil(inputLines.length / MAX_INPUT_LINES);
  const frames = new Map<string, InputFrame>();
  const shapes = actions.labels.map(() => new Path2D());
  // The rightmost filled x for each lane and sign. When zoomed out, most input lines add no pixels and are skipped.
  const filled = new Float64Array(2 * shapes.length);
  for (let index = 0; index < inputLines.length; index += stride) {
    const { tick, count, held } = inputLines[index];
    if (!frames.has(held)) frames.set(held, parseInputLine(actions, held));
    const left = tickToX(model, Math.max(tick, firstTick));
    const length = Math.max(1, tickToX(model, Math.min(tick + count, firstTick + span)) - left);
    for (const [laneIndex, value] of frames.get(held)!.entries()) {
      const side = 2 * laneIndex + Number(value < 0);
      if (value === 0 || tick + count <= firstTick || (length === 1 && left < filled[side])) continue;
      filled[side] = left + length;
      const { kind } = actions.actions[laneIndex];
      const middle = RULER_HEIGHT + MARKS_HEIGHT + (laneIndex + 0.5) * laneHeight;
      const half = Math.max(1, laneHeight / 2 - 2.5);
      // An axis extends up or down from the middle. An aim is a world position, so it is drawn at a fixed height.
      const [top, barHeight] = kind === 'button' ? [-half, 2 * half] : kind === 'axis' ? [0, -value * half] : [-1, 2];
      shapes[laneIndex].rect(left, middle + Math.min(top, top + barHeight), length, Math.abs(barHeight));
    }
  }
  for (const [laneIndex, shape] of shapes.entries()) {
    ctx.fillStyle = LANE_COLOURS[laneIndex % LANE_COLOURS.length];
    ctx.fill(shape);
  }
}

/** Dims the ticks not yet prescanned, and underlines those after a divergence or an error. */
function drawShading(ctx: Context, model: TimelineModel): void {
  const { prescanResults, log, width, height, firstTick } = model;
  const getClampedX = (tick: number): number => tickToX(model, Math.max(tick, firstTick));
  ctx.fillStyle = `${THEME.base}b8`;
  ctx.fillRect(getClampedX(prescanResults?.lastScannedTick ?? log.ticks), RULER_HEIGHT, width, height);
  const bands = [
    [prescanResults?.firstDivergentTick, THEME.ghost],
    [prescanResults?.error?.tick, THEME.bad],
  ] as const;
  for (const [tick, colour] of bands) {
    if (tick === undefined) continue;
    ctx.fillStyle = colour;
    const left = getClampedX(tick);
    ctx.fillRect(left - 1, RULER_HEIGHT - 1, Math.max(0, tickToX(model, log.ticks) - left) + 2, 2);
  }
}

function getMarkStyle(entry: Entry, prescanResults?: PrescanResults): { colour: string; text: string } | undefined {
  if (entry.kind === 'frame') return { colour: THEME.accent, text: entry.name };
  if (entry.kind === 'set') return { colour: THEME.tuned, text: entry.name };
  if (entry.kind === 'do') return { colour: THEME.dim, text: entry.command.join(' ') };
  if (entry.kind !== 'expect') return undefined;
  return {
    colour: prescanResults?.getActualValue(entry) === undefined ? THEME.good : THEME.bad,
    text: entry.condition.probe,
  };
}

function drawMarks(ctx: Context, model: TimelineModel, entries: readonly Entry[]): void {
  const marks = entries.flatMap((entry) => {
    const style = getMarkStyle(entry, model.prescanResults);
    return style ? { ...style, kind: entry.kind, x: tickToX(model, entry.tick) } : [];
  });
  const y = RULER_HEIGHT + MARKS_HEIGHT / 2;
  for (const [index, { colour, text, kind, x }] of marks.entries()) {
    ctx.fillStyle = colour;
    ctx.beginPath();
    if (kind === 'frame') ctx.roundRect(x - 5.5, y - 5, 11, 10, 2);
    else ctx.arc(x, y, kind === 'expect' ? 4 : 2.5, 0, 2 * Math.PI);
    ctx.fill();
    const availableWidth = (marks[index + 1]?.x ?? model.width) - x - 18;
    if (availableWidth > 20 && ctx.measureText(text).width < availableWidth) ctx.fillText(text, x + 10, y + 0.5);
  }
  // Last, so that no mark at the same tick hides a failure.
  ctx.fillStyle = THEME.bad;
  for (const { x } of marks.filter(({ colour }) => colour === THEME.bad)) ctx.fillRect(x - 1, y, 2, model.height);
}

function drawPlayhead(ctx: Context, model: TimelineModel): void {
  const x = Math.round(tickToX(model, model.tick));
  ctx.fillStyle = '#fff';
  ctx.fillRect(x - 0.5, 4, 1.5, model.height);
  ctx.fill(new Path2D(`M${x - 4.75} 2h10v5l-5 5l-5-5z`));
}
