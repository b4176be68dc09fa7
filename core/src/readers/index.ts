export { type DecodedPng, decodePng } from './png.ts';
export { type Atlas, atlas, type AtlasOptions } from './atlas.ts';
export { bmFont } from './bm-font.ts';
