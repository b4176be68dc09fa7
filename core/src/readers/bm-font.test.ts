import { expect, test } from 'vitest';
import { bmFont } from './bm-font.ts';
import { readFrom } from './testing/files.ts';
import { createRgbaPng, writePng } from './testing/png.ts';

/** The RGBA pixels of a font's only glyph, which is 3x1. */
async function loadGlyphPixels(page, common, { chnl = 15, outline = 0 } = {}) {
  const text = `info face="A" outline=${outline}
common lineHeight=1 ${common}
page id=0 file="a.png"
char id=65 x=0 y=0 width=3 height=1 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=${chnl}`;
  const font = bmFont('a.fnt');
  await font.assets[0].load(readFrom({ 'a.fnt': text, 'a.png': page }));
  const view = new DataView(font.typeface.glyphs.get(65).art.source.data.buffer);
  return [0, 4, 8].map((offset) => view.getUint32(offset));
}

const formatChannels = (alpha, colour) =>
  `packed=0 alphaChnl=${alpha} redChnl=${colour} greenChnl=${colour} blueChnl=${colour}`;
const GREY_PAGE = writePng({ colourType: 0, depth: 8, pixels: [[[0], [0x40], [0xff]]] });
const OPAQUE_PAGE = createRgbaPng([[0x000000ff, 0x404040ff, 0xffffffff]]);
const COVERAGE = [0xffffff00, 0xffffff40, 0xffffffff];
/** A transparent pixel, a black outline at twice the stored value, and the white glyph. */
const OUTLINED = [0x00000000, 0x00000080, 0xffffffff];

test.each([
  ['an 8-bit page', GREY_PAGE, formatChannels(0, 4)],
  ['an 8-bit page with the default settings', GREY_PAGE, formatChannels(1, 0)],
  ['an 8-bit page with no channel settings', GREY_PAGE, ''],
  ['an 8-bit page that encodes an outline of thickness 0', GREY_PAGE, formatChannels(2, 4)],
  ['an 8-bit page saved as RGBA', OPAQUE_PAGE, formatChannels(0, 4)],
  ['white on black with alpha set to one', OPAQUE_PAGE, formatChannels(4, 0)],
  [
    'a green glyph with alpha set to zero',
    createRgbaPng([[0, 0x00400000, 0x00ff0000]]),
    'alphaChnl=3 redChnl=3 greenChnl=0',
  ],
])('%s gives white glyphs with coverage as alpha', async (_, page, common) => {
  expect(await loadGlyphPixels(page, common)).toEqual(COVERAGE);
});

test.each([
  [1, 8],
  [2, 16],
  [4, 24],
  [8, 0],
])('a packed glyph with chnl=%d reads only its channel', async (chnl, shift) => {
  const page = createRgbaPng([
    [0, 0x40, 0xff].map((value) => ((0x77777777 & ~(255 << shift)) | (value << shift)) >>> 0),
  ]);
  expect(await loadGlyphPixels(page, 'packed=1 alphaChnl=0', { chnl })).toEqual(COVERAGE);
  expect(await loadGlyphPixels(page, 'packed=1 alphaChnl=2', { chnl, outline: 1 })).toEqual(OUTLINED);
});

test.each([
  ['grey', GREY_PAGE],
  ['alpha', createRgbaPng([COVERAGE])],
])('a glyph and its outline are decoded from the %s channel', async (_, page) => {
  expect(await loadGlyphPixels(page, formatChannels(2, 4), { outline: 1 })).toEqual(OUTLINED);
});

test.each(['', formatChannels(0, 0), formatChannels(1, 0), formatChannels(4, 0), 'packed=1 alphaChnl=2'])(
  'a colour glyph with transparency is unchanged under "%s"',
  async (common) => {
    const pixels = [0x11223300, 0xff000080, 0x00ff00ff];
    expect(await loadGlyphPixels(createRgbaPng([pixels]), common, { outline: 1 })).toEqual(pixels);
  },
);

test('rejects an unknown channel content with its line', async () => {
  await expect(loadGlyphPixels(GREY_PAGE, 'alphaChnl=7')).rejects.toThrow(
    'a.fnt:2: alphaChnl must be an integer from 0 to 4, got 7',
  );
});
