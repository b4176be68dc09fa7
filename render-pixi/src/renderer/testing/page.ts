// Runs in Chromium, for the renderer's tests.
import { Application, Container, Sprite, Texture } from 'pixi.js';
import { image, paint, region } from '#core/art';
import type { DrawList } from '#core/draw';
import {
  createDrawList,
  type Scene,
  SCENES,
  createTiledScene,
} from '../../../../render-node-canvas/src/testing/scenes.ts';
import { PixiRenderer } from '../index.ts';

interface CapturedFrame {
  readonly width: number;
  readonly height: number;
  readonly base64: string;
}

const liveTextures = new Set<WebGLTexture | null>();
const context = WebGL2RenderingContext.prototype;
const { createTexture, deleteTexture } = context;
context.createTexture = function (): WebGLTexture {
  const texture = createTexture.call(this);
  liveTextures.add(texture);
  return texture;
};
context.deleteTexture = function (texture): void {
  liveTextures.delete(texture);
  deleteTexture.call(this, texture);
};

const sharedRenderer = await PixiRenderer.create();

function readPixels({ pixi: { gl } }: PixiRenderer): CapturedFrame {
  const { drawingBufferWidth: width, drawingBufferHeight: height } = gl;
  const bottomUpData = new Uint8Array(width * height * 4);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, bottomUpData);
  const data = new Uint8Array(bottomUpData.length);
  for (let y = 0; y < height; y++)
    data.set(bottomUpData.subarray(4 * width * y, 4 * width * (y + 1)), 4 * width * (height - 1 - y));
  return { width, height, base64: data.toBase64() };
}

function captureFrame(list: DrawList): CapturedFrame {
  sharedRenderer.draw(list);
  return readPixels(sharedRenderer);
}

function getErrorMessage(error: unknown): string {
  return (error as Error).message;
}

const page = {
  name: sharedRenderer.pixi.name,

  drawScene: (name: keyof typeof SCENES): CapturedFrame => captureFrame(createDrawList(SCENES[name])),

  async drawTiles(png: number[], views: [zoom: number, ratio: number, x: number][]): Promise<CapturedFrame[]> {
    const tileset = image('tiles.png');
    await tileset.assets[0].load(async () => Uint8Array.from(png));
    await sharedRenderer.prepare(tileset.assets);
    const art = region(tileset, 16, 16, 16, 16);
    return views.map((view) => captureFrame(createDrawList(createTiledScene(art, ...view))));
  },

  /** Captures the canvas after each context restoration, with no call to `draw`. */
  async loseContext(times: number): Promise<CapturedFrame[]> {
    const list = createDrawList(SCENES.rotation);
    const frames = [captureFrame(list)];
    const extension = sharedRenderer.pixi.gl.getExtension('WEBGL_lose_context')!;
    const waitForEvent = <T>(event: string, read: () => T): Promise<T> =>
      new Promise((resolve) => sharedRenderer.canvas.addEventListener(event, () => resolve(read()), { once: true }));
    for (let i = 0; i < times; i++) {
      const lost = waitForEvent('webglcontextlost', () => sharedRenderer.draw(list));
      extension.loseContext();
      await lost;
      setTimeout(() => extension.restoreContext());
      frames.push(await waitForEvent('webglcontextrestored', () => readPixels(sharedRenderer)));
    }
    return frames;
  },

  /** For each frame height: the cumulative bake count, and the live texture count. */
  resize(heights: number[]): { bakes: number; textures: number }[] {
    let bakes = 0;
    const art = paint(20, 20, () => bakes++);
    return heights.map((height) => {
      sharedRenderer.draw(
        createDrawList({ settings: { height: 50 }, size: [200, height], draw: (draw) => draw.sprite(art, 9, 9) }),
      );
      return { bakes, textures: liveTextures.size };
    });
  },

  /** Draws a scene at 30,20 in an application, between two of its own sprites. */
  async drawEmbedded(name: keyof typeof SCENES): Promise<{ frame: CapturedFrame; leaked: number; children: number }> {
    const app = new Application();
    await app.init({ width: 300, height: 200, background: 0x112233, preference: 'webgl', autoStart: false });
    const createSquare = (x: number): Sprite =>
      new Sprite({ texture: Texture.WHITE, x, width: 10, height: 10, tint: 0xff0000 });
    const container = new Container({ x: 30, y: 20 });
    app.stage.addChild(createSquare(0), container, createSquare(290));
    app.render();
    const before = liveTextures.size;
    const renderer = await PixiRenderer.create({ into: { renderer: app.renderer, container } });
    renderer.draw(createDrawList(SCENES[name] as Scene));
    app.render();
    const frame = readPixels(renderer);
    renderer.destroy();
    app.render();
    const result = { frame, leaked: liveTextures.size - before, children: container.children.length };
    app.destroy();
    return result;
  },

  async reuseDestroyedCanvas(): Promise<string> {
    const renderer = await PixiRenderer.create();
    const { canvas } = renderer;
    renderer.draw(createDrawList(SCENES.text));
    renderer.destroy();
    renderer.destroy();
    return PixiRenderer.create({ canvas }).then(() => 'no error', getErrorMessage);
  },

  createInForeignContainer(): Promise<string> {
    const container = { addChild: () => {} } as unknown as Container;
    return PixiRenderer.create({ into: { renderer: sharedRenderer.pixi, container } }).then(
      () => 'no error',
      getErrorMessage,
    );
  },

  createWithoutWebGl(): Promise<string> {
    const canvas = document.createElement('canvas');
    canvas.getContext('2d');
    return PixiRenderer.create({ canvas }).then(() => 'no error', getErrorMessage);
  },
};

export type TestPage = typeof page;
Object.assign(globalThis, { page });
