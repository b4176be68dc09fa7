// node scripts/check-public-levels.ts DIR: checks the readers against real files, which DIR/expected.json describes.
// The files keep their own licences, so they are not in this repository.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { drawLayers, getGridBounds } from '../cli/src/level/draw.ts';
import { detectFormat } from '../cli/src/level/formats.ts';
import { decodePng, tiledLevel } from '../core/src/readers/index.ts';
import { InputError, type ReadFile } from '../core/src/state/index.ts';
import { checkWalk, WALKS } from './check-public-play.ts';

interface Expected {
  readonly expected?: 'loads' | 'clear refusal';
  readonly orientation?: string;
  readonly reference?: { readonly file: string };
}

const directory = process.argv[2];
if (directory === undefined || !existsSync(join(directory, 'expected.json'))) {
  console.error(`There is no expected.json in ${directory}. Usage: node scripts/check-public-levels.ts DIR`);
  process.exit(2);
}

const read: ReadFile = (path) => readFile(join(directory, path));
const counts = { passed: 0, failed: 0 };

async function runCheck(name: string, run: () => Promise<void>): Promise<void> {
  try {
    await run();
    counts.passed++;
  } catch (error) {
    counts.failed++;
    console.error(`FAILED ${name}\n${(error as Error).message}`);
  }
}

async function checkFacts(path: string, { expected, ...expectedFacts }: Expected): Promise<void> {
  const described = (await detectFormat(path, read)).describe(path, read);
  if (expected === 'clear refusal') {
    const isClear = (error: Error): boolean =>
      error instanceof InputError && error.message.startsWith(`${path}: this map is ${expectedFacts.orientation}`);
    return assert.rejects(described, isClear);
  }
  const facts = JSON.parse(JSON.stringify((await described).facts));
  assert.deepEqual(Object.fromEntries(Object.keys(expectedFacts).map((key) => [key, facts[key]])), expectedFacts);
}

/** Pixels match exactly, except blended ones, which may differ by 1 in each channel. */
async function checkRender(path: string, reference: string): Promise<void> {
  const expected = decodePng(await read(reference), reference);
  const { width, height, data } = await (await detectFormat(path, read)).draw(path, read, undefined);
  assert.deepEqual([width, height], [expected.width, expected.height]);
  const isBlended = await createBlendedPixelTest(path);
  const mismatchOffset = data.findIndex(
    (value, offset) => Math.abs(value - expected.data[offset]) > Number(isBlended(offset >> 2)),
  );
  const pixel = mismatchOffset >> 2;
  assert.equal(
    mismatchOffset,
    -1,
    `${pixel % width},${Math.floor(pixel / width)} has ${data[mismatchOffset]} for ${expected.data[mismatchOffset]}`,
  );
}

/** Tests whether a pixel is one that some layer covers only in part. */
async function createBlendedPixelTest(path: string): Promise<(pixel: number) => boolean> {
  const level = await tiledLevel(path).load(read);
  const layers = level.layers.filter(({ kind }) => kind === 'tiles');
  const frames = await Promise.all(layers.map((layer) => drawLayers(getGridBounds(level), [layer], read)));
  return (pixel) => frames.some(({ data }) => data[pixel * 4 + 3] % 255 !== 0);
}

const { tiled, ldtk, png } = JSON.parse(readFileSync(join(directory, 'expected.json'), 'utf8'));
for (const [path, { reference, ...expected }] of Object.entries<Expected>({ ...tiled, ...ldtk, ...png })) {
  await runCheck(path, () => checkFacts(path, expected));
  if (reference) await runCheck(reference.file, () => checkRender(path, reference.file));
}
for (const walk of WALKS) await runCheck(walk.name, () => checkWalk(walk, read));
console.log(`${counts.passed} passed, ${counts.failed} failed`);
process.exitCode = counts.failed > 0 ? 1 : 0;
