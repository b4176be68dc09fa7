import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { image, paint, parallaxLayer, region, sheet } from '#core/art';
import { drawParallax } from '#core/draw';
import { compareFrames, Compositor, encodePng } from '../index.ts';
import {
  CRACK_VIEWS,
  createLandscapeScene,
  createDrawList,
  NOISE,
  createPixelArt,
  createTiledScene,
  TILESET,
} from '../testing/scenes.ts';
import { interpolateBilinear } from './pixel.ts';

const compositor = await Compositor.create();
const render = (scene) => compositor.render(createDrawList(scene));
const toHexPixels = ({ data }) => data.toHex().match(/.{8}/g);
const listColours = (frame) => [...new Set(new Uint32Array(frame.data.buffer))];

/** A unit is a pixel. */
const renderUnscaled = (width, height, draw, background = 0) =>
  render({ size: [width, height], settings: { height, minWidth: 0, background }, draw });

async function loadArtFromFrame(art, frame) {
  await art.assets[0].load(async () => encodePng(frame));
  return art;
}

describe('blending', () => {
  const byte = fc.nat(255);
  const multiplyChannels = (a, b) => Math.round((a * b) / 255);

  test('an additive sprite with no other style saturates each channel separately', async () => {
    const channel = fc.oneof(byte, fc.constantFrom(0, 1, 127, 128, 255));
    const rgb = fc.tuple(channel, channel, channel);
    const pack = ([r, g, b]) => (r << 16) | (g << 8) | b;
    await fc.assert(
      fc.property(rgb, rgb, (texel, destination) => {
        const art = createPixelArt([Array(2).fill(pack(texel) * 256 + 255)]);
        const style = { additive: true };
        const { data } = renderUnscaled(2, 1, (draw) => draw.sprite(art, 1, 0.5, style), pack(destination));
        const expected = [...texel.map((value, c) => Math.min(255, value + destination[c])), 255];
        expect([...data]).toEqual([...expected, ...expected]);
      }),
      { seed: 1 },
    );
  });

  test('every pixel follows the documented arithmetic', async () => {
    const rgb = fc.tuple(byte, byte, byte);
    const pack = ([r, g, b]) => (r << 16) | (g << 8) | b;
    await fc.assert(
      fc.property(
        rgb,
        byte,
        rgb,
        rgb,
        byte,
        byte,
        fc.boolean(),
        (texel, texelAlpha, destination, tint, alpha, flash, additive) => {
          const art = createPixelArt([Array(2).fill(pack(texel) * 256 + texelAlpha)]);
          const style = { tint: pack(tint), alpha: alpha / 255, flash: flash / 255, additive };
          const a = multiplyChannels(texelAlpha, alpha);
          const expected = [0, 1, 2].map((c) => {
            const tinted = multiplyChannels(multiplyChannels(texel[c], texelAlpha), multiplyChannels(tint[c], alpha));
            const source = tinted + multiplyChannels(a - tinted, flash);
            return additive
              ? Math.min(255, source + destination[c])
              : source + multiplyChannels(destination[c], 255 - a);
          });
          const { data } = renderUnscaled(2, 1, (draw) => draw.sprite(art, 1, 0.5, style), pack(destination));
          expect([...data.subarray(0, 4)]).toEqual([...expected, 255]);
        },
      ),
      { numRuns: 1000 },
    );
  });

  test('a transparent background gives straight alpha', () => {
    const frame = renderUnscaled(
      3,
      1,
      (draw) => draw.tile(createPixelArt([[0xff000080, 0x102030ff]]), 0, 0, 2, 1),
      'transparent',
    );
    expect(toHexPixels(frame)).toEqual(['ff000080', '102030ff', '00000000']);
  });
});

