import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { clip, paint, parallaxLayer } from '../art/index.ts';
import { Draw, drawLayer, DrawList, drawParallax, fitView, Quad, Viewport } from './index.ts';

const createArt = (width, height, anchor) => paint(width, height, () => {}, anchor);
const box = createArt(10, 20);

/** The quads of a 200x100 frame in which a unit is a pixel and, by default, the origin is at the top left. */
function renderQuads(scene, view = {}) {
  const draw = new Draw();
  draw.beginFrame(
    new DrawList(),
    Object.assign(new Viewport({ height: 100 }, 200, 100), { centreX: 100, centreY: 50 }, view),
  );
  scene(draw);
  const { quads, count, textures } = draw.finishFrame();
  return Array.from({ length: count }, (_, i) => {
    const [x, y, ux, uy, vx, vy, slot, tint, alpha] = quads
      .subarray(i * Quad.SIZE)
      .slice(0, 9)
      .map((n) => n + 0);
    return { x, y, ux, uy, vx, vy, tint, alpha, texture: textures[slot] };
  });
}

describe('the viewport', () => {
  test('wider screens see more, portrait screens keep a minimum width, and pixel art scales by integers', () => {
    expect(fitView({}, 1760, 880)).toEqual({ width: 880, height: 440, scale: 2 });
    expect(fitView({ minWidth: 500 }, 1000, 2000)).toEqual({ width: 500, height: 1000, scale: 2 });
    expect(fitView({ height: 180, pixelArt: true }, 1200, 700)).toMatchObject({ width: 400, scale: 3 });
    expect(() => fitView({ height: 0 }, 10, 10)).toThrow('height must be > 0');
  });

  test('world coordinates round-trip through pixels, and the centre is within half a pixel of the middle', async () => {
    const coordinate = fc.double({ min: -1e6, max: 1e6, noNaN: true });
    await fc.assert(
      fc.property(coordinate, coordinate, fc.double({ min: 0.1, max: 8, noNaN: true }), (centreX, x, zoom) => {
        const view = Object.assign(new Viewport(), { centreX, centreY: -centreX, zoom });
        expect(view.toWorldX(view.toPixelX(x))).toBeCloseTo(x, 6);
        expect(view.toWorldY(view.toPixelY(x))).toBeCloseTo(x, 6);
        expect(Math.abs(view.toPixelX(centreX) - 480)).toBeLessThan(0.501);
      }),
    );
  });
});

