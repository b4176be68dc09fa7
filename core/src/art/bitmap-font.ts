import { validateOptions } from '../state/index.ts';
import { builtInFont } from './built-in-font.ts';
import { Font, type Glyph, type Typeface } from './font.ts';
import { ResolvedArt } from './resolved-art.ts';
import { GRID_KEYS, sheet, type SheetOptions } from './sheet.ts';

export interface BitmapFontOptions extends Pick<
  SheetOptions,
  'frameWidth' | 'frameHeight' | 'margin' | 'spacing' | 'colourKey'
> {
  /** The character in each cell, along each row. Printable ASCII, from the space, by default. */
  readonly characters?: string;
  /** The horizontal advance of a character, in pixels. The width of a cell by default. */
  readonly advance?: number;
  /** The advances of particular characters, such as `{ i: 3 }`. */
  readonly advances?: Readonly<Record<string, number>>;
  /** The height of a cell by default. */
  readonly lineHeight?: number;
  /** Whether to scale only by integer factors, as a pixel font requires. True by default. */
  readonly crisp?: boolean;
}

/** Adds fallback glyphs: a missing space is blank, and any other missing character shows as a box. */
export function createTypeface(lineHeight: number, glyphs: Map<number, Glyph>): Typeface {
  const width = Math.ceil(lineHeight / 2);
  const { source, crop } = builtInFont.typeface.unknown.art!;
  const box = new ResolvedArt({ source, crop, width, height: Math.ceil(lineHeight * 0.7) });
  if (!glyphs.has(32)) glyphs.set(32, { x: 0, y: 0, advance: width });
  return { lineHeight, glyphs, unknown: { art: box, x: 0, y: 1, advance: width + 1 } };
}

/** A font from a PNG that holds a grid of characters. Draw them in white, so that text can take any colour. */
export function bitmapFont(path: string, options: BitmapFontOptions): Font {
  validateOptions(`bitmapFont("${path}")`, options, {
    ...GRID_KEYS,
    characters: true,
    advance: true,
    advances: true,
    lineHeight: true,
    crisp: true,
  });
  const { frameWidth, frameHeight, margin, spacing, colourKey } = options;
  const cells = sheet(path, { frameWidth, frameHeight, margin, spacing, colourKey });
  const ascii = Array.from({ length: 95 }, (_, i) => String.fromCharCode(32 + i)).join('');
  const { characters = ascii, advance = frameWidth, lineHeight = frameHeight, crisp = true } = options;
  return new Font(cells.assets, crisp, () => {
    const glyphs = Array.from(characters, (character, i): [number, Glyph] => [
      character.codePointAt(0)!,
      { art: cells.frame(i).resolved, x: 0, y: 0, advance: options.advances?.[character] ?? advance },
    ]);
    return createTypeface(lineHeight, new Map(glyphs));
  });
}
