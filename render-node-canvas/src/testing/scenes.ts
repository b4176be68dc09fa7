// Scenes that the tests of both renderers draw. This module runs in Node and in a browser.
import { Art, type Paint, paint, type Painter, parallaxLayer, type TileLayer } from '#core/art';
import { seededRandom, sin } from '#core/math';
import { Draw, drawLayer, DrawList, drawParallax, type SpriteStyle, Viewport, type ViewSettings } from '#core/draw';

export interface Scene {
  readonly settings?: ViewSettings;
  readonly size?: readonly [number, number];
  readonly zoom?: number;
  readonly centre?: readonly [number, number];
  draw(draw: Draw): void;
}

/** By default a unit is a pixel, and the world's origin is at the top left. */
export function createDrawList(scene: Scene): DrawList {
  const [width, height] = scene.size ?? [240, 160];
  const viewport = new Viewport(scene.settings ?? { height, minWidth: 0, background: 0x204060 }, width, height);
  viewport.zoom = scene.zoom ?? 1;
  [viewport.centreX, viewport.centreY] = scene.centre ?? [viewport.width / 2, viewport.height / 2];
  const draw = new Draw();
  draw.beginFrame(new DrawList(), viewport);
  scene.draw(draw);
  return draw.finishFrame();
}

/** Art from rows of 0xRRGGBBAA pixels. */
export function createPixelArt(rows: readonly (readonly number[])[]): Art {
  const size = { width: rows[0].length, height: rows.length };
  const data = Uint8Array.from(rows.flat().flatMap((pixel) => [pixel >>> 24, pixel >>> 16, pixel >>> 8, pixel]));
  return new Art([], () => ({ ...size, source: { ...size, data }, crop: { x: 0, y: 0, ...size } }));
}

function fillCircle(ctx: Paint, colour: string, x: number, y: number, radius: number): void {
  ctx.fillStyle = colour;
  ctx.beginPath();
  ctx.arc(x, y, radius, 0, 2 * Math.PI);
  ctx.fill();
}

function setVerticalGradient(ctx: Paint, top: string, bottom: string, height: number): void {
  const gradient = ctx.createLinearGradient(0, 0, 0, height);
  gradient.addColorStop(0, top);
  gradient.addColorStop(1, bottom);
  ctx.fillStyle = gradient;
}

function createRidgePainter(period: number, height: number, waves: number, top: string, bottom: string): Painter {
  return (ctx) => {
    setVerticalGradient(ctx, top, bottom, height);
    for (let x = -8; x <= period + 8; x += 8) {
      const angle = (2 * Math.PI * x) / period;
      ctx.lineTo(x, 50 + 30 * sin(angle * waves) + 14 * sin(angle * (2 * waves + 1)));
    }
    ctx.lineTo(period + 8, height);
    ctx.lineTo(-8, height);
    ctx.fill();
  };
}

function createRepeatingPainter(
  count: number,
  period: number,
  paintItem: (ctx: Paint, x: number, size: number) => void,
): Painter {
  return (ctx) => {
    for (let i = 0; i < count; i++) paintItem(ctx, ((i + 0.3 * sin(i * 7)) * period) / count, 1 + 0.3 * sin(i * 12));
  };
}

function paintSky(ctx: Paint): void {
  setVerticalGradient(ctx, '#5aa9e6', '#e6f4f1', 440);
  ctx.fillRect(-4, 0, 1208, 440);
  fillCircle(ctx, '#fff6c8', 820, 80, 34);
}

const paintClouds = createRepeatingPainter(4, 1000, (ctx, x, size) => {
  for (const puff of [-1, 0, 1]) fillCircle(ctx, '#ffffff', x + 26 * puff, 60 * size, (28 - 8 * puff * puff) * size);
});

const paintTrees = createRepeatingPainter(7, 800, (ctx, x, size) => {
  ctx.fillStyle = '#6b4a32';
  ctx.fillRect(x - 4, 60, 8, 90);
  fillCircle(ctx, '#2f7d4f', x, 55, 32 * size);
});

