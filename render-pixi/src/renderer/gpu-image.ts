import { Texture, TextureSource, type WebGLRenderer } from 'pixi.js';
import type { Rectangle } from '#core/art';

/** Creates an empty texture: linearly filtered RGBA8 for `'colours'`, or a float data texture for `'numbers'`. */
export function createImage(width: number, height: number, contents: 'colours' | 'numbers'): TextureSource {
  return new TextureSource({
    width,
    height,
    format: contents === 'colours' ? 'rgba8unorm' : 'rgba32float',
    scaleMode: contents === 'colours' ? 'linear' : 'nearest',
    alphaMode: 'premultiplied-alpha',
    autoGarbageCollect: false,
    autoGenerateMipmaps: false,
  });
}

/** Overwrites part of a texture. Pixi would upload all of it. */
export function writeImage(
  renderer: WebGLRenderer,
  image: TextureSource,
  { x, y, width, height }: Rectangle,
  data: Uint8Array | Float32Array,
): void {
  const { gl } = renderer;
  // Pixi activates a texture unit only when its binding changes.
  renderer.texture.bindSource(Texture.EMPTY.source, 0);
  renderer.texture.bindSource(image, 0);
  const premultiplies = gl.getParameter(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL) === true;
  if (premultiplies) gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
  const type = data instanceof Float32Array ? gl.FLOAT : gl.UNSIGNED_BYTE;
  gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.RGBA, type, data, 0);
  if (premultiplies) gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
}
