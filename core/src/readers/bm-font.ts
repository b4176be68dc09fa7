import {
  ArtFile,
  Font,
  type Glyph,
  ImageFile,
  ResolvedArt,
  assertInsideImage,
  type Typeface,
  createTypeface,
} from '../art/index.ts';
import { InputError, type ReadFile, splitLines, validateOptions } from '../state/index.ts';
import { type ChannelLayout, FontPage } from './bm-font-page.ts';
import { readDependency, resolvePath, decodeDocumentText } from './document.ts';

const MAX_PAGES = 256;
const MAX_LINE_LENGTH = 4096;

/** One line of the file: a tag followed by `key=value` attributes. */
class Line {
  readonly tag: string;
  readonly #values = new Map<string, string>();
  readonly #path: string;
  readonly #lineNumber: number;

  constructor(text: string, path: string, lineNumber: number) {
    this.#path = path;
    this.#lineNumber = lineNumber;
    if (text.length > MAX_LINE_LENGTH) this.fail(`the line exceeds the limit of ${MAX_LINE_LENGTH} characters`);
    this.tag = text.trim().split(/\s/, 1)[0].toLowerCase();
    for (const [, key, quoted, unquoted] of text.matchAll(/\b(\w+)=(?:"([^"]*)"|(\S*))/g)) {
      this.#values.set(key.toLowerCase(), quoted ?? unquoted);
    }
  }

  fail(cause: string): never {
    throw new InputError(cause, this.#path, this.#lineNumber);
  }

  has(key: string): boolean {
    return this.#values.has(key.toLowerCase());
  }

  getText(key: string): string {
    return this.#values.get(key.toLowerCase()) ?? this.fail(`this ${this.tag} line has no ${key}`);
  }

  getNumber(key: string): number {
    const text = this.getText(key);
    return /^-?\d{1,7}(\.\d+)?$/.test(text) ? Number(text) : this.fail(`${key} must be a number, got "${text}"`);
  }

  /** An optional attribute that must be an integer from 0 to `max`. */
  findEnum(key: string, max: number): number | undefined {
    if (!this.has(key)) return undefined;
    const value = this.getNumber(key);
    if (Number.isInteger(value) && value >= 0 && value <= max) return value;
    return this.fail(`${key} must be an integer from 0 to ${max}, got ${value}`);
  }
}

function readChannelLayout(common: Line, info: Line | undefined): ChannelLayout {
  return {
    contents: ['redChnl', 'greenChnl', 'blueChnl', 'alphaChnl'].map((key) => common.findEnum(key, 4)),
    packed: common.findEnum('packed', 1),
    outline: info?.has('outline') ? info.getNumber('outline') : undefined,
  };
}

function readGlyph(line: Line, pages: ReadonlyMap<number, FontPage>): Glyph {
  const metrics = { x: line.getNumber('xoffset'), y: line.getNumber('yoffset'), advance: line.getNumber('xadvance') };
  const [x, y, width, height] = ['x', 'y', 'width', 'height'].map((key) => Math.round(line.getNumber(key)));
  if (width === 0 || height === 0) return metrics;
  const page = pages.get(line.getNumber('page')) ?? line.fail(`there is no page ${line.getNumber('page')}`);
  const crop = { x, y, width, height };
  assertInsideImage(page.image, crop);
  const source = page.getBitmap(line.has('chnl') ? line.getNumber('chnl') : 0);
  return { ...metrics, art: new ResolvedArt({ source, crop, width, height }) };
}

class BmFontFile extends ArtFile<Typeface> {
  protected async read(read: ReadFile): Promise<Typeface> {
    const { path } = this;
    const lineTexts = splitLines(decodeDocumentText(await read(path), path), path);
    const linesByTag = Map.groupBy(
      lineTexts.map((text, i) => new Line(text, path, i + 1)),
      (line) => line.tag,
    );
    const [common] = linesByTag.get('common') ?? [];
    if (common === undefined || !linesByTag.has('char')) {
      throw new InputError('this is not a BMFont file in the text format: it needs "common" and "char" lines', path);
    }
    if (!(common.getNumber('lineHeight') > 0)) common.fail('lineHeight must be > 0');
    linesByTag.get('page')?.[MAX_PAGES]?.fail(`a font can have at most ${MAX_PAGES} pages`);

    const layout = readChannelLayout(common, linesByTag.get('info')?.[0]);
    const pages = new Map<number, FontPage>();
    for (const line of linesByTag.get('page') ?? []) {
      const image = new ImageFile(resolvePath(path, line.getText('file')));
      await image.load((file) => readDependency(read, file, 'image', path));
      pages.set(line.getNumber('id'), new FontPage(image, layout));
    }
    const kerningsBySecond = Map.groupBy(linesByTag.get('kerning') ?? [], (line) => line.getNumber('second'));
    const glyphs = new Map<number, Glyph>();
    for (const line of linesByTag.get('char')!) {
      const id = line.getNumber('id');
      const kerning = new Map(
        kerningsBySecond.get(id)?.map((pair) => [pair.getNumber('first'), pair.getNumber('amount')]),
      );
      glyphs.set(id, { ...readGlyph(line, pages), kerning });
    }
    return createTypeface(common.getNumber('lineHeight'), glyphs);
  }
}

/** A font in AngelCode BMFont's text format, with its PNG pages. `crisp` restricts a pixel font to integer scales. */
export function bmFont(path: string, options: { readonly crisp?: boolean } = {}): Font {
  validateOptions('bmFont', options, { crisp: true });
  const file = new BmFontFile(path);
  return new Font([file], options.crisp ?? false, () => file.contents);
}
