// A generated level's arguments are part of its name, as in `dungeon(2)`, so each floor is a level in its own right to
// hashes, saves, logs and searches.
const NAME_WITH_ARGS = /^([^()/]+)\((-?\d{1,15}(?:,-?\d{1,15})*)\)$/;

export function parseLevelName(name: string): [sourceName: string, args: number[]] {
  const match = NAME_WITH_ARGS.exec(name);
  return match ? [match[1], match[2].split(',').map(Number)] : [name, []];
}

export function formatLevelName(sourceName: string, args: readonly number[]): string {
  return args.length > 0 ? `${sourceName}(${args.join()})` : sourceName;
}