const paintGrass = createRepeatingPainter(40, 600, (ctx, x, size) => {
  ctx.fillStyle = '#1f5f3a';
  ctx.beginPath();
  ctx.moveTo(x - 5, 40);
  ctx.quadraticCurveTo(x, 20, x + 8, 40 - 28 * size);
  ctx.lineTo(x + 5, 40);
  ctx.fill();
});

export const SCENERY = [
  { name: 'sky', factor: 0, period: 1200, height: 440, above: 0x5aa9e6, below: 0xe6f4f1, paint: paintSky },
  { name: 'clouds', factor: 0.15, period: 1000, height: 130, y: 20, drift: -6, paint: paintClouds },
  {
    name: 'peaks',
    factor: 0.3,
    period: 1100,
    height: 290,
    y: 150,
    paint: createRidgePainter(1100, 290, 3, '#8ea6d4', '#c4d6e8'),
  },
  {
    name: 'hills',
    factor: 0.6,
    period: 900,
    height: 200,
    y: 240,
    paint: createRidgePainter(900, 200, 1, '#86c97a', '#55a066'),
  },
  { name: 'trees', factor: 0.8, period: 800, height: 150, y: 230, paint: paintTrees },
  { name: 'grass', factor: 1.3, period: 600, height: 40, y: 400, paint: paintGrass },
].map(parallaxLayer);

export const HERO = paint(32, 40, (ctx) => {
  fillCircle(ctx, '#f2703f', 16, 24, 15);
  for (const x of [14, 23]) fillCircle(ctx, '#ffffff', x, 20, 4);
  for (const x of [15, 24]) fillCircle(ctx, '#20243a', x, 20, 2);
});

const turf = paint(40, 40, (ctx) => {
  ctx.fillStyle = '#8a5a3a';
  ctx.fillRect(0, 0, 40, 40);
  for (const x of [0, 10, 20, 30, 40]) fillCircle(ctx, '#5cb85c', x, 3, 8);
  fillCircle(ctx, '#a3714c', 12, 27, 3);
});

const GROUND: TileLayer = {
  kind: 'tiles',
  name: 'ground',
  columns: 100,
  rows: 11,
  tileWidth: 40,
  tileHeight: 40,
  cells: Uint8Array.from({ length: 1100 }, (_, i) => (i >= 900 || (i >= 600 && i < 700 && i % 9 < 3) ? 1 : 0)),
  palette: [undefined, { art: turf }],
};

/** A platformer's frame. */
export function createLandscapeScene(x: number, showLayers = false): Scene {
  return {
    settings: {},
    size: [960, 540],
    centre: [x, 220],
    draw(draw) {
      drawParallax(draw, SCENERY, { seconds: 1 }, { showLayers });
      drawLayer(draw, GROUND, 0);
      draw.sprite(HERO, x, 300, { scaleX: 0.8, scaleY: 1.25 });
      draw.space = 'screen';
      draw.text('Coins × 12', 12, 10, { shadow: 0x20243a });
    },
  };
}

const noise = seededRandom(1);
/** Every texel differs from its neighbours in colour and in alpha, which is the hardest case for sampling. */
export const NOISE = createPixelArt(
  Array.from({ length: 17 }, () => Array.from({ length: 23 }, () => Math.floor(noise.next() * 2 ** 32))),
);

function createSpriteGridScene(getStyle: (i: number) => SpriteStyle, scene?: Partial<Scene>): Scene {
  return {
    ...scene,
    draw(draw) {
      for (let i = 0; i < 48; i++) draw.sprite(NOISE, (i % 8) * 34.1, Math.floor(i / 8) * 31.7, getStyle(i));
    },
  };
}

const PIXEL_ART = { settings: { height: 160, pixelArt: true }, size: [730, 500] } as const;

