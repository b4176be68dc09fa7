import { InputError } from '../../state/index.ts';

/** The chunks that determine a PNG's stored samples. Colour profiles, gamma and text are omitted. */
export interface PngChunks {
  readonly IHDR: Uint8Array[];
  readonly PLTE: Uint8Array[];
  readonly tRNS: Uint8Array[];
  readonly IDAT: Uint8Array[];
  /** The type of every chunk before the end marker. */
  readonly types: Set<string>;
}

const CRC_TABLE = /* @__PURE__ */ Int32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1;
  return value;
});

export function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]) & 0xff] ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** Splits a PNG file into chunks, and verifies their checksums. */
export function readChunks(bytes: Uint8Array, file: string): PngChunks {
  const readAscii = (from: number, to: number): string => String.fromCharCode(...bytes.subarray(from, to));
  if (readAscii(0, 4) !== '\x89PNG') throw new InputError('this is not a PNG image. Export it as PNG.', file);
  if (readAscii(4, 8) !== '\r\n\x1a\n') {
    throw new InputError('the PNG is corrupt: its line ends were converted, as if it were text', file);
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const chunks: PngChunks = { IHDR: [], PLTE: [], tRNS: [], IDAT: [], types: new Set() };
  for (let offset = 8; offset + 12 <= bytes.length;) {
    const type = readAscii(offset + 4, offset + 8);
    const end = offset + 8 + view.getUint32(offset);
    if (end + 4 > bytes.length) break;
    if (type === 'IEND') return chunks;
    if (crc32(bytes.subarray(offset + 4, end)) !== view.getUint32(end)) {
      throw new InputError(`the PNG is corrupt: the chunk at byte ${offset} fails its checksum`, file);
    }
    chunks.types.add(type);
    if (Object.hasOwn(chunks, type)) chunks[type as 'IDAT'].push(bytes.subarray(offset + 8, end));
    // An upper-case first letter marks a critical chunk, which a decoder must not ignore.
    else if (/^[A-Z]/.test(type)) {
      const cause = `the PNG depends on a ${JSON.stringify(type)} chunk, which is not standard`;
      throw new InputError(`${cause}. Export it again as a standard PNG.`, file);
    }
    offset = end + 4;
  }
  throw new InputError('the PNG is truncated', file);
}