describe('drawing', () => {
  test('a sprite is scaled and flipped about its anchor', () => {
    const feet = createArt(10, 20, { anchorX: 0.2, anchorY: 1 });
    const [unscaled, transformed] = renderQuads((draw) => {
      draw.sprite(feet, 50, 60);
      draw.sprite(feet, 50, 60, { flipX: true, scaleY: 2 });
    });
    expect(unscaled).toMatchObject({ x: 48, y: 40, ux: 10, vy: 20 });
    expect(transformed).toMatchObject({ x: 52, y: 20, ux: -10, vy: 40 });
  });

  test('unscaled sprites and tiles are one texel per pixel, and keep their distance as the camera moves', async () => {
    await fc.assert(
      fc.property(fc.double({ min: 45, max: 55, noNaN: true }), (centreX) => {
        const scene = (draw) => (draw.sprite(box, 40.3, 50), draw.tile(box, 50, 40, 10, 20));
        const [sprite, tile] = renderQuads(scene, { centreX, scale: 1.37 });
        for (const { ux, vy, texture } of [sprite, tile]) expect([ux, vy]).toEqual([texture.width, texture.height]);
        expect(tile.x - sprite.x).toBe(Math.round(50 * 1.37) - Math.round(35.3 * 1.37));
      }),
    );
  });

  test('a rotated sprite lies along its angle', async () => {
    await fc.assert(
      fc.property(fc.double({ min: -1000, max: 1000, noNaN: true }), (angle) => {
        const [{ ux, uy }] = renderQuads((draw) => draw.sprite(box, 50, 50, { angle }));
        expect(Math.hypot(ux - 10 * Math.cos(angle), uy - 10 * Math.sin(angle))).toBeLessThan(1e-6);
      }),
    );
  });

  test('a write to an undeclared property of draw throws, and declared properties stay writable', () => {
    const draw = new Draw();
    expect(() => (draw.ordr = 2)).toThrow('draw has no property "ordr". Did you mean "order"?');
    expect(() => (draw.frameCount = 1)).toThrow('Known: order, depth, space.');
    expect(draw).not.toHaveProperty('frameCount');
    Object.assign(draw, { order: 2, depth: 3, space: 'screen' });
    expect([draw.order, draw.depth, draw.space]).toEqual([2, 3, 'screen']);
  });

  test('screen space ignores the camera and its zoom', () => {
    const scene = (draw) => ((draw.space = 'screen'), draw.rect(draw.viewWidth - 10, 5, 10, 10, 0));
    expect(renderQuads(scene, { centreX: 9000, zoom: 3 })).toMatchObject([{ x: 190, y: 5, ux: 10, vy: 10 }]);
  });

  test('invisible and invalid quads are culled, and a pixel of overlap is kept', () => {
    const quads = renderQuads((draw) => {
      for (const x of [-5, -4, 204, 205, NaN, Infinity]) draw.sprite(box, x, 50);
      for (const style of [{ alpha: 0 }, { scaleX: 0 }, { scaleY: NaN }, { angle: NaN }])
        draw.sprite(box, 50, 50, style);
      draw.line(0, 0, NaN, 5, 0);
      draw.outlineCircle(9, 9, -1, 0);
    });
    expect(quads.map(({ x }) => x)).toEqual([-9, 199]);
  });

  test('quads are sorted by order, then depth, then sequence', async () => {
    await fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.integer({ min: -2, max: 2 }), fc.nat(3)), { maxLength: 1500, size: 'max' }),
        (keys) => {
          const quads = renderQuads((draw) =>
            keys.forEach(([order, depth], i) => Object.assign(draw, { order, depth: depth / 2 }).rect(0, 0, 1, 1, i)),
          );
          const expected = [...keys.keys()].sort((a, b) => keys[a][0] - keys[b][0] || keys[a][1] - keys[b][1]);
          expect(quads.map(({ tint }) => tint)).toEqual(expected);
        },
      ),
      { numRuns: 25 },
    );
  });

  test('a dashed line of any length is clipped to the frame and keeps its phase', () => {
    const dashes = renderQuads((draw) => draw.line(-1e9, 50, 1e9, 50, 0, { dash: 25, width: 2 }));
    expect(dashes).toMatchObject([0, 50, 100, 150].map((x) => ({ x, y: 49, ux: 25, vy: 2 })));
  });

  test('the sides of an outline cover its border once', () => {
    const computeArea = (size) =>
      renderQuads((draw) => draw.outlineRect(5, 5, size, size, 0, { width: 2 })).reduce(
        (sum, q) => sum + q.ux * q.vy,
        0,
      );
    expect([computeArea(10), computeArea(3)]).toEqual([100 - 36, 9]);
  });

  test('text is centred by either spelling, and an unknown alignment is rejected', () => {
    const getLeftEdge = (align) => renderQuads((draw) => draw.text('00', 100, 10, { size: 20, align }))[0].x;
    expect(['left', 'centre', 'center', 'right'].map(getLeftEdge)).toEqual([100, 86, 86, 72]);
    expect(() => getLeftEdge('middle')).toThrow('Known: left, centre');
  });

  test('the built-in font is 16 units tall by default, and in pixel art has one pixel per unit', () => {
    const getGlyphWidth = (pixelArt) =>
      renderQuads((draw) => draw.text('0', 100, 50), { scale: 5, settings: { pixelArt } })[0].ux;
    // A digit is 6 of the font's pixels wide, on a line of 10.
    expect([getGlyphWidth(false), getGlyphWidth(true)]).toEqual([(6 * 5 * 16) / 10, 6 * 5]);
  });

  test('text is aligned line by line, and an unknown character is one box', () => {
    const quads = renderQuads((draw) => {
      draw.text('00\r\n🙂', 100, 10, { size: 20, align: 'right' });
      expect(draw.textWidth('0\n000', { size: 20 })).toBe(42);
    });
    expect(quads).toMatchObject([
      { x: 72, y: 12, ux: 12 },
      { x: 86, y: 12 },
      { x: 86, y: 32 },
    ]);
  });
});

