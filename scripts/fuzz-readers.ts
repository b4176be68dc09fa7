// Passes mutated files to each reader. The only correct outcomes are a valid result and an InputError.
import assert from 'node:assert/strict';
import type { Bitmap } from '../core/src/art/index.ts';
import { createWorld, defineGame, loadGame } from '../core/src/game/index.ts';
import { type LevelSource, textLevel, tile } from '../core/src/levels/index.ts';
import { seededRandom } from '../core/src/math/index.ts';
import {
  atlas,
  blueprintLevel,
  bmFont,
  ldtkFacts,
  ldtkLevel,
  type MapObject,
  tiledFacts,
  tiledLevel,
} from '../core/src/readers/index.ts';
import { toBytes, type Files, readFrom } from '../core/src/readers/testing/files.ts';
import { createLdtkSample } from '../core/src/readers/testing/ldtk.ts';
import { createRgbaPng, writePng } from '../core/src/readers/testing/png.ts';
import { createTiledSamples } from '../core/src/readers/testing/tiled.ts';
import { formatLog, type Log, parseLog } from '../core/src/replay/index.ts';
import { InputError, type ReadFile } from '../core/src/state/index.ts';
import { prefab } from '../core/src/world/index.ts';
import { type RandomInteger, mutatePng, mutateText } from './fuzz-mutate.ts';

interface Target {
  /** The first file of each is the one to open. */
  readonly samples: readonly Files[];
  readonly mutate: (bytes: Uint8Array, randomInteger: RandomInteger) => Uint8Array;
  readonly open: (path: string, read: ReadFile) => Promise<unknown>;
}

const Thing = prefab();
const Ladder = tile({ collision: 'trigger', prefab: prefab() });
const createPathRule = (name: string) => ({ prefab: Thing, parts: (source: MapObject): [] => (source.path(name), []) });

/** Loads a level, checks the level model's invariants, and plays its first tick. */
async function checkLevel(source: LevelSource, read: ReadFile): Promise<void> {
  const game = await loadGame(defineGame({ id: 'fuzz', levels: { source } }), read);
  const { left, top, tileWidth, tileHeight, columns, rows, cells, kinds, placements } = game.levels.get('source')!;
  assert.equal(cells.length, columns * rows);
  assert.ok(cells.every((cell) => cell <= kinds.length));
  assert.ok(kinds.flatMap((kind) => kind.shapes?.flat() ?? []).every((value) => value >= 0 && value <= 1));
  assert.ok([left, top, tileWidth, tileHeight, ...placements.flatMap(({ x, y }) => [x, y])].every(Number.isFinite));
  createWorld(game).step();
}

const LOG = `retick-replay 1
game meadow # a comment
level ./ledge.txt
seed 7
set coyoteTime 0.08
view 782x440
load {"coins":12,"name":"a#b"}

60 right
12 right jump
30 -
1 x=0.5 p2.dash
do buy heal 2 "two words"
expect player.grounded = true
expect player.x >= -1.5
expect bag.items != ["a#b",2]
expect world.level = "two words"
frame landing
check 9f2c41d07a3be658
`;

/** Serialises a log without its line numbers. */
const serialiseLog = ({ game, level, seed, ticks, save, entries }: Log): string =>
  JSON.stringify([game, level, seed, ticks, save, entries.map((entry) => ({ ...entry, line: 0 }))]);

const greys = Array.from({ length: 9 }, (_, y) => Array.from({ length: 9 }, (_, x) => [(x * y) % 4]));

const PAGE = writePng({ colourType: 0, depth: 8, pixels: greys });
const FRAME = { frame: { x: 1, y: 1, w: 2, h: 3 }, spriteSourceSize: { x: 1, y: 0 }, sourceSize: { w: 4, h: 4 } };
const SLICE = { name: 'feet', keys: [{ frame: 0, bounds: { x: 0, y: 0, w: 2, h: 2 }, pivot: { x: 1, y: 2 } }] };
const ATLAS_META = {
  image: 'a.png',
  scale: '0.5',
  slices: [SLICE],
  frameTags: [{ name: 'run', from: 0, to: 1, repeat: '2' }],
};
const TEXTURES = { textures: [{ image: 'a.png', scale: 2, frames: [{ ...FRAME, filename: 'b', rotated: true }] }] };

const FONT = `info face="A" outline=1
common lineHeight=4 packed=1 alphaChnl=2 redChnl=4 greenChnl=4 blueChnl=4
page id=0 file="a.png"
char id=65 x=0 y=0 width=2 height=3 xoffset=0 yoffset=1 xadvance=3 page=0 chnl=4
char id=66 x=2 y=2 width=1 height=1 xoffset=1 yoffset=0 xadvance=2 page=0 chnl=15
kerning first=65 second=66 amount=-2
`;

