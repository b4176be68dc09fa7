import { expect, test } from 'vitest';
import { formatChangeLines } from './format-changes.ts';

const createState = (owners) =>
  Object.fromEntries(
    Object.entries(owners).flatMap(([owner, fields]) =>
      Object.entries(fields).map(([name, value]) => [`${owner}.${name}`, value]),
    ),
  );
const formatLines = (before, after) => formatChangeLines(createState(before), createState(after), 40);
const createFields = (x, extraFields = {}) => ({ x, y: 20, angle: 0, width: 12, ...extraFields });

test('a removed or added object takes one line, after the named objects', () => {
  expect(
    formatLines(
      { 'Door@7': createFields(100), player: createFields(1) },
      { 'Gem@9': createFields(1 / 3), player: createFields(2) },
    ),
  ).toEqual(['player.x 1 → 2', 'Door@7 (at 100, 20) is gone', 'Gem@9 (at 0.333, 20) is new']);
});

test('objects whose ids shifted take one line, last, and references follow them', () => {
  const before = {
    world: { spawned: 5 },
    'Coin@2': createFields(10),
    'Coin@3': createFields(20),
    'Coin@4': createFields(30, { value: 1 }),
    'Lever@5': createFields(40, { opens: ['Coin@2'] }),
    player: createFields(0, { target: 'Coin@3', carried: 'Coin@2' }),
  };
  const after = {
    world: { spawned: 6 },
    'Coin@2': createFields(5),
    'Coin@3': createFields(10),
    'Coin@4': createFields(20),
    'Coin@5': createFields(30, { value: 2 }),
    'Lever@6': createFields(40, { opens: ['Coin@3'] }),
    player: createFields(0, { target: 'Coin@4', carried: 'Coin@5' }),
  };
  expect(formatLines(before, after)).toEqual([
    'player.carried Coin@2 → Coin@5',
    'Coin@2 (at 5, 20) is new',
    'Coin@5.value 1 → 2',
    'world.spawned 5 → 6',
    '3 objects were only renumbered (Coin@2 → Coin@3, Coin@3 → Coin@4, …)',
  ]);
});

test('when the oldest object of a name is removed, the next one is only renumbered', () => {
  expect(formatLines({ bat: createFields(1), 'bat@4': createFields(2) }, { bat: createFields(2) })).toEqual([
    'bat (at 1, 20) is gone',
    '1 object was only renumbered (bat@4 → bat)',
  ]);
});

test('an object that moves to where another was keeps its identity', () => {
  expect(
    formatLines(
      { 'Shot@2': createFields(10), 'Shot@3': createFields(20) },
      { 'Shot@2': createFields(20), 'Shot@3': createFields(40) },
    ),
  ).toEqual(['Shot@2.x 10 → 20', 'Shot@3.x 20 → 40']);
});

test('a removed component is not reported as a removed object', () => {
  expect(formatLines({ player: createFields(1, { fuel: 3 }) }, { player: createFields(1) })).toEqual([
    'player.fuel 3 → (none)',
  ]);
});

test('another level comes first, since it explains the rest', () => {
  const [before, after] = [1, 2].map((n) => ({ player: createFields(n), world: { level: `room${n}` } }));
  expect(formatLines(before, after)).toEqual(['world.level room1 → room2', 'player.x 1 → 2']);
});

test('a change to a long list names its indices, and is bounded', () => {
  const cells = Array.from({ length: 5000 }, (_, index) => index);
  const formatListLines = (newCells) => formatLines({ map: { cells } }, { map: { cells: newCells } });
  expect(formatListLines(cells.with(812, 3))).toEqual(['map.cells[812] 812 → 3']);
  expect(formatListLines(cells.toSpliced(7, 0, -1))).toEqual([
    'map.cells at index 7 [] → [-1]',
    'map.cells.length 5000 → 5001',
  ]);
  expect(formatListLines(cells.toReversed()).slice(9)).toEqual([
    'map.cells[9] 9 → 4990',
    'map.cells differs at 4990 more, up to index 4999',
  ]);
  expect(formatListLines([]).join().length).toBeLessThan(200);
});

test('a renamed field, component, prefab or singleton takes one line', () => {
  const createBats = (fields, name = 'Bat') => ({
    [`${name}@1`]: createFields(1, fields),
    [`${name}@2`]: createFields(2, fields),
    player: createFields(0, { target: `${name}@2` }),
  });
  expect(formatLines(createBats({ hp: 3 }), createBats({ health: 3 }))).toEqual(['Bat.hp was renamed to health']);
  expect(formatLines(createBats({ Foe: true }), createBats({ Enemy: true }))).toEqual(['Bat.Foe was renamed to Enemy']);
  expect(formatLines(createBats({ 'Fly.speed': 2 }), createBats({ 'Wing.speed': 2 }))).toEqual([
    'Bat.Fly was renamed to Wing',
  ]);
  expect(formatLines(createBats({}), createBats({}, 'Moth'))).toEqual(['Bat was renamed to Moth']);
  expect(formatLines({ score: { coins: 2 } }, { stats: { coins: 2 } })).toEqual(['score was renamed to stats']);
});

test('a replaced field with another value, or with two candidates, is not a rename', () => {
  expect(formatLines({ score: { hp: 3 } }, { score: { mana: 4 } })).toEqual([
    'score.mana (none) → 4',
    'score.hp 3 → (none)',
  ]);
  expect(formatLines({ score: { hp: 3 } }, { score: { mana: 3, ammo: 3 } })).toHaveLength(3);
});
