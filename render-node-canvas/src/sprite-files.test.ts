// Atlases and fonts, from their files to pixels.
import { describe, expect, test } from 'vitest';
import { atlas, bmFont } from '#core/readers';
import { InputError } from '#core/state';
import { Compositor, encodePng } from './index.ts';
import { createDrawList } from './testing/scenes.ts';

const compositor = await Compositor.create();

/** Each pixel's red is its number, from 1, so a frame shows where every pixel came from. */
const NUMBERED = encodePng({
  width: 3,
  height: 3,
  data: new Uint8Array(Uint32Array.from({ length: 9 }, (_, i) => 0xff000001 + i).buffer),
});

function renderRedRows(width, height, draw) {
  const { data } = compositor.render(
    createDrawList({ size: [width, height], settings: { height, minWidth: 0 }, draw }),
  );
  return data
    .filter((_, i) => i % 4 === 0)
    .join('')
    .match(new RegExp(`.{${width}}`, 'g'));
}

const createFileReader = (text) => async (path) => {
  if (path === 'art/sheet.png') return NUMBERED;
  if (path.endsWith('.png')) throw new InputError('no such file', path);
  return Buffer.from(typeof text === 'string' ? text : JSON.stringify(text));
};

describe('atlases', () => {
  const createCell = (x, duration) => ({ frame: { x, y: 0, w: 1, h: 1 }, duration });
  const createTag = (name, overrides) => ({ name, from: 0, to: 2, direction: name, ...overrides });
  const frames = { a: createCell(0, 25), b: createCell(1, 50), c: createCell(2, 100) };
  const frameTags = [
    createTag('forward'),
    createTag('reverse'),
    createTag('pingpong'),
    createTag('pingpong_reverse'),
    createTag('thrice', { direction: 'pingpong', repeat: '3' }),
  ];
  const json = { frames, animations: { blink: ['c', 'a'] }, meta: { image: 'sheet.png', frameTags } };

  async function loadFixture(contents) {
    const sheet = atlas('art/hero.json');
    await sheet.load(createFileReader(contents));
    return sheet;
  }

  test.each([
    ['hash', json],
    ['array', { ...json, frames: Object.entries(frames).map(([filename, frame]) => ({ filename, ...frame })) }],
    ['Windows', `\ufeff${JSON.stringify(json, null, 2).replaceAll('\n', '\r\n')}`],
  ])('the %s form gives each direction its sequence', async (_, contents) => {
    const sheet = await loadFixture(contents);
    const formatFrameIndices = (name) =>
      sheet
        .clip(name)
        .frames.map((art) => art.resolved.crop.x)
        .join('');
    const names = ['forward', 'reverse', 'pingpong', 'pingpong_reverse', 'thrice', 'blink'];
    expect(names.map(formatFrameIndices)).toEqual(['012', '210', '0121', '2101', '0121012', '20']);
    expect([sheet.clip('forward').loop, sheet.clip('thrice').loop]).toEqual([true, false]);
  });

  test('timing throws until it is loaded, and then needs no image', async () => {
    const sheet = atlas('art/hero.json');
    const attack = sheet.clip('forward');
    expect(() => attack.frameAt(0)).toThrow(/art\/hero\.json.*`assets`/);
    await sheet.loadTiming(createFileReader({ ...json, meta: { image: 'missing.png', frameTags } }));
    expect([2, 3, 8, 9, 21].map((tick) => attack.frameAt(tick))).toEqual([0, 1, 1, 2, 0]);
    expect(sheet.clip('forward', { fps: 60 }).ticks).toBe(6);
  });

  test('a trimmed, rotated frame is drawn unrotated at its offset, and flips about its untrimmed box', async () => {
    const packed = {
      frame: { x: 1, y: 0, w: 3, h: 2 },
      rotated: true,
      spriteSourceSize: { x: 1, y: 0 },
      sourceSize: { w: 4, h: 3 },
    };
    const art = (await loadFixture({ frames: { packed }, meta: { image: 'sheet.png' } })).frame('packed');
    expect(renderRedRows(4, 3, (draw) => draw.sprite(art, 2, 1.5))).toEqual(['0369', '0258', '0000']);
    expect(renderRedRows(4, 3, (draw) => draw.sprite(art, 2, 1.5, { flipX: true }))).toEqual(['9630', '8520', '0000']);
    expect(renderRedRows(4, 3, (draw) => draw.tile(art, 0, 0, 4, 3, { flipY: true }))).toEqual([
      '0000',
      '0258',
      '0369',
    ]);
  });

  test('each error names the file and the cause', async () => {
    const sheet = await loadFixture({ ...json, frames: { ...frames, far: createCell(3) } });
    expect(() => sheet.clip('forwrd').ticks).toThrow(
      'art/hero.json: there is no tag or animation "forwrd". Did you mean "forward"?',
    );
    expect(() => sheet.frame(9).width).toThrow('There are 4');
    expect(() => sheet.frame('far').width).toThrow('art/sheet.png: the 1x1 region at 3,0 is outside');
    await expect(loadFixture('{"frames"')).rejects.toThrow('art/hero.json: this is not valid JSON');
    await expect(loadFixture({ ...json, frames: { a: {} } })).rejects.toThrow('frames.a.frame is missing');
    await expect(loadFixture({ ...json, frames: { a: createCell(0) } })).rejects.toThrow(
      '"forward" runs from frame 0 to 2',
    );
    await expect(loadFixture({ frames, meta: { image: 'gone.png' } })).rejects.toThrow(
      /art\/hero\.json.*art\/gone\.png/,
    );
  });
});

describe('BMFont', () => {
  const text = [
    'info face="My Font" size=3',
    'common lineHeight=3 base=2',
    'page id=0 file="sheet.png"',
    'char id=65 x=0 y=0 width=1 height=2 xoffset=0 yoffset=1 xadvance=3 page=0',
    'char id=66 x=2 y=2 width=1 height=1 xoffset=1 yoffset=0 xadvance=2 page=0',
    'kerning first=65 second=66 amount=-2',
  ].join('\n');

  async function loadFixture(contents) {
    const font = bmFont('art/font.fnt');
    await font.assets[0].load(createFileReader(contents));
    return font;
  }

  test.each([text, `\ufeff${text.replaceAll('\n', '  \r\n')}`])(
    'glyphs take their offsets and kerning (%#)',
    async (contents) => {
      const font = await loadFixture(contents);
      expect(renderRedRows(6, 3, (draw) => draw.text('ABB', 0, 0, { font }))).toEqual(['009090', '100000', '400000']);
    },
  );

  test('each error names the file, the line and the cause', async () => {
    await expect(loadFixture('<?xml version="1.0"?><font/>')).rejects.toThrow(
      'art/font.fnt: this is not a BMFont file in the text format',
    );
    await expect(loadFixture(text.replace('xadvance=3', 'xadvance=wide'))).rejects.toThrow(
      'art/font.fnt:4: xadvance must be a number',
    );
    await expect(loadFixture(text.replace('=2 page=0', '=2 page=1'))).rejects.toThrow(
      'art/font.fnt:5: there is no page 1',
    );
  });
});