export const TARGETS: Record<string, Target> = {
  tiled: {
    samples: createTiledSamples(),
    mutate: mutateText,
    async open(path, read) {
      await tiledFacts(path, read);
      const tiles = [{ type: 'ladder', tile: Ladder }];
      const rules = {
        project: 'game.tiled-project',
        solid: { layer: ['Solid', 'Things'] },
        oneWay: { hasShapes: true },
        tiles,
        objects: { coin: createPathRule('to') },
      };
      await checkLevel(tiledLevel('', rules).withFile(path), read);
    },
  },
  ldtk: {
    samples: [createLdtkSample()],
    mutate: mutateText,
    async open(path, read) {
      await ldtkFacts(path, read);
      const objects = { Guard: createPathRule('patrol'), Door: createPathRule('to') };
      const rules = {
        solid: { intGrid: 'walls' },
        tiles: [{ tileProperty: 'Spikes', tile: Ladder }],
        objects,
        neighbours: Thing,
      };
      await checkLevel(ldtkLevel('', rules).withFile(path), read);
    },
  },
  png: {
    samples: [
      createRgbaPng([[0xff, 0xffffffff, 0]]),
      writePng({ colourType: 0, depth: 16, pixels: greys, filter: 4, chunks: { tRNS: [0, 1] } }),
      writePng({
        colourType: 3,
        depth: 2,
        pixels: greys,
        interlaced: true,
        chunks: { PLTE: Array(12).fill(0), tRNS: [7] },
      }),
    ].map((bytes) => ({ 'a.png': bytes })),
    mutate: mutatePng,
    open: (path, read) =>
      checkLevel(blueprintLevel(path, { '#000000': 'solid', '#ffffff': Thing }, { cellSize: 8 }), read),
  },
  atlas: {
    samples: [
      { 'a.json': { frames: { 'a"': FRAME, 'b{': { ...FRAME, duration: 50 } }, meta: ATLAS_META }, 'a.png': PAGE },
      {
        'a.json': { frames: [], animations: { run: ['b'] }, meta: { image: 'a.png', related_multi_packs: ['b.json'] } },
        'b.json': TEXTURES,
        'a.png': PAGE,
      },
    ],
    mutate: mutateText,
    async open(path, read) {
      const sheet = atlas(path);
      await sheet.load(read);
      for (const { resolved } of sheet.clip('run').frames) {
        assert.ok([resolved.left, resolved.top, resolved.width, resolved.height].every(Number.isFinite));
      }
    },
  },
  bmfont: {
    samples: [FONT, FONT.replace('packed=1', 'packed=0')].map((text) => ({ 'a.fnt': text, 'a.png': PAGE })),
    mutate: mutateText,
    async open(path, read) {
      const font = bmFont(path);
      await font.assets[0].load(read);
      for (const { art } of font.typeface.glyphs.values()) {
        const page = art?.source as Bitmap | undefined;
        if (page) assert.equal(page.data.length, page.width * page.height * 4);
      }
    },
  },
  log: {
    samples: [{ 'a.replay': LOG }],
    mutate: mutateText,
    async open(path, read) {
      const log = parseLog(await read(path), path);
      assert.equal(serialiseLog(parseLog(formatLog(log), 'the formatted log')), serialiseLog(log));
    },
  },
  text: {
    samples: [{ 'a.txt': '\uFEFF..o  #\r\nP\n==.###  \n\n' }],
    mutate: mutateText,
    open: (path, read) =>
      checkLevel(textLevel(['P'], { '#': 'solid', '=': 'oneWay', P: Thing, o: Thing }).withFile(path), read),
  },
};

/** A sample with up to three changes, which depend on the seed alone. */
export function mutateFiles({ samples, mutate }: Target, seed: number): Files {
  const random = seededRandom(seed);
  const randomInteger: RandomInteger = (count) => Math.floor(random.next() * count);
  const files = { ...samples[randomInteger(samples.length)] };
  const paths = Object.keys(files);
  for (let changes = 1 + randomInteger(3); changes > 0; changes--) {
    const path = paths[randomInteger(2) ? 0 : randomInteger(paths.length)];
    files[path] = mutate(toBytes(files[path]), randomInteger);
  }
  return files;
}

/** Whether the reader accepts `files`. Rethrows any error other than an `InputError` that names a file. */
export async function isAccepted({ open }: Target, files: Files): Promise<boolean> {
  const requestedPaths: string[] = [];
  try {
    await open(Object.keys(files)[0], readFrom(files, requestedPaths));
    return true;
  } catch (error) {
    if (error instanceof InputError && requestedPaths.some((path) => error.message.startsWith(`${path}:`)))
      return false;
    throw error;
  }
}
