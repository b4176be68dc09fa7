import { extname } from 'node:path';
import { decodePng, ldtkFacts, ldtkLevel, pngFacts, type Survey, tiledFacts, tiledLevel } from '#core/readers';
import { InputError, type ReadFile } from '#core/state';
import type { Frame } from '#node';
import { drawLayers, getGridBounds } from './draw.ts';
import { readTextFacts } from './text.ts';

/** The operations of `retick level` for one file format. */
export interface Format {
  /** Returns the `--json` output and its human-readable form. */
  describe(path: string, read: ReadFile): Promise<{ facts: object; lines: string[] }>;
  draw(path: string, read: ReadFile, level: string | undefined): Promise<Frame>;
}

const MAX_LISTED = 40;

function formatListLine(label: string, items: readonly string[]): string[] {
  const more = items.length > MAX_LISTED ? `, and ${items.length - MAX_LISTED} more` : '';
  return items.length > 0 ? [`  ${label}: ${items.slice(0, MAX_LISTED).join(', ')}${more}`] : [];
}

function formatCountLine(label: string, counts: Record<string, number>): string[] {
  return formatListLine(
    label,
    Object.entries(counts).map(([name, count]) => `${JSON.stringify(name)} ${count}`),
  );
}

function formatSurveyLines(survey: Survey): string[] {
  const lines = Object.entries(survey).flatMap(([key, values]) => formatListLine(key, values));
  return lines.length > 0 ? ['Rules can pick by', ...lines] : [];
}

const TILED_FORMAT: Format = {
  async describe(path, read) {
    const facts = await tiledFacts(path, read);
    const { width, height } = facts.usedBounds ?? facts;
    const size = `${width}x${height} tiles of ${facts.tileWidth}x${facts.tileHeight} px`;
    const title = `${facts.infinite ? 'An infinite' : 'A'} Tiled map, ${size}`;
    const counts = [
      ...formatCountLine('cells by layer', facts.cellsByLayer),
      ...formatCountLine('objects by type', facts.objectsByType),
    ];
    const notDrawn = facts.notDrawn.length > 0 ? ['Not drawn', ...facts.notDrawn.map((feature) => `  ${feature}`)] : [];
    return { facts, lines: [title, ...counts, ...formatSurveyLines(facts.selectable), ...notDrawn] };
  },
  async draw(path, read) {
    const level = await tiledLevel(path).load(read);
    return drawLayers(
      getGridBounds(level),
      level.layers.filter(({ kind }) => kind === 'tiles'),
      read,
    );
  },
};

const LDTK_FORMAT: Format = {
  async describe(path, read) {
    const facts = await ldtkFacts(path, read);
    const lines = facts.levels.flatMap(({ world, identifier, pxWidth, pxHeight, entitiesByType, iid }) => [
      `Level ${identifier}${world === undefined ? '' : ` of world ${world}`}, ${pxWidth}x${pxHeight} px`,
      ...formatCountLine('entities', entitiesByType),
      ...formatListLine('neighbours', facts.neighboursByIid[iid]),
    ]);
    const fieldLines = Object.entries(facts.fieldsByEntity).flatMap(([entity, types]) =>
      formatListLine(
        entity,
        Object.entries(types).map(([name, type]) => `${name} (${type})`),
      ),
    );
    if (fieldLines.length > 0) lines.push('Fields of entities', ...fieldLines);
    return {
      facts,
      lines: [`An LDtk ${facts.jsonVersion} project`, ...lines, ...formatSurveyLines(facts.selectable)],
    };
  },
  async draw(path, read, name) {
    const level = await ldtkLevel(path, { level: name }).load(read);
    // The collision grid is rounded up to complete cells, so it can be larger than the level.
    const { levels } = await ldtkFacts(path, read);
    const { pxWidth, pxHeight } =
      levels.find(({ identifier, iid }) => identifier === name || iid === name) ?? levels[0];
    // The one layer with no name is the background image.
    return drawLayers(
      { x: 0, y: 0, width: pxWidth, height: pxHeight },
      level.layers.filter((layer) => layer.name !== ''),
      read,
    );
  },
};

const PNG_FORMAT: Format = {
  async describe(path, read) {
    const facts = await pngFacts(path, read);
    const colours = facts.pixelsByColour
      ? formatCountLine('pixels by colour', facts.pixelsByColour)
      : ['  too many colours to list'];
    return { facts, lines: [`A blueprint, ${facts.width}x${facts.height} cells`, ...colours] };
  },
  draw: async (path, read) => decodePng(await read(path), path),
};

const TEXT_FORMAT: Format = {
  async describe(path, read) {
    const facts = await readTextFacts(path, read);
    return {
      facts,
      lines: [
        `A text level, ${facts.width}x${facts.height} cells`,
        ...formatCountLine('cells by character', facts.cellsByCharacter),
      ],
    };
  },
  async draw(path) {
    throw new InputError('a text level has no tile layers to draw: its art comes from a game', path);
  },
};

/** Detects a file's format from its extension. Both editors can save `.json`; only LDtk writes `jsonVersion`. */
export async function detectFormat(path: string, read: ReadFile): Promise<Format> {
  const extension = extname(path).toLowerCase();
  if (extension === '.ldtkl') throw new InputError('this is one level of an LDtk project. Pass the .ldtk file.', path);
  if (extension === '.json')
    return Buffer.from(await read(path)).includes('"jsonVersion"') ? LDTK_FORMAT : TILED_FORMAT;
  if (/^\.(tm[xj]|ts[xj]|t[xj]|xml)$/.test(extension)) return TILED_FORMAT;
  if (/^\.(png|jpe?g|gif|bmp|webp|aseprite)$/.test(extension)) return PNG_FORMAT;
  return extension === '.ldtk' ? LDTK_FORMAT : TEXT_FORMAT;
}