describe('sampling', () => {
  const [A, B, C, D] = ['ff0000ff', '00ff00ff', '0000ffff', 'ffffffff'];
  const square = createPixelArt(
    [
      [A, B],
      [C, D],
    ].map((row) => row.map((colour) => parseInt(colour, 16))),
  );

  test.each([
    [{ flipX: true }, [B, A, D, C]],
    [{ flipY: true }, [C, D, A, B]],
    [{ scaleX: -1, flipX: true }, [A, B, C, D]],
    [{ angle: Math.PI / 2 }, [C, A, D, B]],
    [{ angle: Math.PI }, [D, C, B, A]],
  ])('a sprite with %o shows its corners at the expected positions', (style, expected) => {
    expect(toHexPixels(renderUnscaled(2, 2, (draw) => draw.sprite(square, 1, 1, style)))).toEqual(expected);
  });

  test("a diagonal flip with a horizontal one is Tiled's 90 degree clockwise rotation", () => {
    const frame = renderUnscaled(2, 2, (draw) => draw.tile(square, 0, 0, 2, 2, { flipDiagonal: true, flipX: true }));
    expect(toHexPixels(frame)).toEqual([C, A, D, B]);
  });

  test('stretching blends neighbours, except in pixel art', () => {
    const ramp = createPixelArt([[0x000000ff, 0xc8c8c8ff]]);
    const draw = (draw) => draw.tile(ramp, 0, 0, 4, 1);
    const getRedChannel = ({ data }) => [...data].filter((_, i) => i % 4 === 0);
    expect(getRedChannel(renderUnscaled(4, 1, draw))).toEqual([0, 50, 150, 200]);
    expect(getRedChannel(render({ size: [4, 1], settings: { height: 1, pixelArt: true }, draw }))).toEqual([
      0, 0, 200, 200,
    ]);
  });

  test('four texels are interpolated horizontally and then vertically, rounding each time', async () => {
    const mix = (a, b, weight) => Math.round((a * (256 - weight) + b * weight) / 256);
    const splitChannels = (pixel) => [...new Uint8Array(Int32Array.of(pixel).buffer)];
    const [pixel, weight] = [fc.integer(), fc.nat(255)];
    await fc.assert(
      fc.property(fc.tuple(pixel, pixel, pixel, pixel), weight, weight, (texels, weightX, weightY) => {
        const [a, b, c, d] = texels.map(splitChannels);
        const expected = [0, 1, 2, 3].map((channel) =>
          mix(mix(a[channel], b[channel], weightX), mix(c[channel], d[channel], weightX), weightY),
        );
        expect(splitChannels(interpolateBilinear(...texels, weightX, weightY))).toEqual(expected);
      }),
    );
  });

  test('an image drawn small is averaged, not point-sampled', async () => {
    const stripes = {
      width: 9,
      height: 1,
      data: new Uint8Array(Uint32Array.from({ length: 9 }, (_, i) => (i % 3 ? 0xff000000 : -1)).buffer),
    };
    const art = await loadArtFromFrame(image('a.png', { width: 3, height: 1 }), stripes);
    expect(toHexPixels(renderUnscaled(3, 1, (draw) => draw.sprite(art, 1.5, 0.5)))).toEqual(Array(3).fill('555555ff'));
  });

  test('a colour key is transparent', async () => {
    const art = await loadArtFromFrame(image('a.png', { colourKey: 0xff0000 }), TILESET);
    expect(listColours(renderUnscaled(48, 48, (draw) => draw.sprite(art, 24, 24), 'transparent'))).toEqual([
      0, 0xff00ff00,
    ]);
  });

  test('a rotated rectangle covers its own area', () => {
    const white = createPixelArt([[0xffffffff]]);
    for (const angle of [0.01, 0.5, 2, -1]) {
      const { data } = renderUnscaled(50, 50, (draw) =>
        draw.sprite(white, 25.3, 24.6, { scaleX: 30, scaleY: 10, angle }),
      );
      expect(data.filter((_, i) => i % 4 === 0).reduce((sum, red) => sum + red, 0) / 255 / 300).toBeCloseTo(1, 2);
    }
  });

  test('occlusion culling and cached scaled copies change no pixel', async () => {
    const gradient = createPixelArt(
      Array.from({ length: 6 }, (_, y) =>
        Array.from({ length: 24 }, (_, x) => (x * 256 + y) * 2560 + (x > y ? 255 : 90)),
      ),
    );
    const coordinate = fc.integer({ min: -20, max: 40 });
    const side = fc.integer({ min: 1, max: 60 });
    const quads = fc.array(
      fc.tuple(coordinate, coordinate, side, side, fc.record({ flipX: fc.boolean(), flipDiagonal: fc.boolean() })),
    );
    const samplingCompositor = await Compositor.create();
    // With its cache of scaled copies full, this compositor samples every quad directly and culls nothing.
    const scene = (boxes) =>
      createDrawList({ size: [32, 24], draw: (draw) => boxes.forEach((box) => draw.tile(gradient, ...box)) });
    samplingCompositor.render(scene(Array.from({ length: 32 }, (_, i) => [0, 0, 100 + i, 1])));
    await fc.assert(
      fc.asyncProperty(quads, async (boxes) => {
        const cachingCompositor = await Compositor.create();
        expect(
          compareFrames(samplingCompositor.render(scene(boxes)), cachingCompositor.render(scene(boxes)))?.message,
        ).toBeUndefined();
      }),
    );
  });
});

