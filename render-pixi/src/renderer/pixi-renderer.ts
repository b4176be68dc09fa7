// Despite its name, this is what lets Pixi run under a content security policy that forbids eval.
import 'pixi.js/unsafe-eval';
import {
  Color,
  Container,
  Rectangle,
  RenderContainer,
  type Renderer,
  Sprite,
  Texture,
  VERSION,
  WebGLRenderer,
} from 'pixi.js';
import { ArtFile, throwNotLoaded } from '#core/art';
import { type Asset, validateOptions } from '#core/state';
import { Baker, type BakingContext, type BakingHost, type DrawList, type RunPainter } from '#core/draw';
import { QuadBatch } from './quad-batch.ts';

export interface PixiRendererOptions {
  /** The canvas to draw on. A new one by default. */
  readonly canvas?: HTMLCanvasElement;
  /** Instead of a canvas: a container in your own Pixi application, which remains responsible for rendering it. */
  readonly into?: { readonly renderer: Renderer; readonly container: Container };
  readonly runPainter?: RunPainter;
}

/** As in package.json. */
const PIXI_RANGE = '^8.17.0';
const NEEDS_WEBGL = 'Retick draws with WebGL 2';

function createContext(width: number, height: number): BakingContext {
  // Not an OffscreenCanvas: in Chromium, that clips with jagged edges.
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  // `willReadFrequently` selects the CPU rasteriser, whose output is closest to that of the Node canvas.
  return canvas.getContext('2d', { willReadFrequently: true }) as BakingContext;
}

async function createWebGlRenderer(canvas: HTMLCanvasElement): Promise<WebGLRenderer> {
  const context = canvas.getContext('webgl2', { antialias: false, depth: false, stencil: true });
  if (context === null) {
    throw new Error(`${NEEDS_WEBGL}, which this browser does not offer. Check that hardware acceleration is on.`);
  }
  if (context.isContextLost())
    throw new Error('canvas has lost its WebGL context, as after destroy(). Pass a new canvas.');
  const renderer = new WebGLRenderer();
  const { width, height } = canvas;
  await renderer.init({
    canvas,
    context,
    width,
    height,
    resolution: 1,
    backgroundAlpha: 0,
    skipExtensionImports: true,
  });
  return renderer;
}

/** Another copy of Pixi would accept Retick's objects, and draw none of them. */
function assertSamePixi(container: unknown): void {
  if (container instanceof Container) return;
  throw new Error(
    `into.container is not a Container of the pixi.js that Retick imports (${VERSION}). If it is from a second copy, ` +
      `install pixi.js ${PIXI_RANGE} and run "npm dedupe", "pnpm dedupe" or "yarn dedupe".`,
  );
}

/** Draws draw lists with Pixi on WebGL 2. */
export class PixiRenderer {
  /** The underlying Pixi renderer. */
  readonly pixi: WebGLRenderer;
  /** The container that displays the frame. One unit is one pixel of the draw list. */
  readonly view = new Container({ boundsArea: new Rectangle() });
  /** Draws the background when embedded, since the host application clears its own canvas. */
  readonly #backdrop = new Sprite({ texture: Texture.WHITE, visible: false });
  readonly #ownsRenderer: boolean;
  readonly #batch: QuadBatch;
  #decodePng: BakingHost['decodePng'] = (_, file) => throwNotLoaded(file);
  #list: DrawList | undefined;
  /** Pixi calls this after its own systems when a lost context is restored, with all GPU resources gone. */
  readonly #onRestored = {
    contextChange: (): void => {
      this.#batch.release();
      if (this.#list !== undefined) this.draw(this.#list);
    },
  };

  /** Rejects with a message for the player if there is no WebGL 2. */
  static async create(options: PixiRendererOptions = {}): Promise<PixiRenderer> {
    validateOptions('PixiRenderer.create', options, { canvas: true, into: true, runPainter: true });
    if (options.into) assertSamePixi(options.into.container);
    const pixi =
      options.into?.renderer ?? (await createWebGlRenderer(options.canvas ?? document.createElement('canvas')));
    if (pixi.name !== 'webgl' || (pixi as WebGLRenderer).context.webGLVersion !== 2) {
      throw new Error(`${NEEDS_WEBGL}, which this Pixi application does not use. Start it with preference: 'webgl'.`);
    }
    return new PixiRenderer(pixi as WebGLRenderer, options);
  }

  private constructor(pixi: WebGLRenderer, { into, runPainter }: PixiRendererOptions) {
    this.pixi = pixi;
    this.#ownsRenderer = into === undefined;
    const baker = new Baker({ createContext, runPainter, decodePng: (bytes, file) => this.#decodePng(bytes, file) });
    this.#batch = new QuadBatch(pixi, baker);
    const quads: RenderContainer = new RenderContainer(() => this.#batch.render(quads));
    this.view.addChild(this.#backdrop, quads);
    into?.container.addChild(this.view);
    pixi.runners.contextChange.add(this.#onRestored);
  }

  get canvas(): HTMLCanvasElement {
    return this.pixi.canvas;
  }

  /** Call with a game's assets before drawing them. It fetches the PNG decoder if any of them is an image. */
  async prepare(assets: Iterable<Asset>): Promise<void> {
    if (![...assets].some((asset) => asset instanceof ArtFile)) return;
    const { decodePng } = await import('#core/readers');
    this.#decodePng = decodePng;
  }

  /**
   * Draws `list`. An owned canvas is resized to the list's pixel size and rendered immediately. In a container, the frame appears
   * when the application next renders.
   */
  draw(list: DrawList): void {
    this.#list = list;
    this.view.boundsArea.set(0, 0, list.width, list.height);
    if (this.pixi.gl.isContextLost()) return;
    this.#batch.upload(list);
    if (this.#ownsRenderer) this.#present(list);
    else this.#fitBackdrop(list);
  }

  #present({ width, height, background }: DrawList): void {
    if (this.canvas.width !== width || this.canvas.height !== height) this.pixi.resize(width, height);
    // Pixi treats the number 0 (black) as no clear colour, so pass an array.
    const clearColor = Color.shared.setValue(background).toArray();
    this.pixi.render({ container: this.view, clearColor, clear: true });
  }

  #fitBackdrop({ width, height, background }: DrawList): void {
    this.#backdrop.visible = background !== 'transparent';
    this.#backdrop.tint = background;
    this.#backdrop.setSize(width, height);
  }

  /** Frees every texture, and the WebGL context if this renderer owns it. That canvas cannot be reused. */
  destroy(): void {
    if (this.view.destroyed) return;
    this.pixi.runners.contextChange?.remove(this.#onRestored);
    this.#batch.destroy();
    this.view.destroy({ children: true });
    this.#list = undefined;
    if (this.#ownsRenderer) this.pixi.destroy();
  }
}
