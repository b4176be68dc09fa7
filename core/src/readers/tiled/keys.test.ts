import { expect, test } from 'vitest';
import { prefab } from '../../world/index.ts';
import { readFrom } from '../testing/files.ts';
import { createCsvLayer, TILESET, createTmx } from '../testing/tiled.ts';
import { tiledLevel, tiledLevels } from '../tiled.ts';

const MAP = createTmx(
  2,
  1,
  `${createCsvLayer('Items', [0, 4])}<objectgroup><object id="7" type="coin"/></objectgroup>`,
);
const read = readFrom({
  'maps/cave.tmx': MAP,
  'maps/ground.tsx': TILESET,
  'act1/grotto.tmx': MAP,
  'act1/ground.tsx': TILESET,
});

/** What release 0.1.0 gives the map, the painted tile and the object of maps/cave.tmx. Saved games hold these. */
const SAVED_KEYS = [8358954951524276, 1597722680114842, 1124921305824895];

async function collectKeys(createSource) {
  const keys = [];
  const rule = { prefab: prefab(), parts: (source) => (keys.push(source.key), []) };
  await createSource({ map: rule, objects: { coin: rule } }).load(read);
  return keys;
}

test.each(['maps/cave.tmx', './maps/cave.tmx', 'maps\\cave.tmx'])('the unmoved map %s keeps its keys', async (path) => {
  expect(await collectKeys((rules) => tiledLevel(path, rules))).toEqual(SAVED_KEYS);
  expect(await collectKeys((rules) => tiledLevels({ cave: path }, rules).cave)).toEqual(SAVED_KEYS);
});

test.each(['maps/cave.tmx', './maps/cave.tmx'])(
  'a moved map keeps its keys with originalPath %s',
  async (originalPath) => {
    expect(await collectKeys((rules) => tiledLevel('act1/grotto.tmx', { ...rules, originalPath }))).toEqual(SAVED_KEYS);
    const originalPaths = { cave: originalPath };
    expect(
      await collectKeys((rules) => tiledLevels({ cave: 'act1/grotto.tmx' }, { ...rules, originalPaths }).cave),
    ).toEqual(SAVED_KEYS);
  },
);

test("a copy of a map, or a log's level file, shares no key with it", async () => {
  const copyKeys = await collectKeys((rules) => tiledLevel('act1/grotto.tmx', rules));
  expect(new Set([...copyKeys, ...SAVED_KEYS]).size).toBe(6);
  const originalPath = 'maps/cave.tmx';
  expect(
    await collectKeys((rules) => tiledLevel('moved.tmx', { ...rules, originalPath }).withFile('act1/grotto.tmx')),
  ).toEqual(copyKeys);
});

test('rejects a new map at the original path of a moved one, until it has its own', () => {
  const paths = { old: 'act1/grotto.tmx', fresh: 'maps/cave.tmx' };
  expect(() => tiledLevels(paths, { originalPaths: { old: 'maps/cave.tmx' } })).toThrow(
    'act1/grotto.tmx and maps/cave.tmx would share the object keys of "maps/cave.tmx"',
  );
  expect(tiledLevels(paths, { originalPaths: { old: 'maps/cave.tmx', fresh: 'cave-2' } })).toHaveProperty('fresh');
});
