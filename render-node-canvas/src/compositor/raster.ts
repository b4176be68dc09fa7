import { type Frame, getPixelWords } from '../frame.ts';

/** Shorter spans of opaque or transparent texels do not get a separate run. */
const MIN_RUN_LENGTH = 4;

/** Premultiplied texels, with each row split into runs so that transparent runs are skipped and opaque ones copied. */
export class Raster {
  readonly width: number;
  readonly height: number;
  readonly texels: Int32Array;
  readonly bytes: Buffer;
  /** Three integers per run: its start x, its exclusive end x, and 1 if it is opaque. */
  readonly runs: Int32Array;
  /** Each row's offset into `runs`, followed by the length of `runs`. */
  readonly rowStarts: Int32Array;
  /** Two integers per row: the start and end of its longest opaque run. */
  readonly opaqueSpans: Int32Array;

  constructor(bitmap: Frame) {
    // A size stored as a heap number would make V8 compute every index in floating point.
    this.width = bitmap.width | 0;
    this.height = bitmap.height | 0;
    this.texels = getPixelWords(bitmap);
    this.bytes = Buffer.from(this.texels.buffer, this.texels.byteOffset, this.texels.byteLength);
    this.rowStarts = new Int32Array(this.height + 1);
    this.opaqueSpans = new Int32Array(this.height * 2);
    const runs: number[] = [];
    for (let y = 0; y < this.height; y++) {
      this.#appendRowRuns(y, runs);
      this.rowStarts[y + 1] = runs.length;
    }
    this.runs = Int32Array.from(runs);
  }

  #appendRowRuns(y: number, runs: number[]): void {
    const { texels, width, opaqueSpans } = this;
    const row = y * width;
    for (let start = 0, end = 0; start < width; start = end) {
      const alpha = texels[row + start] >>> 24;
      while (end < width && texels[row + end] >>> 24 === alpha) end++;
      const isLongRun = end - start >= MIN_RUN_LENGTH;
      const last = runs.length - 3;
      const extendsLastRun = last >= this.rowStarts[y] && runs[last + 1] === start && runs[last + 2] === 0;
      if (alpha === 0 && (isLongRun || !extendsLastRun)) continue;
      if (alpha === 255 && isLongRun) {
        runs.push(start, end, 1);
        if (end - start > opaqueSpans[2 * y + 1] - opaqueSpans[2 * y]) opaqueSpans.set([start, end], 2 * y);
      } else if (extendsLastRun) runs[last + 1] = end;
      else runs.push(start, end, 0);
    }
  }
}
