import { builtInFont, type Typeface } from '../art/index.ts';
import { GameError, formatSuggestion } from '../state/index.ts';
import { QuadFlag } from './draw-list.ts';
import type { QuadWriter } from './quad-writer.ts';
import { snapEdge } from './sprites.ts';
import type { TextStyle } from './styles.ts';

const BUILT_IN_SIZE = 16;
const CARRIAGE_RETURN = 13;
const ALIGNMENTS = new Map(Object.entries({ left: 0, centre: 0.5, center: 0.5, right: 1 }));

/** Device pixels per font pixel. */
export function computeFontScale(writer: QuadWriter, style: TextStyle | undefined): number {
  const font = style?.font ?? builtInFont;
  const { lineHeight } = font.typeface;
  // In pixel art, the font's pixels should be as large as the art's.
  const defaultSize = font === builtInFont && !writer.pixelArt ? BUILT_IN_SIZE : lineHeight;
  const exactScale = ((style?.size ?? defaultSize) * writer.scale) / lineHeight;
  return font.crisp || writer.pixelArt ? Math.max(1, Math.round(exactScale)) : exactScale;
}

export function findLineEnd(text: string, start: number): number {
  const end = text.indexOf('\n', start);
  return end < 0 ? text.length : end;
}

/** The width of `text` from `start` to `end`, in font pixels. */
export function measureTextWidth(typeface: Typeface, text: string, start: number, end: number): number {
  let width = 0;
  for (let offset = start, previous = 0; offset < end; offset += previous > 0xffff ? 2 : 1) {
    const code = text.codePointAt(offset)!;
    const glyph = typeface.glyphs.get(code) ?? typeface.unknown;
    if (code !== CARRIAGE_RETURN) width += glyph.advance + (glyph.kerning?.get(previous) ?? 0);
    previous = code;
  }
  return width;
}

/** Writes `text` at the writer's (x, y), in units. */
export function writeText(writer: QuadWriter, text: string, style: TextStyle | undefined): void {
  const x = snapEdge(writer.x * writer.scale) + writer.originX;
  const y = snapEdge(writer.y * writer.scale) + writer.originY;
  if (style?.shadow !== undefined) {
    const pixelSize = style.font?.crisp === false ? writer.scale : computeFontScale(writer, style);
    const shadowOffset = Math.max(1, Math.round(pixelSize));
    writer.setColour(style.shadow, style);
    writeTextLines(writer, text, x + shadowOffset, y + shadowOffset, style);
  }
  writer.setColour(style?.colour ?? 0xffffff, style);
  writeTextLines(writer, text, x, y, style);
}

/** The fraction of a line's width that is left of its x. */
function getAlignmentRatio(align: string): number {
  const ratio = ALIGNMENTS.get(align);
  if (ratio === undefined)
    throw new GameError(`draw.text: unknown align "${align}". ${formatSuggestion(String(align), ALIGNMENTS.keys())}`);
  return ratio;
}

function writeTextLines(writer: QuadWriter, text: string, x: number, y: number, style: TextStyle | undefined): void {
  const { typeface, crisp } = style?.font ?? builtInFont;
  const fontScale = computeFontScale(writer, style);
  const ratio = getAlignmentRatio(style?.align ?? 'left');
  if (crisp) writer.flags |= QuadFlag.NEAREST;
  for (let offset = 0, top = 0; offset < text.length; offset++, top += typeface.lineHeight) {
    const end = findLineEnd(text, offset);
    let left = ratio === 0 ? 0 : -Math.round(measureTextWidth(typeface, text, offset, end) * ratio);
    for (let previous = 0; offset < end; offset += previous > 0xffff ? 2 : 1) {
      const code = text.codePointAt(offset)!;
      const glyph = typeface.glyphs.get(code) ?? typeface.unknown;
      left += glyph.kerning?.get(previous) ?? 0;
      previous = code;
      if (code === CARRIAGE_RETURN) continue;
      if (glyph.art !== undefined) {
        const width = Math.round(glyph.art.width * fontScale);
        const height = Math.round(glyph.art.height * fontScale);
        writer.setBox(
          x + Math.round((left + glyph.x) * fontScale),
          y + Math.round((top + glyph.y) * fontScale),
          width,
          height,
        );
        if (writer.isVisible) writer.emitQuad(glyph.art.getTextureForSize(width, height));
      }
      left += glyph.advance;
    }
  }
}
