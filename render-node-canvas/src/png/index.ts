export { encodePngParts } from './png.ts';
