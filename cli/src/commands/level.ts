import { normalize, resolve, sep } from 'node:path';
import { InputError, type ReadFile } from '#core/state';
import { encodePng } from '#node';
import { print, readInput, writeAtomically } from '../io/index.ts';
import { detectFormat } from '../level/formats.ts';

export interface LevelOptions {
  readonly json?: boolean;
  /** Where to write an image of the tile layers. */
  readonly png?: string;
  /** Which level of an LDtk project to draw. The first by default. */
  readonly level?: string;
}

/** `retick level`: describes a level file, and can draw its tile layers. */
export async function runLevelCommand(file: string, options: LevelOptions): Promise<number> {
  const path = normalize(file).replaceAll(sep, '/');
  const inputs = new Set<string>();
  const read: ReadFile = async (name) => {
    inputs.add(resolve(name));
    return readInput(name);
  };
  const format = await detectFormat(path, read);
  const { facts, lines } = await format.describe(path, read);
  if (options.png !== undefined) {
    const frame = await format.draw(path, read, options.level);
    if (inputs.has(resolve(options.png))) {
      throw new InputError('is an input of the level. Use another path for --png.', options.png);
    }
    writeAtomically(options.png, encodePng(frame));
  }
  await print(`${options.json ? JSON.stringify(facts, undefined, 2) : lines.join('\n')}\n`);
  return 0;
}
