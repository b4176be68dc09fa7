import { rejectArgument } from './arguments.ts';
import type { Field, FieldCodec } from './fields.ts';

const MAX_TEXT_LENGTH = 4096;

/** A string whose `length` is at most `maxLength`. */
// @__NO_SIDE_EFFECTS__
export function text(maxLength: number, initial = ''): Field<string> {
  if (!Number.isInteger(maxLength) || maxLength < 1 || maxLength > MAX_TEXT_LENGTH)
    rejectArgument('text', 'maxLength', `an integer from 1 to ${MAX_TEXT_LENGTH}`, maxLength);
  // The length, and then two UTF-16 code units a word.
  const wordCount = 1 + Math.ceil(maxLength / 2);
  const codec: FieldCodec = {
    wordCount,
    describeExpected: (value) =>
      typeof value === 'string' && value.length <= maxLength ? undefined : `a string of length ${maxLength} or less`,
    decode(words, start) {
      let value = '';
      for (let index = 0; index < words[start]; index++)
        value += String.fromCharCode((words[start + 1 + (index >> 1)] >>> (16 * (index & 1))) & 0xffff);
      return value;
    },
    encode(words, start, value: string) {
      words.fill(0, start, start + wordCount);
      words[start] = value.length;
      for (let index = 0; index < value.length; index++)
        words[start + 1 + (index >> 1)] |= value.charCodeAt(index) << (16 * (index & 1));
    },
  };
  return { kind: 'packed', initial, min: 0, max: maxLength, codec };
}
