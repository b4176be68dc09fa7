import type { ReadFile } from '../../state/index.ts';
import { countByKey } from '../document.ts';
import { type Survey, createSurvey } from '../map/survey.ts';
import { findNeighbours, type Project, readProject, type LdtkLevel } from './project.ts';
import { createMapDocuments } from './map-documents.ts';
import type { LayerJson } from './schema.ts';

interface LayerFacts {
  readonly type: string;
  readonly gridSize: number;
  /** In cells. */
  readonly width: number;
  readonly height: number;
  readonly entities?: number;
  readonly intGridCells?: number;
  readonly intGridByValue?: Record<string, number>;
  readonly tiles?: number;
  /** The number of cells that have a tile. Less than `tiles` if tiles are stacked. */
  readonly tileCells?: number;
}

interface LevelFacts {
  readonly world?: string;
  readonly identifier: string;
  readonly iid: string;
  /** The stored value, which is -1 in linear layouts. */
  readonly worldX: number;
  readonly worldY: number;
  readonly worldDepth: number;
  readonly pxWidth: number;
  readonly pxHeight: number;
  /** Front to back. */
  readonly layers: Record<string, LayerFacts>;
  readonly entitiesByType: Record<string, number>;
}

/** A summary of an LDtk project. */
export interface LdtkFacts {
  readonly orientation: 'orthogonal';
  readonly jsonVersion: string;
  readonly worldLayout: string | null;
  readonly externalLevels: boolean;
  readonly levels: readonly LevelFacts[];
  /** The names of the adjacent levels, by level iid. */
  readonly neighboursByIid: Record<string, string[]>;
  /** The LDtk type of each field, for each entity type that has an instance. */
  readonly fieldsByEntity: Record<string, Record<string, string>>;
  readonly selectable: Survey;
}

function computeLayerFacts(layer: LayerJson): LayerFacts {
  const { __type: type, __gridSize: gridSize, __cWid: width, __cHei: height } = layer;
  const size = { type, gridSize, width, height };
  if (type === 'Entities') return { ...size, entities: layer.entityInstances.length };
  const values = layer.intGridCsv.filter((value) => value !== 0);
  const intGrid = type === 'IntGrid' ? { intGridCells: values.length, intGridByValue: countByKey(values) } : {};
  const cells = [...layer.gridTiles, ...layer.autoLayerTiles].map(({ px }) =>
    px.map((coordinate) => Math.floor(coordinate / gridSize)).join(),
  );
  return { ...size, ...intGrid, tiles: cells.length, tileCells: new Set(cells).size };
}

function collectFieldTypes({ levels }: Project): LdtkFacts['fieldsByEntity'] {
  const entities = levels.flatMap(({ layers }) => layers.flatMap((layer) => layer.entityInstances));
  return Object.fromEntries(
    Array.from(
      Map.groupBy(entities, (entity) => entity.__identifier),
      ([type, instances]) => [
        type,
        Object.fromEntries(
          instances.flatMap((entity) => entity.fieldInstances.map((field) => [field.__identifier, field.__type])),
        ),
      ],
    ),
  );
}

function computeLevelFacts({ json, layers, world }: LdtkLevel): LevelFacts {
  const { identifier, iid, worldX, worldY, worldDepth, pxWid: pxWidth, pxHei: pxHeight } = json;
  return {
    world,
    identifier,
    iid,
    worldX,
    worldY,
    worldDepth,
    pxWidth,
    pxHeight,
    layers: Object.fromEntries(layers.map((layer) => [layer.__identifier, computeLayerFacts(layer)])),
    entitiesByType: countByKey(layers.flatMap((layer) => layer.entityInstances.map((entity) => entity.__identifier))),
  };
}

/** Summarises an LDtk project, as `retick level` does. */
export async function ldtkFacts(path: string, read: ReadFile): Promise<LdtkFacts> {
  const project = await readProject(path, read);
  const { jsonVersion, worldLayout = null, externalLevels } = project.json;
  const selectable = createSurvey([...createMapDocuments(project).values()]);
  return {
    orientation: 'orthogonal',
    jsonVersion,
    worldLayout,
    externalLevels,
    levels: project.levels.map(computeLevelFacts),
    neighboursByIid: Object.fromEntries(
      project.levels.map((ldtkLevel) => [
        ldtkLevel.json.iid,
        findNeighbours(ldtkLevel, project).map(({ json }) => json.identifier),
      ]),
    ),
    fieldsByEntity: collectFieldTypes(project),
    selectable,
  };
}
