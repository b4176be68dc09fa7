import {
  Geometry,
  GlProgram,
  Matrix,
  type RenderContainer,
  Shader,
  State,
  Texture,
  type TextureSource,
  UniformGroup,
  type WebGLRenderer,
} from 'pixi.js';
import { type Baker, type DrawList, Quad } from '#core/draw';
import { createImage, writeImage } from './gpu-image.ts';
import { TextureAtlas } from './texture-atlas.ts';
import { FRAGMENT_SHADER, ENTRIES_PER_ROW, TEXELS_PER_QUAD, VERTEX_SHADER } from './shader.ts';

/** The uniforms of the data textures. */
type TableName = 'uQuads' | 'uRegions';

/** A draw list on the GPU, with one draw call for each contiguous range of quads that share an atlas page. */
export class QuadBatch {
  readonly #renderer: WebGLRenderer;
  readonly #atlas: TextureAtlas;
  readonly #geometry = new Geometry({ attributes: {} });
  readonly #state = State.for2d();
  readonly #uniforms = new UniformGroup({
    uTransform: { value: new Matrix(), type: 'mat3x3<f32>' },
    uFrame: { value: new Float32Array(2), type: 'vec2<f32>' },
    uAlpha: { value: 1, type: 'f32' },
  });
  readonly #shader = new Shader({
    glProgram: GlProgram.from({ name: 'retick', vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER }),
    resources: {
      uniforms: this.#uniforms,
      uQuads: Texture.EMPTY.source,
      uRegions: Texture.EMPTY.source,
      uPage: Texture.EMPTY.source,
    },
  });
  readonly #tables = new Map<TableName, TextureSource>();
  #regions = new Float32Array(ENTRIES_PER_ROW * 4);
  #scale = 0;
  /** The page of each of the list's textures. */
  readonly #pageOfSlot: TextureSource[] = [];
  /** For each draw call: its page, and the index after its last quad. */
  readonly #callPages: TextureSource[] = [];
  readonly #callEnds: number[] = [];
  #callCount = 0;

  constructor(renderer: WebGLRenderer, baker: Baker) {
    this.#renderer = renderer;
    this.#atlas = new TextureAtlas(renderer, baker);
  }

  upload(list: DrawList): void {
    this.#callCount = 0;
    let texelCount = 0;
    for (let slot = 0; slot < list.textureCount; slot++)
      texelCount += list.textures[slot].width * list.textures[slot].height;
    if (list.scale !== this.#scale || this.#atlas.needsRepack(texelCount)) this.release();
    this.#scale = list.scale;
    if (list.count === 0) return;

    const isSinglePage = this.#updateRegions(list);
    this.#uploadTable('uRegions', this.#regions, list.textureCount, 1);
    this.#uploadTable('uQuads', list.quads, list.count, TEXELS_PER_QUAD);
    this.#uniforms.uniforms.uFrame[0] = list.width;
    this.#uniforms.uniforms.uFrame[1] = list.height;
    for (let quad = isSinglePage ? list.count - 1 : 0; quad < list.count; quad++) {
      const page = this.#pageOfSlot[list.quads[quad * Quad.SIZE + Quad.TEXTURE]];
      if (this.#callCount === 0 || page !== this.#callPages[this.#callCount - 1])
        this.#callPages[this.#callCount++] = page;
      this.#callEnds[this.#callCount - 1] = quad + 1;
    }
  }

  /** Draws the last uploaded list within Pixi's render pass, using the transform and alpha of `container`. */
  render(container: RenderContainer): void {
    const { projectionMatrix, worldTransformMatrix, worldColor } = this.#renderer.globalUniforms.globalUniformData;
    const { uniforms } = this.#uniforms;
    uniforms.uTransform.copyFrom(projectionMatrix).append(worldTransformMatrix).append(container.groupTransform);
    uniforms.uAlpha = (container.groupAlpha * (worldColor >>> 24)) / 255;
    this.#uniforms.update();
    for (let call = 0, first = 0; call < this.#callCount; first = this.#callEnds[call++]) {
      this.#shader.resources.uPage = this.#callPages[call];
      this.#renderer.encoder.draw({
        geometry: this.#geometry,
        shader: this.#shader,
        state: this.#state,
        start: 6 * first,
        size: 6 * (this.#callEnds[call] - first),
      });
    }
  }

  /** Frees every texture. The next upload rebakes those that it uses. */
  release(): void {
    this.#callCount = 0;
    for (const name of ['uQuads', 'uRegions', 'uPage']) this.#shader.resources[name] = Texture.EMPTY.source;
    for (const image of [...this.#atlas.release(), ...this.#tables.values()]) image.destroy();
    this.#tables.clear();
  }

  destroy(): void {
    this.release();
    this.#geometry.destroy();
    this.#shader.destroy();
  }

  /** Fills the region table, and returns whether all regions are on one page. */
  #updateRegions({ textures, textureCount }: DrawList): boolean {
    while (this.#regions.length < 4 * textureCount) this.#regions = new Float32Array(2 * this.#regions.length);
    let isSinglePage = true;
    for (let slot = 0; slot < textureCount; slot++) {
      const { page, x, y, width, height } = this.#atlas.getRegion(textures[slot]);
      this.#regions[4 * slot] = x;
      this.#regions[4 * slot + 1] = y;
      this.#regions[4 * slot + 2] = width;
      this.#regions[4 * slot + 3] = height;
      this.#pageOfSlot[slot] = page;
      isSinglePage &&= page === this.#pageOfSlot[0];
    }
    return isSinglePage;
  }

  #uploadTable(name: TableName, data: Float32Array, entryCount: number, texelsPerEntry: number): void {
    const rowCount = Math.ceil(entryCount / ENTRIES_PER_ROW);
    const usedArea = { x: 0, y: 0, width: ENTRIES_PER_ROW * texelsPerEntry, height: rowCount };
    let table = this.#tables.get(name);
    if (table === undefined || table.height < usedArea.height) {
      const previousTable = table;
      table = this.#shader.resources[name] = createImage(usedArea.width, data.length / 4 / usedArea.width, 'numbers');
      this.#tables.set(name, table);
      previousTable?.destroy();
    }
    writeImage(this.#renderer, table, usedArea, data);
  }
}
