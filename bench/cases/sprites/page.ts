// The same 10,000 moving sprites, drawn by Retick and by Pixi alone.
import { Container, Sprite as PixiSprite, Texture, WebGLRenderer } from 'pixi.js';
import {
  component,
  createWorld,
  defineGame,
  float,
  paint,
  prefab,
  seededRandom,
  Sprite,
  Stage,
  textLevel,
} from 'retick';
import { PixiRenderer } from 'retick/pixi';

const [COUNT, WIDTH, HEIGHT, SIZE] = [10_000, 960, 540, 6];
const [WARM_UP, FRAMES] = [60, 150];

/** The parts of one frame, by name, and the context to wait for between frames. */
interface Scene {
  readonly parts: Readonly<Record<string, () => void>>;
  readonly gl: WebGLRenderingContext | WebGL2RenderingContext;
}

function paintDot(ctx: Pick<CanvasRect, 'fillRect'> & { fillStyle: unknown }): void {
  ctx.fillStyle = '#fc6';
  ctx.fillRect(0, 0, SIZE, SIZE);
}

const random = seededRandom(1);
const starts = Array.from({ length: COUNT }, () => ({
  x: random.range(0, WIDTH),
  y: random.range(0, HEIGHT),
  vx: random.range(-1, 1),
  vy: random.range(-1, 1),
}));

async function createRetickScene(): Promise<Scene> {
  const Drift = component('Drift', {
    fields: { vx: float(), vy: float() },
    update(self) {
      const { object } = self;
      if ((object.x += self.vx) < 0 || object.x > WIDTH) self.vx = -self.vx;
      if ((object.y += self.vy) < 0 || object.y > HEIGHT) self.vy = -self.vy;
    },
  });
  const mote = prefab(Drift(), Sprite(paint(SIZE, SIZE, paintDot)));
  const game = defineGame({
    id: 'sprites',
    prefabs: [mote],
    view: { height: HEIGHT },
    levels: { sky: textLevel(Array(HEIGHT / 20).fill('.'.repeat(WIDTH / 20)), {}, { tileSize: 20 }) },
    start(world) {
      for (const { x, y, vx, vy } of starts) Object.assign(world.spawn(mote, x, y).get(Drift), { vx, vy });
    },
  });
  const world = createWorld(game, { cosmetics: true });
  const stage = new Stage(game.view, WIDTH, HEIGHT);
  const renderer = await PixiRenderer.create();
  let list = stage.draw(world);
  if (list.count < COUNT) throw new Error(`Only ${list.count} sprites are in view.`);
  const parts = {
    move: () => world.step(),
    list: () => void (list = stage.draw(world, { alpha: 0.5 })),
    render: () => renderer.draw(list),
  };
  return { parts, gl: renderer.pixi.gl };
}

async function createPixiScene(): Promise<Scene> {
  const renderer = new WebGLRenderer();
  await renderer.init({ width: WIDTH, height: HEIGHT, antialias: false });
  const canvas = new OffscreenCanvas(SIZE, SIZE);
  paintDot(canvas.getContext('2d')!);
  const texture = Texture.from(canvas);
  const stage = new Container();
  const motes = starts.map(({ x, y, vx, vy }) => ({
    sprite: stage.addChild(new PixiSprite({ texture, x, y })),
    vx,
    vy,
  }));
  function move(): void {
    for (const mote of motes) {
      const { sprite } = mote;
      if ((sprite.x += mote.vx) < 0 || sprite.x > WIDTH) mote.vx = -mote.vx;
      if ((sprite.y += mote.vy) < 0 || sprite.y > HEIGHT) mote.vy = -mote.vy;
    }
  }
  return { parts: { move, render: () => renderer.render(stage) }, gl: renderer.gl };
}

/** The timer's resolution is 0.1 ms, too coarse for a median, so this averages the middle 80% of `times`. */
function computeTrimmedMean(times: number[]): number {
  const middle = times.toSorted((a, b) => a - b).slice(times.length / 10, -times.length / 10);
  return middle.reduce((sum, time) => sum + time) / middle.length;
}

/** Returns the typical milliseconds of each part. The scenes are interleaved, so that noise affects both. */
async function measure(): Promise<Record<string, number>[]> {
  const scenes = [await createRetickScene(), await createPixiScene()];
  const times = scenes.map(({ parts }) =>
    Object.entries(parts).map(([name, run]) => ({ name, run, all: [] as number[] })),
  );
  for (let frame = 0; frame < WARM_UP + FRAMES; frame++) {
    for (const [index, { gl }] of scenes.entries()) {
      for (const { run, all } of times[index]) {
        const start = performance.now();
        run();
        if (frame >= WARM_UP) all.push(performance.now() - start);
      }
      // Waits for the GPU, outside the timing.
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    }
    await new Promise((resolve) => setTimeout(resolve));
  }
  return times.map((parts) => Object.fromEntries(parts.map(({ name, all }) => [name, computeTrimmedMean(all)])));
}

Object.assign(globalThis, { measure });