export const SCENES = {
  unscaled: createSpriteGridScene(() => ({})),
  flips: createSpriteGridScene((i) => ({ flipX: i % 2 === 1, flipY: i % 4 > 1 })),
  tint: createSpriteGridScene((i) => ({ tint: i * 0x051b93 })),
  alpha: createSpriteGridScene((i) => ({ alpha: i / 47 })),
  additive: createSpriteGridScene((i) => ({ additive: true, tint: 0xffffff - i * 0x010305 })),
  flash: createSpriteGridScene((i) => ({ flash: i / 47 })),
  scale: createSpriteGridScene((i) => ({ scaleX: 0.4 + i / 48, scaleY: 1.6 - i / 40 })),
  rotation: createSpriteGridScene((i) => ({ angle: i * 0.37, flipX: i % 2 === 1 })),
  pixelArt: createSpriteGridScene((i) => ({ flipX: i % 2 === 1, scaleY: 1 + (i % 3) / 4 }), PIXEL_ART),
  pixelArtRotation: createSpriteGridScene((i) => ({ angle: i * 0.37 }), PIXEL_ART),
  diagonalTiles: {
    draw(draw) {
      for (let i = 0; i < 8; i++) {
        draw.tile(NOISE, i * 28, 9, i < 4 ? 23 : 17, i < 4 ? 17 : 23, {
          flipX: i % 2 > 0,
          flipY: i % 4 > 1,
          flipDiagonal: i > 3,
        });
      }
    },
  },
  text: {
    size: [720, 200],
    draw(draw) {
      const ascii = String.fromCharCode(...Array.from({ length: 95 }, (_, i) => 32 + i));
      draw.text(`${ascii.slice(0, 48)}\n${ascii.slice(48)}×→·é`, 4, 4);
      draw.text('Jackdaws love my big sphinx of quartz.', 360, 60, { align: 'centre', colour: 0xffd84d, shadow: 0 });
      draw.text('Level 2 → Coins × 107 · 0:48', 716, 90, { align: 'right', size: 40, shadow: 0 });
      draw.text('The quick brown fox jumps over the lazy dog. WAVE QUIZ MIX', 4, 150, { size: 10 });
    },
  },
  shapes: {
    draw(draw) {
      draw.rect(10, 10, 60, 40, 0xff8040, { alpha: 0.6 });
      draw.outlineRect(40, 30, 60, 40, 0x40ff80, { width: 3, alpha: 0.5 });
      draw.outlineRect(10, 90, 60, 40, 0xffffff, { dash: 4 });
      draw.outlineCircle(170, 60, 45, 0xff40ff);
      draw.line(-5000, -3000, 230, 150, 0xffffff, { width: 2, dash: 6 });
    },
  },
  landscape: createLandscapeScene(-1234.5),
  layers: createLandscapeScene(1500.3, true),
} satisfies Record<string, Scene>;

/** Nine 16-pixel tiles: a green one in the middle of red ones. */
export const TILESET = {
  width: 48,
  height: 48,
  data: new Uint8Array(
    Uint32Array.from({ length: 48 * 48 }, (_, i) =>
      (i % 48) >> 4 === 1 && (i / 48) >> 4 === 1 ? 0xff00ff00 : 0xff0000ff,
    ).buffer,
  ),
};

/** Zooms, pixel ratios and camera positions that have caused gaps between tiles in other engines. */
export const CRACK_VIEWS = [1.1, 1.5, 2.37].flatMap((zoom) =>
  [1, 1.25, 2].flatMap((ratio) => Array.from({ length: 10 }, (_, step) => [zoom, ratio, step / 10] as const)),
);

/** A map of one tile that fills the view, on both sides of the origin. */
export function createTiledScene(art: Art, zoom: number, ratio: number, x: number): Scene {
  const grid = { columns: 20, rows: 20, tileWidth: 16, tileHeight: 16, offsetX: -160, offsetY: -160 };
  const layer: TileLayer = { kind: 'tiles', name: 'solid', ...grid, cells: new Uint8Array(400), palette: [{ art }] };
  const size = [64 * ratio, 48 * ratio] as const;
  return { settings: { height: 48 }, size, zoom, centre: [x, -x], draw: (draw) => drawLayer(draw, layer, 0) };
}
