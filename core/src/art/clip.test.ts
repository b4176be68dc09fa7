import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { clip, paint } from './index.ts';

const createFrames = (frameCount) => Array.from({ length: frameCount }, () => paint(1, 1, () => {}));
const getFrameIndices = (animation, tickCount) =>
  Array.from({ length: tickCount }, (_, tick) => animation.frameAt(tick));

/** Asserts that the frame at `tick` is one that exact timing shows within a tick of it. */
function expectWithinOneTick(animation, seconds, tick) {
  const frame = animation.frameAt(tick);
  const sumTicks = (frameCount) => 120 * seconds.slice(0, frameCount).reduce((sum, duration) => sum + duration, 0);
  const period = sumTicks(seconds.length);
  const start = sumTicks(frame);
  const end = !animation.loop && frame === seconds.length - 1 ? Infinity : sumTicks(frame + 1);
  const cycleStart = animation.loop ? Math.floor((tick + 1.001 - start) / period) * period : 0;
  expect(tick).toBeGreaterThanOrEqual(cycleStart + start - 1.001);
  expect(tick).toBeLessThan(cycleStart + end + 1);
}

test.each([48, 50, 16, 7, 100, 120])('a clip at %i fps shows that many frames in each second', (fps) => {
  const indices = getFrameIndices(clip(createFrames(3), { fps }), 60 * 120 + 1);
  expect(indices.filter((frame, tick) => tick > 0 && frame !== indices[tick - 1])).toHaveLength(60 * fps);
  expect(clip(createFrames(fps), { fps, loop: false }).ticks).toBe(120);
});

const anySeconds = fc.oneof(
  fc
    .tuple(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 10, max: 5000 }))
    .map(([frameCount, tenths]) => Array(frameCount).fill(10 / tenths)),
  // Aseprite and Tiled give milliseconds.
  fc.array(
    fc.integer({ min: 1, max: 300 }).map((milliseconds) => milliseconds / 1000),
    { minLength: 1, maxLength: 12 },
  ),
);

test('any durations stay within one tick, in the first cycle and after days of looping', () =>
  fc.assert(
    fc.property(
      anySeconds,
      fc.boolean(),
      fc.oneof(fc.constant(0), fc.integer({ min: -1e8, max: 1e8 })),
      (seconds, loop, laterTick) => {
        const animation = clip(createFrames(seconds.length), { seconds, loop });
        const firstTick = loop ? laterTick : 0;
        for (let tick = 0; tick < Math.min(animation.ticks + 3, 150); tick++)
          expectWithinOneTick(animation, seconds, firstTick + tick);
        expect(Math.abs(animation.ticks - 120 * seconds.reduce((sum, duration) => sum + duration))).toBeLessThanOrEqual(
          1,
        );
      },
    ),
  ));

test('no frame is skipped at 120 fps or less', () =>
  fc.assert(
    fc.property(fc.integer({ min: 2, max: 9 }), fc.integer({ min: 1, max: 120 }), (frameCount, fps) => {
      const indices = getFrameIndices(clip(createFrames(frameCount), { fps }), 500);
      expect(
        indices.every((frame, tick) => tick === 0 || (frame - indices[tick - 1] + frameCount) % frameCount <= 1),
      ).toBe(true);
    }),
  ));

test('equal frames keep equal lengths where that is within a tick', () => {
  // 3 frames of 4.29 ticks.
  expect(getFrameIndices(clip(createFrames(3), { fps: 28, loop: false }), 10).join('')).toBe('0000111122');
});

test('a fractional tick shows the frame of the tick that it is in', () => {
  const animation = clip(createFrames(4), { fps: 16 });
  for (let tick = -40; tick < 40; tick++) expect(animation.frameAt(tick + 0.9)).toBe(animation.frameAt(tick));
});
