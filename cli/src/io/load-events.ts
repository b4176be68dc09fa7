import { channel } from 'node:diagnostics_channel';

/** A game's bundle, as it is passed to V8. */
export interface LoadedScript {
  readonly filename: string;
  /** The text of the script, which contains `code`. */
  readonly source: string;
  /** The bundle that `sourceMap` describes. */
  readonly code: string;
  readonly sourceMap: string;
  readonly inputFiles: readonly string[];
}

/** Publishes the path of each input file before it is read. */
export const inputChannel = channel('retick:input');
/** Publishes a `LoadedScript` for each bundle before it runs. */
export const scriptChannel = channel('retick:script');
