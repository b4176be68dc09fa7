import { existsSync } from 'node:fs';
import { type Change, InputError } from '#core';
import { compareWithPng, type Difference, diffImage, encodePng, type Frame, type Tolerance } from '#node';
import type { ChangeRow } from '../state-diff/change-rows.ts';
import { summariseChanges, summariseTuning } from '../state-diff/format-changes.ts';
import { readInput } from '../io/index.ts';
import type { Golden, FileWrite } from './golden-files.ts';
import type { Images, Problem } from '../report/result.ts';
import {
  listStateChanges,
  formatState,
  type FrameState,
  parseState,
  listTuningChanges,
  listStateChangeRows,
} from './state-text.ts';

/** A rendered frame and its gameplay state. */
export interface CapturedFrame extends FrameState {
  readonly tick: number;
  readonly frame: Frame;
}

/** A golden that fails, and the writes that would make it pass. */
export interface Mismatch {
  readonly problem: Problem;
  readonly png: Uint8Array;
  readonly writes: readonly FileWrite[];
}

export interface CompareOptions {
  /** The prefix of each message, such as `file:line`. */
  readonly location: string;
  readonly tolerance?: Tolerance;
  /** Whether to encode the images for a report. */
  readonly images: boolean;
}

/** The result of comparing with one stored file. `error` is set if the file is missing or invalid. */
interface FileComparison<Result> {
  readonly difference?: Result;
  readonly bytes?: Uint8Array;
  readonly error?: string;
  readonly isMissing?: boolean;
}

interface StateChanges {
  readonly changes: readonly Change[];
  readonly rows: readonly ChangeRow[];
  readonly tuningChanges: readonly Change[];
}

async function compareFile<Result>(
  path: string,
  compare: (bytes: Uint8Array) => Result,
): Promise<FileComparison<Awaited<Result>>> {
  if (!existsSync(path)) return { isMissing: true, error: `${path} is missing.` };
  try {
    const bytes = readInput(path);
    return { bytes, difference: await compare(bytes) };
  } catch (error) {
    if (error instanceof InputError) return { error: error.message };
    throw error;
  }
}

/** Compares `capture` with a golden's pixels and state. A corrupt golden is a mismatch, which an update repairs. */
export async function compareGolden(
  golden: Golden,
  capture: CapturedFrame,
  options: CompareOptions,
): Promise<Mismatch | undefined> {
  const { location, tolerance } = options;
  const pixels = await compareFile(golden.png, (bytes) => compareWithPng(bytes, golden.png, capture.frame, tolerance));
  const text = formatState(golden.name, capture);
  const state = await compareFile(golden.state, (bytes): StateChanges | undefined => {
    if (Buffer.from(text).equals(bytes)) return undefined;
    const stored = parseState(bytes, golden.state);
    const changes = listStateChanges(stored, capture);
    return {
      changes,
      rows: changes.length > 0 ? listStateChangeRows(stored, capture) : [],
      tuningChanges: listTuningChanges(stored, capture),
    };
  });
  const { changes = [], rows = [], tuningChanges = [] } = state.difference ?? {};
  const hasPngMismatch = Boolean(pixels.error ?? pixels.difference);
  const hasStateMismatch = Boolean(state.error) || changes.length > 0;
  if (!hasPngMismatch && !hasStateMismatch) return undefined;

  const png = encodePng(capture.frame);
  const cause = tuningChanges.length > 0 ? `${summariseTuning(tuningChanges)}.\n` : '';
  const problem: Problem = {
    kind: 'frame',
    frame: golden.name,
    tick: capture.tick,
    message: `${location}: frame ${golden.name}: ${cause}${describeMismatch(pixels, state, capture.tick)}`,
    changes: [...tuningChanges, ...changes],
    rows: [...tuningChanges, ...rows],
    isMissing: Boolean((pixels.isMissing || !hasPngMismatch) && (state.isMissing || !hasStateMismatch)),
    images: options.images ? createReportImages(png, pixels, tolerance) : undefined,
  };
  // The state file is written first, since it marks the image as generated.
  const writes = [
    ...(hasStateMismatch || tuningChanges.length > 0 ? [{ path: golden.state, data: text }] : []),
    ...(hasPngMismatch ? [{ path: golden.png, data: png }] : []),
  ];
  return { problem, png, writes };
}

function createReportImages(
  actual: Uint8Array,
  { bytes, difference }: FileComparison<Difference | undefined>,
  tolerance?: Tolerance,
): Images {
  if (!difference) return { actual, expected: bytes };
  const diff = encodePng(diffImage(difference.expected, difference.actual, tolerance));
  return { actual, expected: bytes, diff, bounds: difference.bounds };
}

function describeMismatch(
  pixels: FileComparison<Difference | undefined>,
  state: FileComparison<StateChanges | undefined>,
  tick: number,
): string {
  if (pixels.isMissing && state.isMissing) return `the golden ${pixels.error}`;
  const imageSummary = pixels.error ?? (pixels.difference && `${pixels.difference.message}.`);
  if (state.difference?.changes.length) {
    const summary = `${summariseChanges(state.difference.rows, tick)}.`;
    return pixels.error
      ? `${summary}\n${imageSummary}`
      : `${summary}\nIn the image, ${imageSummary ?? 'nothing changed.'}`;
  }
  if (state.error || pixels.error) return [imageSummary, state.error].filter(Boolean).join('\n');
  return `only the drawing changed at tick ${tick}: ${imageSummary}`;
}
