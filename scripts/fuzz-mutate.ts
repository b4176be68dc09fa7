// Seeded file mutations that pass a parser's initial validation.
import { encodePngChunks } from '../core/src/readers/testing/png.ts';

/** Returns an integer in [0, `count`). */
export type RandomInteger = (count: number) => number;

const NUMBERS = [
  '0',
  '-1',
  '1',
  '2',
  '7',
  '0.5',
  '-0',
  '255',
  '4000',
  '65536',
  '999999999',
  '4294967295',
  '1e308',
  '1e999',
  '1e-320',
];
const WORDS = [
  '',
  'null',
  'true',
  '[]',
  '{}',
  '[[]]',
  '[null]',
  '""',
  '__proto__',
  'constructor',
  '..',
  'NaN',
  'é',
  '\0',
  '\r\n',
];

function pickRandom<T>(items: readonly T[], randomInteger: RandomInteger): T {
  return items[randomInteger(items.length)];
}

function replaceRandomMatch(
  text: string,
  pattern: RegExp,
  randomInteger: RandomInteger,
  createReplacement: (all: string[], matchText: string) => string,
): string {
  const matches = [...text.matchAll(pattern)];
  if (matches.length === 0) return text;
  const { 0: matchText, index } = pickRandom(matches, randomInteger);
  const matchTexts = matches.map((match) => match[0]);
  return text.slice(0, index) + createReplacement(matchTexts, matchText) + text.slice(index + matchText.length);
}

export function mutateBytes(bytes: Uint8Array, randomInteger: RandomInteger): Uint8Array {
  const offset = randomInteger(bytes.length + 1);
  const inserted = Array.from({ length: randomInteger(3) }, () =>
    pickRandom([0, 1, 255, randomInteger(256), randomInteger(17)], randomInteger),
  );
  const removed = randomInteger(4) === 0 ? randomInteger(bytes.length + 1) : inserted.length;
  return Uint8Array.from([...bytes.subarray(0, offset), ...inserted, ...bytes.subarray(offset + removed)]);
}

function mutateBase64(text: string, randomInteger: RandomInteger): string {
  return replaceRandomMatch(
    text,
    /(?<=>)([\w+/]{4}){4,}([\w+/]{2}==|[\w+/]{3}=)?(?=<)/g,
    randomInteger,
    (_, matchText) => Buffer.from(mutateBytes(Buffer.from(matchText, 'base64'), randomInteger)).toString('base64'),
  );
}

export function mutateText(bytes: Uint8Array, randomInteger: RandomInteger): Uint8Array {
  const text = new TextDecoder().decode(bytes);
  const mutateNumber = (): string =>
    replaceRandomMatch(text, /-?\d+(\.\d+)?/g, randomInteger, () => pickRandom(NUMBERS, randomInteger));
  const edits = [
    mutateNumber,
    mutateNumber,
    mutateNumber,
    () =>
      replaceRandomMatch(text, /[a-z_][\w.]*/gi, randomInteger, (all) =>
        pickRandom(randomInteger(3) ? all : WORDS, randomInteger),
      ),
    () =>
      replaceRandomMatch(text, /(?<=[:=])("[^"]*"|\[[^[\]]*\]|\{[^{}]*\}|[\w.-]+)/g, randomInteger, (all) =>
        pickRandom(randomInteger(2) ? all : WORDS, randomInteger),
      ),
    () =>
      replaceRandomMatch(text, / \w+="[^"]*"|"\w+":[^,[{]*,/g, randomInteger, (all) =>
        randomInteger(2) ? '' : pickRandom(all, randomInteger),
      ),
    () =>
      replaceRandomMatch(text, /<[^<>]*\/>|^.*\n/gm, randomInteger, (all, matchText) =>
        randomInteger(2) ? matchText.repeat(randomInteger(4)) : pickRandom(all, randomInteger),
      ),
    () => mutateBase64(text, randomInteger),
  ];
  return randomInteger(12) === 0
    ? mutateBytes(bytes, randomInteger)
    : new TextEncoder().encode(pickRandom(edits, randomInteger)());
}

/** Usually mutates one chunk and recomputes its CRC, since any other mutation fails the CRC check. */
export function mutatePng(bytes: Uint8Array, randomInteger: RandomInteger): Uint8Array {
  if (randomInteger(8) === 0) return mutateBytes(bytes, randomInteger);
  const file = Buffer.from(bytes);
  const chunks: [string, Uint8Array][] = [];
  for (let offset = 8; offset + 12 <= file.length; offset += 12 + file.readUInt32BE(offset)) {
    chunks.push([
      file.toString('latin1', offset + 4, offset + 8),
      file.subarray(offset + 8, offset + 8 + file.readUInt32BE(offset)),
    ]);
  }
  const mutatedIndex = randomInteger(chunks.length);
  return encodePngChunks(
    chunks.map(([type, data], i) => [type, i === mutatedIndex ? mutateBytes(data, randomInteger) : data]),
  );
}
