import { textLevel, tile } from '#core/levels';
import { decodeText, type ReadFile } from '#core/state';

/** A text level's size and contents. Dots and spaces are empty cells, and are not counted. */
export interface TextFacts {
  readonly width: number;
  readonly height: number;
  readonly cellsByCharacter: Record<string, number>;
}

const MAX_CHARACTERS = 0xffff;

/** Reads a text level with a legend that maps each of its characters to a tile. */
export async function readTextFacts(path: string, read: ReadFile): Promise<TextFacts> {
  const characters = [...new Set(decodeText(await read(path), path).normalize())]
    .filter((character) => !/[.\s\p{Cc}]/u.test(character))
    .slice(0, MAX_CHARACTERS);
  const legend = Object.fromEntries(characters.map((character) => [character, tile()]));
  const { columns, rows, cells, kinds } = await textLevel(path, legend).load(read);
  const counts = new Uint32Array(kinds.length + 1);
  for (const cell of cells) counts[cell]++;
  const cellsByCharacter = Object.fromEntries(
    Object.keys(legend).map((character, kind) => [character, counts[kind + 1]]),
  );
  return { width: columns, height: rows, cellsByCharacter };
}
