import {
  type Anchor,
  Art,
  ArtFile,
  Clip,
  clip,
  type ClipOptions,
  ImageFile,
  throwNotLoaded,
  type ArtGeometry,
  assertInsideImage,
  assertPositive,
} from '../art/index.ts';
import { type Asset, InputError, type ReadFile, formatSuggestion, validateOptions } from '../state/index.ts';
import { type AtlasFile, type AtlasSlice, findSlicePivot, readAtlas, listTagFrames } from './atlas-file.ts';
import { readDependency } from './document.ts';

/** `anchorX` and `anchorY` override the pivots in the file. */
export interface AtlasOptions extends Anchor {
  /** World units per image pixel. By default the inverse of the file's `scale`, which restores the original size. */
  readonly scale?: number;
  /** The Aseprite slice whose pivot is the anchor. By default the first that has a pivot on the frame. */
  readonly slice?: string;
}

/** Named frames and animations packed in one or more images. They can be selected before the files are loaded. */
export class Atlas extends ArtFile<ReadonlyMap<string, ImageFile>> {
  readonly assets: readonly Asset[] = [this];
  readonly #options: AtlasOptions;
  readonly #frames = new Map<string | number, Art>();
  #json: AtlasFile | undefined;
  #slices: readonly AtlasSlice[] = [];

  constructor(path: string, options: AtlasOptions) {
    super(path);
    validateOptions('atlas', options, { scale: true, slice: true, anchorX: true, anchorY: true });
    assertPositive(`The scale of ${path}`, options.scale ?? 1);
    this.#options = options;
  }

  /** Reads the JSON without the images, because gameplay can depend on a clip's timing in a headless run. @internal */
  async loadTiming(read: ReadFile): Promise<void> {
    this.#json ??= await readAtlas(this.path, read);
  }

  protected async read(read: ReadFile): Promise<Map<string, ImageFile>> {
    await this.loadTiming(read);
    this.#slices = this.#selectSlices();
    const images = new Map<string, ImageFile>();
    for (const imagePath of new Set(this.#file.frames.map((frame) => frame.imagePath))) {
      const image = new ImageFile(imagePath);
      await image.load((path) => readDependency(read, path, 'image', this.path));
      images.set(imagePath, image);
    }
    return images;
  }

  /** A frame, by name or by zero-based index. */
  frame(name: string | number): Art {
    let art = this.#frames.get(name);
    if (art === undefined) this.#frames.set(name, (art = this.#createArt(name)));
    return art;
  }

  /** An Aseprite tag or a TexturePacker animation. `options` override the file's timing and looping. */
  clip(name: string, options: ClipOptions = {}): Clip {
    validateOptions('atlas.clip', options, { fps: true, seconds: true, loop: true });
    return new Clip(this.assets, () => {
      const { frames, tags, animations } = this.#file;
      const tag = tags.find((candidate) => candidate.name === name);
      const indices =
        tag === undefined ? animations.get(name)?.map((frame) => this.#findFrameIndex(frame)) : listTagFrames(tag);
      if (indices === undefined) {
        const knownNames = [...tags.map((candidate) => candidate.name), ...animations.keys()];
        throw new InputError(
          `there is no tag or animation "${name}". ${formatSuggestion(name, knownNames)}`,
          this.path,
        );
      }
      const seconds = options.fps === undefined ? indices.map((i) => (frames[i].duration || 1) / 1000) : undefined;
      return clip(
        indices.map((i) => this.frame(i)),
        { seconds, loop: !tag?.repeat, ...options },
      ).timeline;
    });
  }

  get #file(): AtlasFile {
    return this.#json ?? throwNotLoaded(this.path);
  }

  #selectSlices(): readonly AtlasSlice[] {
    const { slices } = this.#file;
    const { slice: name } = this.#options;
    if (name === undefined) return slices;
    const pivotSlices = slices.filter(({ keys }) => keys.some((key) => key.pivot));
    const selected = pivotSlices.filter((slice) => slice.name === name);
    if (selected.length > 0) return selected;
    const names = pivotSlices.map((slice) => slice.name);
    throw new InputError(`there is no slice "${name}" with a pivot. ${formatSuggestion(name, names)}`, this.path);
  }

  #findFrameIndex(name: string | number): number {
    const { frames } = this.#file;
    const index = typeof name === 'number' ? name : frames.findIndex((frame) => frame.filename === name);
    if (frames[index] === undefined) {
      const names = frames.map((frame) => frame.filename);
      const hint =
        typeof name === 'number' ? `There are ${frames.length}, numbered from 0.` : formatSuggestion(name, names);
      throw new InputError(`there is no frame "${name}". ${hint}`, this.path);
    }
    const duplicateIndex = frames.findIndex(
      (frame, i) => i > index && frame.filename === name && JSON.stringify(frame) !== JSON.stringify(frames[index]),
    );
    if (duplicateIndex < 0) return index;
    const cause = `frames ${index} and ${duplicateIndex} are both named "${name}"`;
    throw new InputError(`${cause}. Select one by index, or export with {frame} in the item filename.`, this.path);
  }

  #createArt(name: string | number): Art {
    return new Art(this.assets, (): ArtGeometry => {
      const index = this.#findFrameIndex(name);
      const entry = this.#file.frames[index];
      const source = this.contents.get(entry.imagePath)!;
      const { frame, rotated, sourceSize = frame, spriteSourceSize: trim = { x: 0, y: 0 } } = entry;
      const slicePivot = findSlicePivot(this.#slices, index);
      const sliceAnchor = slicePivot && { x: slicePivot.x / sourceSize.w, y: slicePivot.y / sourceSize.h };
      const pivot = entry.anchor ?? entry.pivot ?? sliceAnchor;
      const { scale = 1 / entry.resolution, anchorX = pivot?.x, anchorY = pivot?.y } = this.#options;
      const crop = { x: frame.x, y: frame.y, width: frame.w, height: frame.h };
      assertInsideImage(source, rotated ? { ...crop, width: frame.h, height: frame.w } : crop);
      const trimRect = { x: trim.x * scale, y: trim.y * scale, width: frame.w * scale, height: frame.h * scale };
      const size = { width: sourceSize.w * scale, height: sourceSize.h * scale };
      return { source, crop, isRotated: rotated, trimRect, anchorX, anchorY, ...size };
    });
  }
}

/** A texture atlas from the JSON that Aseprite or TexturePacker exports. `path` is relative to the game's module. */
export function atlas(path: string, options: AtlasOptions = {}): Atlas {
  return new Atlas(path, options);
}
