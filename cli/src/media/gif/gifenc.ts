import { createRequire } from 'node:module';

export type Colour = readonly number[];

interface FrameOptions {
  /** The first frame's is the global colour table, which later frames use by default. */
  readonly palette?: readonly Colour[];
  /** In milliseconds. */
  readonly delay: number;
  readonly transparent: boolean;
  readonly transparentIndex: number;
  readonly dispose: number;
}

interface Encoder {
  writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
  finish(): void;
  bytesView(): Uint8Array;
  readonly stream: { reset(): void };
}

/** The part of gifenc that is used. It ships no types, and loaders disagree on what its default export is. */
export const gifenc: {
  GIFEncoder(): Encoder;
  quantize(rgba: Uint8Array, maxColours: number): Colour[];
} = createRequire(import.meta.url)('gifenc');
