import { Gunzip, Unzlib } from 'fflate';
import { Decompress } from 'fzstd';
import { InputError } from '../../state/index.ts';
import { inflate } from '../inflate.ts';
import type { Flips } from '../map/geometry.ts';
import type { LayerJson } from './schema.ts';

/** A gid's top four bits are flags: three flips, and a rotation that only hexagonal maps use. */
export const GID_MASK = 0x0fff_ffff;
const MAX_GID = 0xffff_ffff;
const DEFAULT_ZSTD_WINDOW_BYTES = 1 << 23;

export function decodeFlips(gid: number): Flips {
  return { flipX: (gid & 0x8000_0000) !== 0, flipY: (gid & 0x4000_0000) !== 0, diagonal: (gid & 0x2000_0000) !== 0 };
}

// fzstd allocates the window size in a frame's header, up to 2 GB, before it outputs any data.
function validateZstdWindows(compressed: Uint8Array, size: number, description: string, file: string): void {
  const view = new DataView(compressed.buffer, compressed.byteOffset, compressed.length);
  for (let offset = 0; offset + 9 <= compressed.length; offset++) {
    if (view.getUint32(offset, true) !== 0xfd2f_b528) continue;
    const flags = compressed[offset + 4];
    const sizeOffset = offset + 5 + ((1 << (flags & 3)) >> 1);
    const sizeBytes = compressed.subarray(sizeOffset, sizeOffset + (1 << (flags >> 6)));
    const singleSegment = (flags & 0x20) !== 0;
    const windowBytes = singleSegment
      ? sizeBytes.reduceRight((sum, byte) => sum * 256 + byte, 0)
      : 1024 * ((1 << (compressed[offset + 5] >> 3)) >>> 0);
    if (windowBytes > Math.max(2 * size, DEFAULT_ZSTD_WINDOW_BYTES)) {
      throw new InputError(`${description} inflates past its limit of ${size} bytes`, file);
    }
  }
}

function decodeBase64Gids(
  text: string,
  { compression }: LayerJson,
  size: number,
  description: string,
  file: string,
): Uint32Array {
  let bytes: Uint8Array;
  try {
    bytes = Uint8Array.fromBase64(text);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new InputError(`${description} is not valid Base64`, file);
  }
  if (compression === 'zstd') validateZstdWindows(bytes, size, description, file);
  if (compression)
    bytes = inflate({ gzip: Gunzip, zlib: Unzlib, zstd: Decompress }[compression], bytes, size, description, file);
  if (bytes.length !== size) throw new InputError(`${description} has ${bytes.length} bytes, expected ${size}`, file);
  return new Uint32Array(bytes.buffer, bytes.byteOffset, size / 4);
}

// `split` would allocate a string for each of millions of cells.
function parseCsvGids(text: string, description: string, file: string): number[] {
  const gids: number[] = [];
  let gid = -1;
  for (let offset = 0; offset <= text.length; offset++) {
    const code = offset < text.length ? text.charCodeAt(offset) : 32;
    if (code >= 48 && code <= 57) gid = Math.max(gid, 0) * 10 + code - 48;
    else if (code !== 44 && code > 32)
      throw new InputError(`${description} has "${text[offset]}" in cell ${gids.length}`, file);
    else if (gid >= 0) {
      gids.push(gid);
      gid = -1;
    }
  }
  return gids;
}

/** Decodes the gids of a layer or chunk. Throws unless there are exactly `cellCount`. */
export function decodeGids(data: string | unknown[], layer: LayerJson, cellCount: number, file: string): Uint32Array {
  const description = `the data of layer "${layer.name}"`;
  if (typeof data === 'string' && layer.encoding === 'base64')
    return decodeBase64Gids(data, layer, cellCount * 4, description, file);
  const list = typeof data === 'string' ? parseCsvGids(data, description, file) : data;
  if (list.length !== cellCount)
    throw new InputError(`${description} has ${list.length} cells, expected ${cellCount}`, file);
  const gids = new Uint32Array(cellCount);
  for (let i = 0; i < cellCount; i++) {
    const gid = list[i];
    if (typeof gid !== 'number' || !Number.isInteger(gid) || gid < 0 || gid > MAX_GID) {
      throw new InputError(`${description} has no tile id in cell ${i}`, file);
    }
    gids[i] = gid;
  }
  return gids;
}
