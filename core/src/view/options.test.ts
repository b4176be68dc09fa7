import { expect, test } from 'vitest';
import { bitmapFont, Camera, clip, fitView, image, paint, parallaxLayer, region, sheet, Stage } from '../index.ts';
import { EMPTY, createTestWorld } from '../testing/test-world.ts';
import { Viewport } from '../draw/index.ts';

const art = paint(4, 4, () => {});
const GRID = { frameWidth: 8, frameHeight: 8 };
const drawFrame = (options, stage = new Stage({})) =>
  stage.draw(createTestWorld(EMPTY, [], { world: { cosmetics: true } }), options);
const drawOverlay = (overlay) => () => drawFrame({ overlay });

test.each([
  ['paint', 'anchorX', () => paint(4, 4, () => {}, { anchorx: 0 })],
  ['image("a.png")', 'colourKey', () => image('a.png', { colorKey: 0 })],
  ['region', 'anchorY', () => region(art, 0, 0, 1, 1, { ancorY: 0 })],
  ['sheet("a.png")', 'spacing', () => sheet('a.png', { ...GRID, spaceing: 1 })],
  ['clip', 'loop', () => clip([art], { loops: false })],
  ['clip', 'fps', () => sheet('a.png', GRID).clip([0], { FPS: 8 })],
  ['bitmapFont("a.png")', 'lineHeight', () => bitmapFont('a.png', { ...GRID, lineheight: 9 })],
  ['parallaxLayer', 'drift', () => parallaxLayer({ name: 'far', factor: 0, art, drif: 1 })],
  ['view', 'pixelArt', () => fitView({ pixelart: true }, 8, 8)],
  ['view', 'minWidth', () => new Viewport({ minwidth: 1 })],
  ['view', 'parallax', () => new Stage({ paralax: [] })],
  ['Stage.draw', 'debug', () => drawFrame({ debugg: true })],
  ['Camera', 'lookAhead', () => createTestWorld(EMPTY, [], { singletons: [Camera({ lookahead: 1 })] })],
  ['draw.sprite', 'flipX', drawOverlay((draw) => draw.sprite(art, 0, 0, { flipx: true }))],
  ['draw.tile', 'flipDiagonal', drawOverlay((draw) => draw.tile(art, 0, 0, 1, 1, { flipDiagnal: true }))],
  ['draw.rect', 'alpha', drawOverlay((draw) => draw.rect(0, 0, 0, 0, 0, { alfa: 1 }))],
  ['draw.line', 'width', drawOverlay((draw) => draw.line(0, 0, 1, 1, 0, { widht: 1 }))],
  ['draw.outlineRect', 'dash', drawOverlay((draw) => draw.outlineRect(0, 0, 1, 1, 0, { dashed: 1 }))],
  ['draw.outlineCircle', 'additive', drawOverlay((draw) => draw.outlineCircle(0, 0, 1, 0, { aditive: true }))],
  ['draw.text', 'colour', drawOverlay((draw) => draw.text('a', 0, 0, { color: 0 }))],
  ['draw.textWidth', 'size', drawOverlay((draw) => draw.textWidth('a', { sise: 9 }))],
])('%s rejects a misspelt %s', (owner, expectedKey, call) => {
  expect(call).toThrow(new RegExp(`${RegExp.escape(owner)}.*Did you mean "${expectedKey}"`, 'i'));
});

test('a reused style is checked again for another call, and on the next frame', () => {
  const style = { tint: 0 };
  const stage = new Stage({});
  const drawSprite = (draw) => draw.sprite(art, 0, 0, style);
  expect(drawOverlay((draw) => (drawSprite(draw), draw.text('a', 0, 0, style)))).toThrow(
    'draw.text has no option "tint"',
  );
  drawFrame({ overlay: drawSprite }, stage);
  style.rotation = 1;
  expect(() => drawFrame({ overlay: drawSprite }, stage)).toThrow('draw.sprite has no option "rotation"');
});
