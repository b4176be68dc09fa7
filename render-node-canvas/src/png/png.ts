import { createCipheriv } from 'node:crypto';
import { constants, crc32, deflateSync } from 'node:zlib';
import { type Frame, assertFrameSize } from '../frame.ts';
import { filterScanlines } from './scanlines.ts';

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const COLOUR_TYPE_RGB = 2;
const COLOUR_TYPE_RGBA = 6;
const TRAILER_BYTES = 12 + 16 + 12;
/** A typical frame fits one output chunk, which saves zlib a concatenation. */
const DEFLATE_OPTIONS = { level: constants.Z_BEST_SPEED, chunkSize: 256 * 1024 };

function encodeUint32(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

function createChunk(type: string, ...body: Uint8Array[]): Uint8Array[] {
  const checksummedParts = [Buffer.from(type), ...body];
  const length = body.reduce((sum, part) => sum + part.length, 0);
  return [
    encodeUint32(length),
    ...checksummedParts,
    encodeUint32(checksummedParts.reduce((crc, part) => crc32(part, crc), 0)),
  ];
}

/**
 * The end of a file: a private chunk, and IEND. The chunk holds a 128-bit digest of the pixels together with all the
 * bytes before it, so a change to either invalidates it. GMAC with a fixed key is Node's fastest such digest.
 */
function createTrailer(body: readonly Uint8Array[], { width, height, data }: Frame): Uint8Array {
  const digest = createCipheriv('aes-128-gcm', new Uint8Array(16), new Uint8Array(12));
  for (const part of [encodeUint32(width), encodeUint32(height), data, ...body]) digest.setAAD(part);
  digest.final();
  return Buffer.concat([...createChunk('rtCK', digest.getAuthTag()), ...createChunk('IEND')]);
}

/** Whether `bytes` is the unmodified output of `encodePng` for `frame`. It decodes nothing. */
export function matchesEncodedFrame(bytes: Uint8Array, frame: Frame): boolean {
  return (
    Buffer.compare(bytes.subarray(-TRAILER_BYTES), createTrailer([bytes.subarray(0, -TRAILER_BYTES)], frame)) === 0
  );
}

/** A frame as a PNG file. The compressed bytes depend on Node's zlib, so compare pixels and not files. */
export function encodePng(frame: Frame): Uint8Array {
  return Buffer.concat(encodePngParts(frame));
}

/** The same file in parts, for writing without a concatenation. */
export function encodePngParts(frame: Frame): Uint8Array[] {
  assertFrameSize(frame.width, frame.height);
  const { bytes, hasAlpha } = filterScanlines(frame);
  const format = Uint8Array.of(8, hasAlpha ? COLOUR_TYPE_RGBA : COLOUR_TYPE_RGB, 0, 0, 0);
  const body = [
    SIGNATURE,
    ...createChunk('IHDR', encodeUint32(frame.width), encodeUint32(frame.height), format),
    ...createChunk('IDAT', deflateSync(bytes, DEFLATE_OPTIONS)),
  ];
  return [...body, createTrailer(body, frame)];
}

/** The pixels of any valid PNG. A corrupt one rejects with an `InputError` that names `file`. */
export async function readPng(bytes: Uint8Array, file: string): Promise<Frame> {
  const { decodePng } = await import('#core/readers');
  return decodePng(bytes, file);
}