describe('layers', () => {
  const tile = createArt(20, 20);
  const createTileLayer = (columns, rows, overrides) => ({
    kind: 'tiles',
    name: 'grid',
    columns,
    rows,
    tileWidth: 20,
    tileHeight: 20,
    cells: new Uint8Array(columns * rows),
    palette: [{ art: tile }],
    ...overrides,
  });

  test('only the cells in view are read, however large the map', () => {
    let readCount = 0;
    const cells = new Proxy([], { get: () => (readCount++, 0) });
    const layer = createTileLayer(1, 1, { columns: 2000, rows: 2000, cells });
    expect(renderQuads((draw) => drawLayer(draw, layer, 0), { centreX: 20_000, centreY: 20_010 })).toHaveLength(50);
    expect(readCount).toBeLessThan(70);
  });

  test('a large tile is aligned to its bottom left corner, and shows while its cell is out of view', () => {
    const layer = createTileLayer(1, 1, {
      offsetX: -40,
      offsetY: 110,
      palette: [{ art: createArt(60, 50) }],
      opacity: 0.2,
      tint: 7,
    });
    expect(renderQuads((draw) => drawLayer(draw, layer, 0))).toMatchObject([
      { x: -40, y: 80, ux: 60, vy: 50, alpha: 51, tint: 7 },
    ]);
  });

  test('tiles animate, and hide over changed terrain only if the layer follows it', () => {
    const other = createArt(20, 20);
    const palette = [{ art: clip([tile, other], { fps: 10 }) }];
    const renderLayer = (followsTerrain) =>
      renderQuads((draw) =>
        drawLayer(draw, createTileLayer(2, 1, { palette, followsTerrain }), 12, (x, y) => x === 10 && y === 10),
      );
    expect(renderLayer(true).map(({ x, texture }) => [x, texture.art === other.resolved])).toEqual([[20, true]]);
    expect(renderLayer(false)).toHaveLength(2);
  });

  test("a layer's parallax follows Tiled's rule, and does not affect later calls", () => {
    const layer = { kind: 'image', art: createArt(150, 20), repeatX: true, parallaxX: 0.5, parallaxOriginX: 20 };
    const quads = renderQuads((draw) => (drawLayer(draw, layer, 0), draw.rect(0, 0, 5, 5, 0)));
    expect(quads.map(({ x }) => x)).toEqual([-110, 40, 190, 0]);
  });

  test('a sprite layer yields the same quads with its spatial index as without', async () => {
    const coordinate = fc.integer({ min: -600, max: 600 });
    const side = fc.integer({ min: 1, max: 400 });
    const sprite = fc.record({
      x: coordinate,
      y: coordinate,
      width: side,
      height: side,
      angle: fc.constantFrom(0.8, 2),
    });
    await fc.assert(
      fc.property(fc.array(sprite, { size: 'medium' }), fc.array(coordinate, { minLength: 1 }), (sprites, centres) => {
        const layer = { kind: 'sprites', sprites: sprites.map((placement) => ({ ...placement, art: tile })) };
        const drawAll = (draw) =>
          sprites.forEach((s) =>
            draw.sprite(tile, s.x, s.y, { angle: s.angle, scaleX: s.width / 20, scaleY: s.height / 20 }),
          );
        for (const centreX of centres) {
          expect(renderQuads((draw) => drawLayer(draw, layer, 0), { centreX })).toEqual(
            renderQuads(drawAll, { centreX }),
          );
        }
      }),
      { numRuns: 30 },
    );
  });
});

describe('parallax', () => {
  const layer = parallaxLayer({ name: 'hills', factor: 0.25, period: 1000, height: 30, y: 40, drift: 3, paint() {} });
  const renderFirstQuad = (view, seconds = 0, toggles) =>
    renderQuads((draw) => drawParallax(draw, [layer], { seconds }, toggles), view)[0];

  test('a layer scrolls by its factor on both axes, and drifts', () => {
    expect(renderFirstQuad({ centreX: 500 })).toMatchObject({ x: -400, y: 40, ux: 1000, vy: 30 });
    expect(renderFirstQuad({ centreX: 580, centreY: 10 })).toMatchObject({ x: -420, y: 50 });
    expect(renderFirstQuad({ centreX: 500 }, 10)).toMatchObject({ x: -370 });
  });

  test('with `flat`, a layer is static in world space', () => {
    expect(renderFirstQuad({ centreX: 180, centreY: 40 }, 0, { flat: true })).toMatchObject({ x: -80, y: 50 });
  });

  test('`showLayers` draws a dashed line at each seam', () => {
    const quads = renderQuads((draw) => drawParallax(draw, [layer], { seconds: 0 }, { showLayers: true }), {
      centreX: -1700,
    });
    expect(quads.slice(0, 2).map(({ x }) => x)).toEqual([-850, 150]);
    expect(quads.filter(({ x, vx }) => x === 151 && vx === -2).length).toBeGreaterThan(5);
  });
});
