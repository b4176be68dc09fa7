import { expect, test } from 'vitest';
import { component, createWorld, defineGame, prefab, textLevel } from '#core';
import { COLOURS, drawPath } from './overlay.ts';
import { Path } from './time/path.ts';

test('a trail shows the last movement after any idle time, and has no segment for a teleport', () => {
  const Move = component('Move', {
    update({ object }, { tick }) {
      if (tick === 4) object.teleport(500, 20);
      else if (tick < 7) object.x += 10;
    },
  });
  const levels = { room: textLevel(['P'], { P: prefab('player', Move()) }) };
  const world = createWorld(defineGame({ id: 'trail', levels }), { cosmetics: true });
  const path = new Path();
  for (path.recordTick(world); world.tick < 5000; path.recordTick(world)) world.step();

  const strokes = [];
  const line = (from, _y0, to, _y1, colour) => colour === COLOURS.ghost && strokes.push([from, to]);
  drawPath({ viewport: { top: 0, bottom: 540 }, line }, world, path, COLOURS.ghost);
  expect(strokes.slice(0, 3)).toEqual([
    [520, 510],
    [50, 40],
    [40, 30],
  ]);
});
