import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { atlas } from './atlas.ts';
import { splitJsonObject } from './json-entries.ts';
import { readFrom } from './testing/files.ts';
import { createRgbaPng } from './testing/png.ts';

const PNG = createRgbaPng(Array(16).fill(Array(16).fill(0xff)));
const createFrame = (x, fields = {}) => ({ frame: { x, y: 0, w: 4, h: 8 }, ...fields });
const getCropX = (art) => art.resolved.crop.x;
const getAnchor = ({ resolved }) => [resolved.anchorX, resolved.anchorY];

async function loadAtlas(json, options = {}, files = {}) {
  const sheet = atlas('art/a.json', options);
  await sheet.load(readFrom({ 'art/a.json': json, 'art/a.png': PNG, 'art/b.png': PNG, ...files }));
  return sheet;
}

describe('the hash form', () => {
  function createHash(names) {
    const members = names.map((name, x) => `${JSON.stringify(name)}: ${JSON.stringify(createFrame(x))}`);
    const meta = { image: 'a.png', frameTags: [{ name: 'all', from: 0, to: names.length - 1 }] };
    return `{ "frames": {\r\n${members.join(',\r\n')} }, "meta": ${JSON.stringify(meta)} }`;
  }

  test.each([
    ['duplicate', ['idle', 'run', 'run', 'idle']],
    ['integer', ['10', '2', 'a', '1']],
    ['prototype', ['__proto__', 'constructor', 'prototype', 'frames']],
    ['punctuated', ['a"},{', 'b\\', ':[', '']],
  ])('keeps %s keys in file order', async (_, names) => {
    const sheet = await loadAtlas(createHash(names));
    expect(sheet.clip('all').frames.map(getCropX)).toEqual([0, 1, 2, 3]);
  });

  test.each(['#', 'hero2 #.aseprite'])(
    'restores the order of keys like "%s" that a tool has sorted as text',
    async (format) => {
      const numbers = [0, 1, 10, 2, 3, 4, 5, 6, 7, 8, 9];
      const sheet = await loadAtlas(createHash(numbers.map((number) => format.replace('#', number))));
      expect(sheet.clip('all').frames.map(getCropX)).toEqual([0, 1, 3, 4, 5, 6, 7, 8, 9, 10, 2]);
    },
  );

  test('rejects a name that two different frames have', async () => {
    const sheet = await loadAtlas(createHash(['run', 'idle', 'run']));
    expect(getCropX(sheet.frame('idle'))).toBe(1);
    expect(() => sheet.frame('run').width).toThrow('art/a.json: frames 0 and 2 are both named "run"');
  });

  test('splitJsonObject returns the members of any object', async () => {
    const members = fc.array(fc.tuple(fc.string(), fc.json()));
    const property = fc.property(members, fc.constantFrom('', ' \n'), (entries, space) => {
      const texts = entries.map(([key, value]) => `${space}${JSON.stringify(key)}${space}:${value}${space}`);
      const actual = splitJsonObject(`${space}{${texts.join()}${space}}${space}`);
      expect(actual.map(([key, value]) => [key, value.trim()])).toEqual(entries);
    });
    await fc.assert(property, { seed: 1 });
  });
});

describe('Aseprite slices', () => {
  const createKey = (frame, pivot, w = 4) => ({ frame, bounds: { x: 2, y: 4, w, h: 4 }, pivot });
  const trim = { spriteSourceSize: { x: 3, y: 5 }, sourceSize: { w: 8, h: 16 } };
  const slices = [
    { name: 'hitbox', keys: [createKey(0)] },
    { name: 'empty' },
    {
      name: 'feet',
      keys: [createKey(1, { x: 0, y: 12 }), createKey(3, { x: 4, y: 0 }), createKey(4, { x: 0, y: 0 }, 0)],
    },
    { name: 'hand', keys: [createKey(2, { x: 6, y: -4 })] },
  ];
  const json = { frames: Array(5).fill(createFrame(0, trim)), meta: { image: 'a.png', slices } };
  const loadAnchors = async (options) => {
    const sheet = await loadAtlas(json, options);
    return json.frames.map((_, index) => getAnchor(sheet.frame(index)).join());
  };

  test('a pivot is relative to its slice, and applies from its key to the next', async () => {
    expect(await loadAnchors({})).toEqual(['0.5,0.5', '0.25,1', '0.25,1', '0.75,0.25', '1,0']);
  });

  test('options select a slice or replace its pivot', async () => {
    expect(await loadAnchors({ slice: 'hand' })).toEqual(['0.5,0.5', '0.5,0.5', '1,0', '1,0', '1,0']);
    expect((await loadAnchors({ anchorX: 0, scale: 3 }))[1]).toBe('0,1');
    await expect(loadAnchors({ slice: 'feat' })).rejects.toThrow('no slice "feat" with a pivot. Did you mean "feet"?');
  });
});

describe('TexturePacker', () => {
  test('a textures array gives each frame its own image and scale', async () => {
    const textures = [
      { image: 'a.png', scale: 1, frames: [createFrame(1, { filename: 'one' })] },
      { image: 'b.png', scale: 0.5, frames: [createFrame(2, { filename: 'two', anchor: { x: 0, y: 1 } })] },
    ];
    const sheet = await loadAtlas({ textures, meta: { version: '3.0' } });
    const describeFrame = (art) => [art.resolved.source.path, getCropX(art), art.width, ...getAnchor(art)];
    expect(describeFrame(sheet.frame('one'))).toEqual(['art/a.png', 1, 4, 0.5, 0.5]);
    expect(describeFrame(sheet.frame('two'))).toEqual(['art/b.png', 2, 8, 0, 1]);
    await expect(loadAtlas({ textures: [{ frames: [] }] })).rejects.toThrow('textures.0.image is missing');
  });

  test('an animation spans the files of related_multi_packs', async () => {
    const main = {
      frames: { one: createFrame(1) },
      animations: { walk: ['two', 'one'] },
      meta: { image: 'a.png', related_multi_packs: ['b.json'] },
    };
    const related = { frames: { two: createFrame(2) }, meta: { image: 'b.png', related_multi_packs: ['a.json'] } };
    const sheet = await loadAtlas(main, {}, { 'art/b.json': related });
    expect(sheet.clip('walk').frames.map((art) => art.resolved.source.path)).toEqual(['art/b.png', 'art/a.png']);
    await expect(loadAtlas(main)).rejects.toThrow(/^art\/a\.json: .*art\/b\.json: no such file/);
  });

  test.each([
    ['0.5', {}, 2],
    [2, {}, 0.5],
    ['0.5', { scale: 3 }, 3],
  ])('meta.scale %j with the options %j gives %d units per pixel', async (scale, options, unit) => {
    const frames = [createFrame(0, { spriteSourceSize: { x: 1, y: 2 }, sourceSize: { w: 6, h: 10 } })];
    const { resolved } = (await loadAtlas({ frames, meta: { image: 'a.png', scale } }, options)).frame(0);
    expect([resolved.width, resolved.height]).toEqual([6 * unit, 10 * unit]);
    expect(resolved.trimRect).toEqual({ x: unit, y: 2 * unit, width: 4 * unit, height: 8 * unit });
  });

  test.each(['0,5', 0, -1])('rejects meta.scale %j', async (scale) => {
    await expect(loadAtlas({ frames: [], meta: { image: 'a.png', scale } })).rejects.toThrow(
      /^art\/a\.json: .*meta\.scale/,
    );
  });
});
