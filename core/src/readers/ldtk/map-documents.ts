import { InputError } from '../../state/index.ts';
import { resolvePath } from '../document.ts';
import { getCentre } from '../map/geometry.ts';
import type { MapObject } from '../map/object.ts';
import {
  createCellBudget,
  DEFAULT_LAYER,
  DEFAULT_TILE,
  type MapDocument,
  type DocumentLayer,
} from '../map/map-document.ts';
import { readEntities, createLevelObject } from './entities.ts';
import { readIntGridLayer, readTileLayers } from './layers.ts';
import { findNeighbours, type Project, type LdtkLevel } from './project.ts';
import type { LayerJson, LevelJson } from './schema.ts';

const MIN_ZOOM = 0.01;

function createBackgroundLayers(
  { bgRelPath, bgPos, __bgPos: backgroundPosition }: LevelJson,
  file: string,
): DocumentLayer[] {
  if (!bgRelPath || !backgroundPosition) return [];
  const [left, top, width, height] = backgroundPosition.cropRect.map(Math.floor);
  const image = { path: resolvePath(file, bgRelPath), region: { left, top, width, height } };
  const [[x, y], [scaleX, scaleY]] = [backgroundPosition.topLeftPx, backgroundPosition.scale];
  if (bgPos === 'Repeat')
    return [{ ...DEFAULT_LAYER, kind: 'image', image, left: x, top: y, repeatX: true, repeatY: true }];
  const box = {
    left: x,
    top: y,
    width: backgroundPosition.cropRect[2] * scaleX,
    height: backgroundPosition.cropRect[3] * scaleY,
  };
  return [{ ...DEFAULT_LAYER, kind: 'loose', tiles: [{ ...DEFAULT_TILE, box, frames: [{ image, seconds: 0 }] }] }];
}

/** Converts each level to a map document. All share one entity index, so references resolve across levels. */
export function createMapDocuments(project: Project): Map<LdtkLevel, MapDocument> {
  const {
    file,
    json: { defs, defaultGridSize },
  } = project;
  const reserveCells = createCellBudget(file);
  const objectsById = new Map<string, MapObject>();

  const readLayer = (json: LayerJson, ldtkLevel: LdtkLevel): DocumentLayer[] => {
    const definition = defs.layers.find(({ uid }) => uid === json.layerDefUid);
    const tileset = defs.tilesets.find(({ uid }) => uid === json.__tilesetDefUid);
    if (!definition || (!tileset && json.gridTiles.length + json.autoLayerTiles.length > 0)) {
      const missing = definition ? 'tileset' : 'definition';
      throw new InputError(
        `the ${missing} of layer "${json.__identifier}" in ${ldtkLevel.json.identifier} is missing`,
        file,
      );
    }
    const parallax = { x: 1 - definition.parallaxFactorX, y: 1 - definition.parallaxFactorY };
    const zoom = definition.parallaxScaling ? Math.max(MIN_ZOOM, parallax.x) : 1;
    const alpha = json.visible ? Math.min(1, json.__opacity) : 0;
    const base = { ...DEFAULT_LAYER, names: [json.__identifier], alpha, parallax, zoom };
    if (json.__type === 'Entities') {
      return [{ ...base, kind: 'objects', objects: readEntities(json, ldtkLevel, objectsById, file), sortByY: false }];
    }
    const context = { json, base, definition, tileset, reserveCells, file };
    return json.__type === 'IntGrid'
      ? [readIntGridLayer(context), ...readTileLayers(context)]
      : readTileLayers(context);
  };

  const createMapDocument = (ldtkLevel: LdtkLevel): MapDocument => {
    const bounds = { ...ldtkLevel.box, left: 0, top: 0 };
    return {
      file,
      bounds,
      cell: { left: 0, top: 0, width: defaultGridSize, height: defaultGridSize },
      layers: [
        ...createBackgroundLayers(ldtkLevel.json, file),
        ...ldtkLevel.layers.toReversed().flatMap((layer) => readLayer(layer, ldtkLevel)),
      ],
      background: ldtkLevel.json.__bgColor ? Number.parseInt(ldtkLevel.json.__bgColor.slice(1), 16) : undefined,
      parallaxOrigin: getCentre(bounds),
      map: createLevelObject(ldtkLevel, ldtkLevel.box, objectsById, file),
      get neighbours() {
        return findNeighbours(ldtkLevel, project).map((other) =>
          createLevelObject(other, ldtkLevel.box, objectsById, file),
        );
      },
    };
  };
  return new Map(project.levels.map((ldtkLevel) => [ldtkLevel, createMapDocument(ldtkLevel)]));
}
