// Small LDtk projects for tests and fuzzing. A level is 3x2 cells of 16 px.
import type { Files } from './files.ts';

type Json = Record<string, unknown>;

export function createLdtkLayer(type: string, name: string, overrides: Json = {}): Json {
  const size = { __cWid: 3, __cHei: 2, __gridSize: 16, __pxTotalOffsetX: 0, __pxTotalOffsetY: 0 };
  const contents = { intGridCsv: [], gridTiles: [], autoLayerTiles: [], entityInstances: [] };
  return {
    __identifier: name,
    __type: type,
    __opacity: 1,
    __tilesetDefUid: 9,
    layerDefUid: 1,
    ...size,
    ...contents,
    ...overrides,
  };
}

/** An 8x12 entity with a bottom-centre pivot. A field is `[type, value]`. */
export function createEntity(
  type: string,
  iid: string,
  px: number[],
  fields: Record<string, [string, unknown]> = {},
): Json {
  const fieldInstances = Object.entries(fields).map(([name, [__type, __value]]) => ({
    __identifier: name,
    __type,
    __value,
  }));
  return { __identifier: type, __pivot: [0.5, 1], iid, px, width: 8, height: 12, fieldInstances };
}

export function createLdtkLevel(identifier: string, layerInstances: Json[] | null, overrides: Json = {}): Json {
  return {
    identifier,
    iid: `${identifier}-iid`,
    worldX: 0,
    worldY: 0,
    pxWid: 48,
    pxHei: 32,
    layerInstances,
    ...overrides,
  };
}

/** IntGrid 1 is dirt and 2 stone, both in the group walls; 3 is a ladder. Layer definition 2 has parallax. */
export function createLdtkProject(levels: Json[], overrides: Json = {}): Json {
  const intGridValues = [
    { value: 3, identifier: 'ladder', groupUid: 0 },
    { value: 1, identifier: 'dirt', groupUid: 7 },
    { value: 2, identifier: 'stone', groupUid: 7 },
  ];
  const layers = [
    { uid: 1, intGridValues, intGridValuesGroups: [{ uid: 7, identifier: 'walls' }] },
    { uid: 2, parallaxFactorX: 0.5, parallaxFactorY: 0.5, parallaxScaling: true },
  ];
  const tilesets = [
    { uid: 9, relPath: 'art\\tiles.png', tileGridSize: 16, enumTags: [{ enumValueId: 'Spikes', tileIds: [1] }] },
  ];
  return { jsonVersion: '1.5.3', worldLayout: 'Free', defs: { layers, tilesets }, levels, ...overrides };
}

/** Two adjacent levels, the second in an external file, with doors that refer to each other. */
export function createLdtkSample(): Files {
  const autoLayerTiles = [
    { px: [0, 16], src: [0, 0], f: 0, t: 0 },
    { px: [0, 16], src: [16, 0], f: 3, t: 1, a: 0.5 },
    { px: [16, 0], src: [0, 0], f: 1, t: 0 },
  ];
  const ground = createLdtkLayer('IntGrid', 'Ground', { intGridCsv: [0, 0, 3, 1, 2, 3], autoLayerTiles });
  const createEntityLayer = (...entityInstances: Json[]): Json =>
    createLdtkLayer('Entities', 'Things', { entityInstances });
  const createDoor = (iid: string, x: number, targetIid: string): Json =>
    createEntity('Door', iid, [x, 16], { to: ['EntityRef', { entityIid: targetIid }] });
  const guard = createEntity('Guard', 'guard', [8, 16], {
    speed: ['Float', 2.5],
    patrol: ['Array<Point>', [{ cx: 2, cy: 0 }]],
    door: ['EntityRef', { entityIid: 'hall-door' }],
    loot: ['LocalEnum.Item', null],
  });
  const fieldInstances = [{ __identifier: 'music', __type: 'FilePath', __value: 'hall.ogg' }];
  const hall = createLdtkLevel('Hall', [createEntityLayer(guard, createDoor('hall-door', 40, 'vault-door')), ground], {
    fieldInstances,
  });
  const worldPosition = { worldX: 48, worldY: 16 };
  return {
    'world.ldtk': createLdtkProject([
      hall,
      createLdtkLevel('Vault', null, { ...worldPosition, externalRelPath: 'world/Vault.ldtkl' }),
    ]),
    'world/Vault.ldtkl': createLdtkLevel(
      'Vault',
      [createEntityLayer(createDoor('vault-door', 4, 'hall-door')), ground],
      worldPosition,
    ),
  };
}