describe('tiles', () => {
  test('a solid map has no gap and no colour from neighbours, at any zoom, pixel ratio or position', async () => {
    const green = paint(16, 16, (ctx) => {
      ctx.fillStyle = '#00ff00';
      ctx.fillRect(0, 0, 16, 16);
    });
    const cropped = await loadArtFromFrame(region(image('a.png'), 16, 16, 16, 16), TILESET);
    const framed = await loadArtFromFrame(sheet('a.png', { frameWidth: 16, frameHeight: 16 }).frame(4), TILESET);
    for (const art of [green, cropped, framed]) {
      for (const view of CRACK_VIEWS)
        expect(listColours(render(createTiledScene(art, ...view))), `${view}`).toEqual([0xff00ff00]);
    }
  });

  test('translucent tiles never overlap', () => {
    const translucentTile = createPixelArt(Array(16).fill(Array(16).fill(0xffffff80)));
    for (const view of CRACK_VIEWS)
      expect(listColours(render(createTiledScene(translucentTile, ...view)))).toEqual([0xff808080]);
  });
});

describe('parallax', () => {
  const createLayer = (options, painter) =>
    parallaxLayer({ name: 'strip', factor: 0.5, period: 37, height: 20, ...options, paint: painter });
  const view = (layer, x, scale = 1, y = 10) =>
    render({
      settings: { height: 20 },
      size: [100 * scale, 20 * scale],
      centre: [x, y],
      draw: (draw) => drawParallax(draw, [layer], { seconds: 0 }),
    });

  test('copies abut without a seam at any scroll and scale, and fills cover any height', async () => {
    const layer = createLayer({ above: 0xff0000, below: 0xff0000 }, (ctx) => {
      ctx.fillStyle = '#ff0000';
      ctx.fillRect(0, 0, 37, 20);
    });
    const scroll = fc.double({ min: -1e7, max: 1e7, noNaN: true });
    await fc.assert(
      fc.property(scroll, fc.constantFrom(1, 1.25, 2.35), fc.integer({ min: -90, max: 90 }), (x, scale, y) => {
        expect(listColours(view(layer, x, scale, y))).toEqual([0xff0000ff]);
      }),
    );
  });

  test('art that overhangs the period wraps, so every 37 pixels contain all of it', () => {
    const layer = createLayer({}, (ctx) => {
      ctx.fillStyle = '#ffffff';
      ctx.fillRect(-4, 0, 10, 20);
    });
    for (let x = -80; x < 80; x += 3.3) {
      const row = toHexPixels(view(layer, x)).slice(0, 100);
      expect(row.slice(0, 37).filter((pixel) => pixel === 'ffffffff')).toHaveLength(10);
      expect(row.slice(37)).toEqual(row.slice(0, 63));
    }
  });
});

describe('the cache', () => {
  test('painters run through the hook, once for each scale', async () => {
    let runCount = 0;
    const hooked = await Compositor.create({ runPainter: (painter, ctx) => (runCount++, painter(ctx)) });
    const art = paint(10, 10, (ctx) => ctx.fillRect(0, 0, 10, 10));
    for (const [height, x] of [
      [50, 1],
      [50, 7.7],
      [100, 3],
      [50, 2],
    ]) {
      hooked.render(
        createDrawList({ settings: { height: 50 }, size: [100, height], draw: (draw) => draw.sprite(art, x, 9) }),
      );
    }
    expect(runCount).toBe(2);
  });

  test('a reused frame retains none of its previous pixels', () => {
    const used = render(createLandscapeScene(100));
    const expected = render(createLandscapeScene(900));
    expect(compositor.render(createDrawList(createLandscapeScene(900)), used)).toBe(used);
    expect(compareFrames(expected, used)).toBeUndefined();
  });

  test('the cache stays bounded when art is recreated every frame', () => {
    for (let i = 0; i < 24; i++)
      renderUnscaled(4, 4, (draw) =>
        draw.sprite(
          paint(1000, 1000, () => {}),
          0,
          0,
        ),
      );
    expect(compositor.cachedBytes).toBeLessThan(70 << 20);
  });

  test('a sprite far larger than the frame is drawn only where it shows', () => {
    expect(
      listColours(renderUnscaled(8, 8, (draw) => draw.sprite(NOISE, 4, 4, { scaleX: 1e6, scaleY: 1e6, angle: 1 }))),
    ).toHaveLength(1);
  });
});
