import { expect, test } from 'vitest';
import { createWorld, defineGame, loadGame } from '../game/index.ts';
import { Stage } from '../view/index.ts';
import { ldtkLevel } from './ldtk.ts';
import { readFrom } from './testing/files.ts';
import { createLdtkProject, createLdtkLevel } from './testing/ldtk.ts';
import { TILESET, createTmx } from './testing/tiled.ts';
import { tiledLevel } from './tiled.ts';

const read = readFrom({
  'map.tmx': createTmx(1, 1, '', 'backgroundcolor="#ff102030"'),
  'ground.tsx': TILESET,
  'world.ldtk': createLdtkProject([createLdtkLevel('A', [], { __bgColor: '#102030' })]),
});

test.each([
  ['a Tiled map', tiledLevel('map.tmx')],
  ['an LDtk level', ldtkLevel('world.ldtk')],
])('the colour of %s is the background, unless the view sets one', async (_, first) => {
  const world = createWorld(await loadGame(defineGame({ id: 'sky', levels: { first } }), read), { cosmetics: true });
  const backgrounds = [undefined, 0, 'transparent'].map(
    (background) => new Stage({ background }).draw(world).background,
  );
  expect(backgrounds).toEqual([0x102030, 0, 'transparent']);
});
