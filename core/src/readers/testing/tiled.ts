// Small Tiled maps for tests and fuzzing. Tiles are 16 px.
import { gzipSync, zlibSync } from 'fflate';
import type { Files } from './files.ts';

/** Tile 1 is ground, 2 a slope, 3 a ladder, 4 a coin, 5 animated water, 6 a concave polygon. */
export const TILESET = `<?xml version="1.0" encoding="UTF-8"?>
<tileset name="ground" tilewidth="16" tileheight="16" margin="1" spacing="2" columns="3">
 <image source="ground.png" trans="ff00ff" width="54" height="36"/>
 <tile id="0"><properties><property name="collides" type="bool" value="true"/></properties></tile>
 <tile id="1">
  <properties><property name="collides" type="bool" value="true"/></properties>
  <objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup>
 </tile>
 <tile id="2" type="ladder"><properties><property name="collides" value="false"/></properties></tile>
 <tile id="3" class="coin"><properties><property name="value" type="int" value="1"/></properties></tile>
 <tile id="4"><animation><frame tileid="4" duration="100"/><frame tileid="0" duration="250"/></animation></tile>
 <tile id="5">
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,0 8,8 16,0 16,16 0,16"/></object></objectgroup>
 </tile>
</tileset>`;

const createClass = (name: string, useAs: string[], ...members: object[]): object => ({
  name,
  type: 'class',
  useAs,
  members,
});

/** Classes for the coin and the ladder of `TILESET`, for a property, and for layers and maps. */
export const TILED_PROJECT = {
  propertyTypes: [
    createClass(
      'coin',
      ['object', 'tile'],
      { name: 'value', type: 'int', value: 5 },
      { name: 'prize', type: 'class', propertyType: 'Prize', value: { count: 2 } },
    ),
    createClass(
      'Prize',
      ['property'],
      { name: 'sound', type: 'file', value: 'ping.ogg' },
      { name: 'count', type: 'int', value: 1 },
      { name: 'gate', type: 'object', value: 0 },
    ),
    createClass('ladder', ['tile'], { name: 'climbs', type: 'bool', value: true }),
    createClass('Zone', ['layer', 'map'], { name: 'wet', type: 'bool', value: true }),
    { name: 'Way', type: 'enum', storageType: 'string', values: ['up', 'down'] },
  ],
};

export function createTmx(columns: number, rows: number, body: string, attributes = ''): string {
  return `<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="${columns}" height="${rows}" tilewidth="16" tileheight="16" ${attributes}>
 <tileset firstgid="1" source="ground.tsx"/>
 ${body}
</map>`;
}

export function createCsvLayer(name: string, gids: readonly number[], attributes = '', properties = ''): string {
  return `<layer name="${name}" ${attributes}>${properties}<data encoding="csv">\n${gids.join()}\n</data></layer>`;
}

export function encodeGids(gids: readonly number[]): Uint8Array {
  return new Uint8Array(Uint32Array.from(gids).buffer);
}

/** A zstd frame of one uncompressed block. */
function createRawZstdFrame(bytes: Uint8Array): Uint8Array {
  const block = (bytes.length << 3) | 1;
  return Uint8Array.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, block & 255, block >> 8, 0, ...bytes]);
}

const GIDS = [0, 3, 4, 5, 1, 0x8000_0002];

function createCompressedLayer(compression: string, bytes: Uint8Array): string {
  return `<layer name="${compression}"><data encoding="base64" compression="${compression}">${bytes.toBase64()}</data></layer>`;
}

/** Maps that together cover most of the format. The first file of each is the map. */
export function createTiledSamples(): Files[] {
  const objects = `<objectgroup name="Things" tintcolor="#80ff0000">
   <object id="1" type="coin" x="4" y="4" width="8" height="8" rotation="30"><ellipse/><properties>
    <property name="to" type="object" value="2"/><property name="file" type="file" value="a.txt"/>
    <property name="list" type="list"><item type="float" value="1.5"/></property>
    <property name="class" type="class" propertytype="Prize"><properties><property name="on" type="bool" value="true"/></properties></property>
   </properties></object>
   <object id="2" x="0" y="9"><polyline points="0,0 9,-4 20,0"/></object>
   <object id="3" template="coin.tx" x="8" y="16"/><object id="4" gid="2" x="0" y="32" width="20" height="9"/>
   <object id="5" x="1" y="1" width="4" height="9"><capsule/></object>
   <object id="6" x="2" y="2" width="30" height="9"><text wrap="1">A note</text></object></objectgroup>`;
  const layers = [
    `<group name="Solid" class="Zone" mode="add" offsetx="16" opacity="0.5" parallaxx="0.5">${createCsvLayer('Ground', GIDS)}${objects}</group>`,
    createCompressedLayer('zlib', zlibSync(encodeGids(GIDS))),
    createCompressedLayer('gzip', gzipSync(encodeGids(GIDS), { mtime: 0 })),
    createCompressedLayer('zstd', createRawZstdFrame(encodeGids(GIDS))),
    '<imagelayer name="Sky" repeatx="1"><image source="sky.png"/></imagelayer>',
  ];
  const template =
    '<template><tileset firstgid="1" source="ground.tsx"/><object gid="4" width="16" height="16"/></template>';
  const chunks = [-3, 6].map((x) => ({ x, y: -2, width: 3, height: 2, data: GIDS }));
  const tiles = [{ id: 0, image: 'tree.png', imagewidth: 32, imageheight: 48, properties: { collides: true } }];
  const json = {
    orientation: 'orthogonal',
    infinite: true,
    width: 1,
    height: 1,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [
      { firstgid: 1, source: 'ground.tsx' },
      { firstgid: 7, tilewidth: 32, tileheight: 48, tiles },
    ],
    layers: [
      { type: 'tilelayer', name: 'Solid', chunks, properties: [{ name: 'depth', type: 'int', value: 2 }] },
      {
        type: 'objectgroup',
        name: 'Things',
        objects: [
          { id: 1, gid: 7, x: 3, y: 4 },
          { id: 2, template: 'coin.tx' },
        ],
      },
    ],
  };
  const shared = { 'ground.tsx': TILESET, 'coin.tx': template, 'game.tiled-project': TILED_PROJECT };
  return [
    { 'map.tmx': createTmx(3, 2, layers.join('\n')), ...shared },
    { 'map.tmj': json, ...shared },
  ];
}
