import { Quad, QuadFlag } from '#core/draw';

/** The number of quads or atlas regions in one row of a data texture. */
export const ENTRIES_PER_ROW = 256;
export const TEXELS_PER_QUAD = Quad.SIZE / 4;

// Vertex pulling: the draw list is uploaded unchanged, and each vertex fetches its quad by index.
export const VERTEX_SHADER = `#version 300 es
precision highp float;
precision highp int;
uniform highp sampler2D uQuads;
uniform highp sampler2D uRegions;
uniform mat3 uTransform;
uniform vec2 uFrame;
out vec2 vPixel;
flat out vec4 vInverse;
flat out vec4 vOriginAndSize;
flat out vec4 vRegion;
flat out vec4 vColour;
flat out float vFlash;
flat out int vFlags;

void main() {
  int quad = gl_VertexID / 6;
  ivec2 texelCoord = ivec2(quad % ${ENTRIES_PER_ROW} * ${TEXELS_PER_QUAD}, quad / ${ENTRIES_PER_ROW});
  vec4 texel0 = texelFetch(uQuads, texelCoord, 0);
  vec4 texel1 = texelFetch(uQuads, texelCoord + ivec2(1, 0), 0);
  vec4 texel2 = texelFetch(uQuads, texelCoord + ivec2(2, 0), 0);
  vec2 u = texel0.zw;
  vec2 v = texel1.xy;
  int slot = int(texel1.z);
  int tint = int(texel1.w);
  float area = u.x * v.y - u.y * v.x;
  vec2 size = abs(area) / vec2(length(v), length(u));

  vInverse = vec4(v.y, -v.x, -u.y, u.x) / area;
  vOriginAndSize = vec4(texel0.xy, size);
  vRegion = texelFetch(uRegions, ivec2(slot % ${ENTRIES_PER_ROW}, slot / ${ENTRIES_PER_ROW}), 0);
  vColour = floor(vec4(tint >> 16, tint >> 8 & 255, tint & 255, 255) * texel2.x / 255.0 + 0.5) / 255.0;
  vFlash = texel2.y / 255.0;
  vFlags = int(texel2.z);

  // Corners snap to integer pixels, outside a rotated quad, so the output is independent of GPU sub-pixel precision.
  int vertex = gl_VertexID % 6;
  vec2 corner = vec2(0x32 >> vertex & 1, 0x2c >> vertex & 1);
  bool angled = (vFlags & ${QuadFlag.ANGLED}) != 0;
  if (angled) corner += (corner - 0.5) * 3.0 / size;
  vPixel = floor(texel0.xy + u * corner.x + v * corner.y + 0.5);
  if (!angled) vPixel = clamp(vPixel, vec2(0), uFrame);
  gl_Position = vec4((uTransform * vec3(vPixel, 1)).xy, 0, 1);
}`;

// The same steps as the Node compositor, in the same order: see docs/drawing.md.
export const FRAGMENT_SHADER = `#version 300 es
precision highp float;
precision highp int;
uniform highp sampler2D uPage;
uniform vec2 uFrame;
uniform float uAlpha;
in vec2 vPixel;
flat in vec4 vInverse;
flat in vec4 vOriginAndSize;
flat in vec4 vRegion;
flat in vec4 vColour;
flat in float vFlash;
flat in int vFlags;
out vec4 colour;

void main() {
  vec2 pixel = floor(vPixel) + 0.5;
  vec2 offset = pixel - vOriginAndSize.xy;
  vec2 uv = vec2(dot(vInverse.xy, offset), dot(vInverse.zw, offset));
  vec2 texel = uv * vRegion.zw;
  bool nearest = (vFlags & ${QuadFlag.NEAREST}) != 0;
  bool angled = (vFlags & ${QuadFlag.ANGLED}) != 0;

  if (nearest || !angled && all(lessThan(abs(vOriginAndSize.zw - vRegion.zw), vec2(0.5)))) {
    colour = texelFetch(uPage, ivec2(vRegion.xy + clamp(floor(texel + 1.0 / 1024.0), vec2(0), vRegion.zw - 1.0)), 0);
  } else {
    colour = textureLod(uPage, (vRegion.xy + clamp(texel, vec2(0.5), vRegion.zw - 0.5)) / vec2(textureSize(uPage, 0)), 0.0);
  }
  if (angled) {
    vec2 edgeDistance = min(uv, 1.0 - uv) * vOriginAndSize.zw;
    vec2 coverage = nearest ? step(0.0, edgeDistance) : clamp(edgeDistance + 0.5, 0.0, 1.0);
    coverage *= step(0.0, pixel) * step(pixel, uFrame);
    colour *= coverage.x * coverage.y;
  }
  colour = floor(colour * vColour * 255.0 + 0.5) / 255.0;
  colour.rgb += (colour.a - colour.rgb) * vFlash;
  // With premultiplied blending, a colour without alpha is added. So additive quads need no batch of their own.
  if ((vFlags & ${QuadFlag.ADDITIVE}) != 0) colour.a = 0.0;
  colour *= uAlpha;
}`;
