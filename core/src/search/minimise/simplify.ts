import type { ActionSet } from '../../input/index.ts';
import { type Control, listControls, isHeld, withControl } from '../common/input-generator.ts';
import { type InputSegment, type InputSequence, countTicks } from '../common/input-sequence.ts';
import { computeSegmentCost } from '../common/search-node.ts';
import type { CandidateEvaluator } from './candidate-evaluator.ts';

type Edits = Iterable<InputSequence>;
/** Generates variants of `sequence` that change `count` segments from `index`. */
type Edit = (sequence: InputSequence, index: number, count: number) => Edits;

/** Lines cost more here than during the search, because the log's readability is now the objective. */
const LINE_WEIGHT = 2;
const MAX_SHORT_SEQUENCE_LENGTH = 64;

export const computeCost = (sequence: InputSequence): number =>
  countTicks(sequence) +
  LINE_WEIGHT *
    sequence.reduce((sum, { frame, directives }) => sum + computeSegmentCost(frame) + (directives?.length ?? 0), 0);

/** Applies edits to the best sequence while they lower its cost, or until `shouldStop`. Returns whether it changed. */
export function simplifySequence(
  evaluator: CandidateEvaluator,
  actions: ActionSet,
  shouldStop: () => boolean,
): boolean {
  const original = evaluator.best;
  const controls = listControls(actions);
  const tryCandidates = (candidates: Edits): boolean => {
    const cost = computeCost(evaluator.best);
    for (const candidate of candidates) {
      if (shouldStop()) return false;
      if (evaluator.evaluateCandidate(candidate, (sequence) => computeCost(sequence) < cost)) return true;
    }
    return false;
  };
  const applyEdit = (edit: Edit, count: number): void => {
    for (let index = 0; index < evaluator.best.length && !shouldStop();) {
      if (!tryCandidates(edit(evaluator.best, index, count))) index += count;
    }
  };
  const generateSpanEdits: Edit = function* (sequence, index, count) {
    yield sequence.toSpliced(index, count);
    yield* generateFlattenEdits(sequence, index, count);
    yield* generateReleaseEdits(sequence, index, count, controls);
  };

  const applySpanEdits = (): void => {
    for (let count = evaluator.best.length; count > 1; count = Math.ceil(count / 2))
      applyEdit(generateSpanEdits, count);
  };

  for (let before: InputSequence | undefined; evaluator.best !== before && !shouldStop();) {
    before = evaluator.best;
    // Most of a long sequence is usually redundant, so large spans go first. A short one gains most from small edits.
    const isLong = before.length > MAX_SHORT_SEQUENCE_LENGTH;
    if (isLong) applySpanEdits();
    for (const edit of [generateSpanEdits, generateMergeEdits, generateDirectiveRemovals, generateShortenEdits])
      applyEdit(edit, 1);
    if (!isLong) applySpanEdits();
  }
  return evaluator.best !== original;
}

/** Replaces the span with one segment of its most frequent frame. */
function* generateFlattenEdits(sequence: InputSequence, index: number, count: number): Edits {
  const span = sequence.slice(index, index + count);
  if (span.length < 2) return;
  const groups = [...Map.groupBy(span, ({ frame }) => frame.join()).values()];
  const [{ frame }] = groups.reduce((a, b) => (countTicks(b) > countTicks(a) ? b : a));
  const directives = span.flatMap((segment) => segment.directives ?? []);
  yield sequence.toSpliced(index, count, {
    frame,
    ticks: countTicks(span),
    directives: directives.length > 0 ? directives : undefined,
  });
}

/** Releases one control throughout the span. */
function* generateReleaseEdits(
  sequence: InputSequence,
  index: number,
  count: number,
  controls: readonly Control[],
): Edits {
  const span = sequence.slice(index, index + count);
  for (const control of controls) {
    if (!span.some(({ frame }) => isHeld(frame, control))) continue;
    const released = span.map((segment) => ({ ...segment, frame: withControl(segment.frame, control) }));
    yield [...sequence.slice(0, index), ...released, ...sequence.slice(index + count)];
  }
}

/** Merges a segment into a neighbour, or swaps it with the next so that it can merge with an equal one. */
function* generateMergeEdits(sequence: InputSequence, index: number): Edits {
  const [previous, segment, next, afterNext] = [-1, 0, 1, 2].map(
    (step): InputSegment | undefined => sequence[index + step],
  );
  for (const neighbour of [previous, next])
    if (neighbour) yield sequence.with(index, { ...segment!, frame: neighbour.frame });
  if (afterNext?.frame.join() === segment!.frame.join()) yield sequence.toSpliced(index, 2, next!, segment!);
  // Holding one frame to the end, for slightly longer, often reaches the goal too.
  if (next)
    yield [...sequence.slice(0, index), { ...segment!, ticks: countTicks(sequence.slice(index, index + 8)) + 60 }];
}

function* generateDirectiveRemovals(sequence: InputSequence, index: number): Edits {
  const segment = sequence[index];
  const { directives = [] } = segment;
  for (const directiveIndex of directives.keys())
    yield sequence.with(index, {
      ...segment,
      directives: directives.length > 1 ? directives.toSpliced(directiveIndex, 1) : undefined,
    });
}

function* generateShortenEdits(sequence: InputSequence, index: number): Edits {
  const segment = sequence[index];
  if (segment.ticks > 2) yield sequence.with(index, { ...segment, ticks: 1 });
  for (let removedTicks = segment.ticks >> 1; removedTicks > 0; removedTicks >>= 1)
    yield sequence.with(index, { ...segment, ticks: segment.ticks - removedTicks });
}
