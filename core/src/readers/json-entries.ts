/**
 * The members of a JSON object as `[key, valueText]`, in file order and with duplicates. `JSON.parse` keeps only the
 * last of duplicate keys and sorts integer keys. `text` must be a valid JSON object.
 */
export function splitJsonObject(text: string): [key: string, valueText: string][] {
  const entries: [string, string][] = [];
  let [depth, keyOffset, colonOffset] = [0, 0, 0];
  for (let offset = 0; offset < text.length; offset++) {
    const character = text[offset];
    if (character === '"') {
      for (offset++; text[offset] !== '"'; offset++) if (text[offset] === '\\') offset++;
    } else if (character === '{' || character === '[') {
      if (++depth === 1) keyOffset = offset + 1;
    } else if (depth > 1) {
      if (character === '}' || character === ']') depth--;
    } else if (character === ':') {
      colonOffset = offset;
    } else if ((character === ',' || character === '}') && colonOffset > keyOffset) {
      entries.push([JSON.parse(text.slice(keyOffset, colonOffset)), text.slice(colonOffset + 1, offset)]);
      keyOffset = offset + 1;
    }
  }
  return entries;
}
