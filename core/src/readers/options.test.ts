import { expect, test } from 'vitest';
import { prefab } from '../world/index.ts';
import { atlas, blueprintLevel, bmFont, ldtkLevel, ldtkLevels, tiledLevel, tiledLevels } from './index.ts';

const Coin = prefab();

test.each([
  ['scale', () => atlas('a.json', { scael: 2 })],
  ['loop', () => atlas('a.json').clip('run', { loops: false })],
  ['crisp', () => bmFont('a.fnt', { crips: true })],
  ['cellSize', () => blueprintLevel('a.png', {}, { cellsize: 8 })],
  ['bottom', () => blueprintLevel('a.png', {}, { cellSize: 8, edges: { botom: 'wall' } })],
  ['oneWay', () => tiledLevel('a.tmx', { oneway: { layer: 'A' } })],
  ['originalPath', () => tiledLevel('a.tmx', { originalPaths: {} })],
  ['project', () => tiledLevels({ cave: 'a.tmx' }, { projet: 'a' })],
  ['cave', () => tiledLevels({ cave: 'a.tmx' }, { originalPaths: { caev: 'b.tmx' } })],
  ['wall', () => tiledLevel('a.tmx', { edges: { top: 'walls' } })],
  ['layer', () => tiledLevel('a.tmx', { solid: [{ layers: 'A' }] })],
  ['tile', () => tiledLevel('a.tmx', { tiles: [{ layer: 'A', tiles: 'solid' }] })],
  ['parts', () => tiledLevel('a.tmx', { objects: { coin: { prefab: Coin, part: () => [] } } })],
  ['link', () => tiledLevel('a.tmx', { map: { prefab: Coin, links() {} } })],
  ['level', () => ldtkLevel('a.ldtk', { levle: 'Hall' })],
  ['neighbours', () => ldtkLevels('a.ldtk', ['Hall'], { neighbors: true })],
  ['standing', () => ldtkLevels('a.ldtk', ['Hall'], { neighbours: { prefab: Coin, standng: true } })],
])('rejects a misspelling of %s where it is written', (expected, define) => {
  expect(define).toThrow(`Did you mean "${expected}"?`);
});

test('rejects options that are not an object', () => {
  expect(() => ldtkLevel('a.ldtk', 'Hall')).toThrow('ldtkLevel: options must be an object, got "Hall".');
});
