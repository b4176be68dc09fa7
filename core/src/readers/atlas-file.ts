import * as v from 'valibot';
import { InputError, type ReadFile } from '../state/index.ts';
import {
  parseWithSchema,
  countSchema,
  extentSchema,
  parseJson,
  positiveSchema,
  readDependency,
  realSchema,
  resolvePath,
  decodeDocumentText,
  integerSchema,
} from './document.ts';
import { splitJsonObject } from './json-entries.ts';

const MAX_REPEATS = 1000;
const MAX_PAGES = 256;
const MIN_SCALE = 1e-6;
const FORMAT_NAME = 'sprite atlas';

// Schemas are functions, so that a bundler can drop them from games that have no atlas.
const pointSchema = () => v.optional(v.object({ x: realSchema, y: realSchema }));
const numericSchema = () => v.pipe(v.union([v.string(), v.number()]), v.transform(Number));
const scaleSchema = () => v.nullish(v.pipe(numericSchema(), realSchema, v.minValue(MIN_SCALE)));

const frameSchema = () =>
  v.object({
    filename: v.optional(v.string(), ''),
    frame: v.object({ x: countSchema, y: countSchema, w: positiveSchema, h: positiveSchema }),
    rotated: v.optional(v.boolean(), false),
    spriteSourceSize: v.optional(v.object({ x: integerSchema, y: integerSchema })),
    sourceSize: v.optional(v.object({ w: positiveSchema, h: positiveSchema })),
    duration: v.optional(extentSchema, 100),
    pivot: pointSchema(),
    anchor: pointSchema(),
  });

const tagSchema = () =>
  v.object({
    name: v.string(),
    from: countSchema,
    to: countSchema,
    direction: v.optional(v.picklist(['forward', 'reverse', 'pingpong', 'pingpong_reverse']), 'forward'),
    repeat: v.optional(v.pipe(numericSchema(), countSchema, v.maxValue(MAX_REPEATS))),
  });

const sliceSchema = () =>
  v.object({
    name: v.optional(v.string(), ''),
    keys: v.optional(
      v.array(
        v.object({
          frame: countSchema,
          bounds: v.object({ x: realSchema, y: realSchema, w: realSchema, h: realSchema }),
          pivot: pointSchema(),
        }),
      ),
      [],
    ),
  });

const atlasSchema = () =>
  v.object({
    animations: v.optional(v.record(v.string(), v.pipe(v.array(v.string()), v.nonEmpty())), {}),
    textures: v.optional(v.pipe(v.array(v.unknown()), v.maxLength(MAX_PAGES))),
    meta: v.optional(
      v.object({
        image: v.optional(v.string()),
        scale: scaleSchema(),
        frameTags: v.optional(v.array(tagSchema()), []),
        slices: v.optional(v.array(sliceSchema()), []),
        related_multi_packs: v.optional(v.pipe(v.array(v.string()), v.maxLength(MAX_PAGES)), []),
      }),
      {},
    ),
  });

const texturesSchema = () =>
  v.array(v.object({ image: v.string(), scale: scaleSchema(), frames: v.array(frameSchema()) }));

type FrameJson = v.InferOutput<ReturnType<typeof frameSchema>>;
export type AtlasTag = v.InferOutput<ReturnType<typeof tagSchema>>;
export type AtlasSlice = v.InferOutput<ReturnType<typeof sliceSchema>>;

export interface AtlasFrame extends FrameJson {
  readonly imagePath: string;
  /** Image pixels per pixel of the original art: TexturePacker's `scale`. */
  readonly resolution: number;
}

export interface AtlasFile {
  /** In file order. */
  readonly frames: readonly AtlasFrame[];
  /** Aseprite's animations. */
  readonly tags: readonly AtlasTag[];
  readonly slices: readonly AtlasSlice[];
  /** TexturePacker's animations, as lists of frame names. */
  readonly animations: ReadonlyMap<string, readonly string[]>;
}

/**
 * Undoes a JSON tool's key sort, which puts "hero 10" before "hero 2". Only consecutive numbers in one name format,
 * in text order, prove such a sort. Without tags, text order is TexturePacker's own, except for bare numbers.
 */
function restoreFrameOrder(frames: FrameJson[], hasTags: boolean): FrameJson[] {
  const parsed = frames.map((frame) => {
    const number = frame.filename.match(/\d+/g)?.at(-1) ?? '';
    const offset = frame.filename.lastIndexOf(number);
    const format = `${frame.filename.slice(0, offset)}#${frame.filename.slice(offset + number.length)}`;
    return { frame, number: Number(number), format };
  });
  const sorted = parsed.toSorted((a, b) => a.number - b.number);
  const isTextOrder = frames.every((frame, i) => i === 0 || frames[i - 1].filename < frame.filename);
  const isSequence = sorted.every(
    ({ number, format }, i) => format === sorted[0].format && number === sorted[0].number + i,
  );
  return isTextOrder && isSequence && (hasTags || sorted[0]?.format === '#')
    ? sorted.map(({ frame }) => frame)
    : frames;
}

