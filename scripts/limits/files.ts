import { deflateSync } from 'node:zlib';
import { prefab, textLevel } from '../../core/src/index.ts';
import { atlas, bmFont, decodePng, ldtkFacts, tiledLevel } from '../../core/src/readers/index.ts';
import { type Files, readFrom } from '../../core/src/readers/testing/files.ts';
import { createLdtkSample } from '../../core/src/readers/testing/ldtk.ts';
import { toBigEndian, encodePngChunks } from '../../core/src/readers/testing/png.ts';
import { createCsvLayer, TILESET, createTmx } from '../../core/src/readers/testing/tiled.ts';
import { type Limits, playLevel, createArray } from './limit.ts';

const GROUND = createCsvLayer('Ground', [1]);

function playMap(map: string, files: Files = {}): Promise<void> {
  const level = tiledLevel('big.tmx', { solid: { layer: 'Ground' } });
  return playLevel(level, { 'big.tmx': map, 'ground.tsx': TILESET, ...files });
}

function playText(text: string): Promise<void> {
  return playLevel(textLevel('big.txt', { '#': 'solid', o: prefab() }), { 'big.txt': text });
}

function createBlackPng(width: number, height: number): Uint8Array {
  return encodePngChunks([
    ['IHDR', [...toBigEndian(width), ...toBigEndian(height), 8, 0, 0, 0, 0]],
    ['IDAT', deflateSync(Buffer.alloc((width + 1) * height))],
    ['IEND', []],
  ]);
}

function loadFont(lines: readonly string[]): Promise<unknown> {
  const char = 'char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=4';
  const text = ['common lineHeight=8', char, ...lines].join('\n');
  return bmFont('big.fnt').assets[0].load(readFrom({ 'big.fnt': text, 'page.png': createBlackPng(1, 1) }));
}

export const FILES: Limits = {
  'rows of 8,000 cells in a text level': {
    maximum: 8000,
    expectedError: /big.txt: .* 64000000 cells/,
    run: (n) => playText(`${'#'.repeat(8000)}\n`.repeat(n)),
  },
  'objects in a text level': {
    maximum: 1_000_000,
    expectedError: / 1000000 objects/,
    // The terrain is one of them.
    run: (n) => playText('o'.repeat(n - 1).replaceAll(/.{1000}/g, '$&\n')),
  },
  'rows of 8,000 cells in a map': {
    maximum: 8000,
    expectedError: /big.tmx: .* 64000000/,
    run(n) {
      const data = deflateSync(new Uint32Array(8000 * n).fill(1), { level: 1 }).toBase64();
      const layer = `<layer name="Ground"><data encoding="base64" compression="zlib">${data}</data></layer>`;
      return playMap(createTmx(8000, n, layer));
    },
  },
  'width of a map in pixels': {
    maximum: 100_000_000,
    expectedError: /big.tmx: .* 100000000/,
    run: (n) => playMap(createTmx(1, 1, GROUND).replace('tilewidth="16"', `tilewidth="${n}"`)),
  },
  'bytes in a map': {
    maximum: 128e6,
    expectedError: /128000000 bytes/,
    run: (n) => playMap(createTmx(1, 1, GROUND).padEnd(n)),
  },
  'tags in XML': {
    maximum: 5_000_000,
    expectedError: /big.tmx: .* 5000000 tags/,
    run(n) {
      // The rest of the file has 8.
      const tiles = '<tile gid="1"/>'.repeat(n - 8);
      return playMap(createTmx(n - 8, 1, `<layer name="Ground"><data>${tiles}</data></layer>`));
    },
  },
  'nesting of XML': {
    maximum: 200,
    expectedError: /big.tmx: .* 200 levels/,
    run: (n) => playMap(createTmx(1, 1, GROUND + '<group>'.repeat(n - 1) + '</group>'.repeat(n - 1))),
  },
  'nesting of JSON': {
    maximum: 200,
    expectedError: /big.ldtk: .* 200 levels/,
    run(n) {
      const files = createLdtkSample();
      const project = {
        ...(Object.values(files)[0] as object),
        deep: JSON.parse('['.repeat(n - 1) + ']'.repeat(n - 1)),
      };
      return ldtkFacts('big.ldtk', readFrom({ ...files, 'big.ldtk': project }));
    },
  },
  'templates of templates': {
    maximum: 16,
    expectedError: /limit of 16/,
    run(n) {
      const formatReference = (i: number): string => `<object id="1" ${i < n ? `template="${i}.tx"` : ''}/>`;
      const files = Object.fromEntries(
        createArray(n, (i) => [`${i}.tx`, `<template>${formatReference(i + 1)}</template>`]),
      );
      return playMap(createTmx(1, 1, `${GROUND}<objectgroup>${formatReference(0)}</objectgroup>`), files);
    },
  },
  'different collision tiles': {
    maximum: 65_535,
    expectedError: /65535 different collision tiles/,
    run(kinds) {
      // The default solid tile is one of them.
      const n = kinds - 1;
      const formatShape = (id: number): string => `<object x="0" y="0" width="8" height="${1 + id / 8192}"/>`;
      const tiles = createArray(
        n,
        (id) => `<tile id="${id}"><objectgroup>${formatShape(id)}</objectgroup></tile>`,
      ).join('');
      const image = '<image source="ground.png" width="4096" height="4096"/>';
      const tileset = `<tileset name="ground" tilewidth="16" tileheight="16" columns="256">${image}${tiles}</tileset>`;
      const gids = createArray(n, (id) => id + 1);
      return playMap(createTmx(n, 1, createCsvLayer('Ground', gids)), { 'ground.tsx': tileset });
    },
  },
  // Each counts 1,000, and the map's one tile counts 17.
  'objects of 984 points in a map': {
    maximum: 7999,
    expectedError: /8000000 points/,
    run(n) {
      const template = `<template><object><polyline points="${createArray(984, (x) => `${x},0`).join(' ')}"/></object></template>`;
      const objects = createArray(n, (i) => `<object id="${i + 1}" template="line.tx"/>`).join('');
      return playMap(createTmx(1, 1, `${GROUND}<objectgroup>${objects}</objectgroup>`), { 'line.tx': template });
    },
  },
  'pixels in a side of a PNG': {
    maximum: 16_384,
    expectedError: /big.png: .* 16384/,
    run: (n) => decodePng(createBlackPng(n, 1), 'big.png'),
  },
  'rows of 8,192 pixels in a PNG': {
    maximum: 8192,
    expectedError: /big.png: .* 67108864/,
    run: (n) => decodePng(createBlackPng(8192, n), 'big.png'),
  },
  'pages in a font': {
    maximum: 256,
    expectedError: /at most 256 pages/,
    run: (n) => loadFont(createArray(n, (id) => `page id=${id} file="page.png"`)),
  },
  'characters in a line of a font': { maximum: 4096, expectedError: /4096/, run: (n) => loadFont(['info'.padEnd(n)]) },
  'repeats of an animation': {
    maximum: 1000,
    expectedError: /repeat.*1000/,
    run(repeat) {
      const meta = { image: 'page.png', frameTags: [{ name: 'spin', from: 0, to: 0, repeat }] };
      const json = { frames: [{ frame: { x: 0, y: 0, w: 1, h: 1 } }], meta };
      const spin = atlas('big.json').clip('spin');
      return spin.assets[0]
        .load(readFrom({ 'big.json': json, 'page.png': createBlackPng(1, 1) }))
        .then(() => spin.ticks);
    },
  },
};
