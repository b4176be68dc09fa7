import { expect, test } from 'vitest';
import { createWorld, defineGame, loadGame } from '../game/index.ts';
import { button } from '../input/index.ts';
import { setTile, tileAt } from '../levels/index.ts';
import { Platformer } from '../controllers/index.ts';
import { Body } from '../physics/index.ts';
import { component, prefab, ref } from '../world/index.ts';
import { readFrom } from './testing/files.ts';
import { createCsvLayer, TILESET, createTmx } from './testing/tiled.ts';
import { tiledLevel } from './tiled.ts';

const player = prefab('player', Body({ width: 8, height: 12 }), Platformer({ maxRun: 60 }));

async function createGameWorld(map, rules) {
  const game = defineGame({
    id: 'hill',
    actions: { left: button(), right: button(), jump: button() },
    levels: { hill: tiledLevel('map.tmx', rules) },
  });
  return createWorld(await loadGame(game, readFrom({ 'map.tmx': map, 'ground.tsx': TILESET })));
}

const playerXml = '<object name="player" x="8" y="10"><point/></object>';

test.each([
  ['tiles', `${createCsvLayer('Ground', [0, 0, 0, 0, 0, 0, 2, 1, 1, 1, 1, 1])}<objectgroup>${playerXml}</objectgroup>`],
  [
    'a polyline',
    `<objectgroup name="Ground">${playerXml}<object x="0" y="32"><polyline points="0,0 32,0 48,-16 64,-16"/></object></objectgroup>`,
  ],
])('a player lands on a hill made of %s, and walks up it', async (_, body) => {
  const world = await createGameWorld(createTmx(4, 3, body), { solid: { layer: 'Ground' }, objects: { player } });
  for (let tick = 0; tick < 60; tick++) world.step();
  expect(world.probe('player.y')).toBeCloseTo(32 - 6);
  for (let tick = 0; tick < 180; tick++) {
    world.step({ right: true });
    expect(world.probe('player.grounded')).toBe(true);
  }
  expect([world.probe('player.x'), world.probe('player.y')]).toEqual([expect.closeTo(64 - 4), expect.closeTo(16 - 6)]);
});

test('a link can refer to an object that comes later in the map', async () => {
  const Lever = component('Lever', { fields: { gate: ref() } });
  const link = (object, source, placed) => (object.get(Lever).gate = placed(source.reference('opens')));
  const body = `<objectgroup><object id="1" type="lever"><properties><property name="opens" type="object" value="2"/></properties>
    </object><object id="2" type="gate"/></objectgroup>`;
  const world = await createGameWorld(createTmx(1, 1, body), {
    objects: { lever: { prefab: prefab('lever', Lever()), link }, gate: prefab('gate') },
  });
  expect(world.find('lever').get(Lever).gate.name).toBe('gate');
});

test('gameplay can set a full tile in a map that has only shaped ones', async () => {
  const world = await createGameWorld(createTmx(2, 1, createCsvLayer('Ground', [2, 0])), {
    solid: { layer: 'Ground' },
  });
  setTile(world, 1, 0, 'solid');
  expect(tileAt(world, 1, 0)).toMatchObject({ collision: 'solid', shapes: undefined });
});