/** Parses the top-level `frames`. The hash form is read from `text`, because tags index it in file order. */
function parseFrames(frames: unknown, text: string, hasTags: boolean, path: string): FrameJson[] {
  const schema = frameSchema();
  if (typeof frames !== 'object' || frames === null || Array.isArray(frames)) {
    return parseWithSchema(v.array(schema), frames, FORMAT_NAME, path, 'frames');
  }
  const [, hashText] = splitJsonObject(text).findLast(([key]) => key === 'frames')!;
  const hashFrames = splitJsonObject(hashText).map(([filename, frameText]) => ({
    ...parseWithSchema(schema, JSON.parse(frameText), FORMAT_NAME, path, `frames.${filename}`),
    filename,
  }));
  return restoreFrameOrder(hashFrames, hasTags);
}

/** Parses the JSON of Aseprite or TexturePacker: the hash form, the array form, or a `textures` array. */
function parseAtlas(bytes: Uint8Array, path: string): AtlasFile & { readonly relatedPaths: readonly string[] } {
  const text = decodeDocumentText(bytes, path);
  const json = parseJson(text, path);
  const { animations, textures, meta } = parseWithSchema(atlasSchema(), json, FORMAT_NAME, path);
  const topLevelFrames = (json as { frames?: unknown }).frames;
  const pages =
    textures && topLevelFrames === undefined
      ? parseWithSchema(texturesSchema(), textures, FORMAT_NAME, path, 'textures')
      : [
          {
            frames: parseFrames(topLevelFrames, text, meta.frameTags.length > 0, path),
            image: parseWithSchema(v.string(), meta.image, FORMAT_NAME, path, 'meta.image'),
            scale: meta.scale,
          },
        ];
  const frames = pages.flatMap((page) => {
    const pageFields = { imagePath: resolvePath(path, page.image), resolution: page.scale ?? meta.scale ?? 1 };
    return page.frames.map((frame) => ({ ...frame, ...pageFields }));
  });
  for (const { name, from, to } of meta.frameTags) {
    if (from <= to && to < frames.length) continue;
    throw new InputError(
      `the tag "${name}" runs from frame ${from} to ${to}, but the frame count is ${frames.length}`,
      path,
    );
  }
  return {
    frames,
    tags: meta.frameTags,
    slices: meta.slices,
    animations: new Map(Object.entries(animations)),
    relatedPaths: meta.related_multi_packs.map((reference) => resolvePath(path, reference)),
  };
}

/** Reads an atlas and the files in its `meta.related_multi_packs`, whose frames follow its own. Reads no images. */
export async function readAtlas(path: string, read: ReadFile): Promise<AtlasFile> {
  const main = parseAtlas(await read(path), path);
  const files = [main];
  for (const relatedPath of new Set(main.relatedPaths)) {
    if (relatedPath === resolvePath('', path)) continue;
    files.push(parseAtlas(await readDependency(read, relatedPath, 'multipack file', path), relatedPath));
  }
  const animations = new Map(files.toReversed().flatMap((file) => [...file.animations]));
  return { ...main, frames: files.flatMap((file) => file.frames), animations };
}

/** The pivot of the first slice that has one on this frame, in pixels from the top left of the untrimmed frame. */
export function findSlicePivot(
  slices: readonly AtlasSlice[],
  frameIndex: number,
): { x: number; y: number } | undefined {
  for (const { keys } of slices) {
    // A key applies from its frame until the next key. Empty bounds hide the slice.
    const key = keys.toSorted((a, b) => a.frame - b.frame).findLast(({ frame }) => frame <= frameIndex);
    if (key?.pivot && key.bounds.w > 0 && key.bounds.h > 0) {
      return { x: key.bounds.x + key.pivot.x, y: key.bounds.y + key.pivot.y };
    }
  }
  return undefined;
}

/** The frame indices that a tag plays: one loop, or all repeats if it has a `repeat` count. */
export function listTagFrames({ from, to, direction, repeat }: AtlasTag): number[] {
  const pass = Array.from({ length: to - from + 1 }, (_, i) => (direction.endsWith('reverse') ? to - i : from + i));
  const isPingPong = direction.startsWith('pingpong') && pass.length > 1;
  if (!repeat) return isPingPong ? [...pass, ...pass.toReversed().slice(1, -1)] : pass;
  // Aseprite counts each direction of a ping-pong as one repeat, and shows the frame where it reverses once.
  const getRepeatPass = (n: number): number[] =>
    isPingPong ? (n % 2 === 1 ? pass.toReversed() : pass).slice(1) : pass;
  return Array.from({ length: repeat }, (_, n) => (n === 0 ? pass : getRepeatPass(n))).flat();
}
