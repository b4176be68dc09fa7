// Seeded sequences of edits. The caller skips those that do not break their log.
import { globSync } from 'node:fs';
import type { Random } from '../../core/src/index.ts';
import { createSampleReader, retick } from '../samples.ts';
import { getSampleId, loadLog, loadVariant, patchCavernLayer, patchMeadowLevel, type RepairCase } from './variant.ts';

const LOG_NAMES = globSync('*/replays/*.replay', { cwd: new URL('../../fixtures', import.meta.url) })
  .map((path) => path.replace(/.replays.(.*)\.replay/, '/$1'))
  .toSorted();
/** Counts and switches, of which a percentage has no meaning. */
const DISCRETE_FIELDS = ['airJumps', 'airDashes', 'dashCharges', 'dropThrough'];
/** Ends a sequence whose cases are nearly all drawn. */
const MAX_DUPLICATES = 10_000;
const MEADOW_TILE_SIZE = 40;

/** Changes one non-zero tunable of the player's controller, in either direction. */
export async function* generateRetunes(
  random: Random,
  minPercent: number,
  maxPercent: number,
): AsyncGenerator<RepairCase> {
  const tunablesBySample = new Map();
  for (const sampleId of new Set(LOG_NAMES.map(getSampleId))) {
    const tunables = (await loadVariant(sampleId)).tunables.filter(
      ({ objectName, definition, fieldName, initial }) =>
        objectName === 'player' &&
        ['Platformer', 'TopDown'].includes(definition.name) &&
        !DISCRETE_FIELDS.includes(fieldName) &&
        initial !== 0,
    );
    tunablesBySample.set(sampleId, tunables);
  }
  const visitedCases = new Set<string>();
  for (let duplicateCount = 0; duplicateCount < MAX_DUPLICATES;) {
    const logName = random.pick(LOG_NAMES);
    const { name, initial, field } = random.pick(tunablesBySample.get(getSampleId(logName)));
    const percent = +(random.pick([-1, 1]) * (minPercent + random.range(0, 1) * (maxPercent - minPercent))).toFixed(1);
    const value = initial * (1 + percent / 100);
    const description = `${name} ${percent}%`;
    if (visitedCases.has(logName + description)) duplicateCount++;
    else if (value <= (field.max ?? Infinity)) yield { logName, description, edit: { tuning: { [name]: value } } };
    visitedCases.add(logName + description);
  }
}

/** Alternates between a platform that is moved by one tile and a new enemy on the route. */
export async function* generateLevelEdits(random: Random): AsyncGenerator<RepairCase> {
  const platformCases: RepairCase[] = [-1, 1].map((offset) => ({
    logName: 'cavern/win',
    description: `plank moved by ${offset}`,
    edit: patchCavernLayer('Things', [34, 9, 0], [35, 9, 0], [34 + offset, 9, 21], [35 + offset, 9, 21]),
  }));
  const enemyCases: RepairCase[] = [];
  for (const level of ['morning', 'sunset', 'dusk']) {
    const logName = `meadow/${level}`;
    const rows = new TextDecoder().decode(await createSampleReader('meadow')(`levels/${level}.txt`)).split('\n');
    for (const [row, text] of rows.entries()) {
      for (const { 0: cells, index: column } of text.matchAll(/(?<=\.)(=+|-|#{3,7})(?=\.)/g)) {
        if (cells[0] === '#' && [row - 1, row + 1].some((other) => rows[other]?.[column + 1] === '#')) continue;
        for (const offset of [-1, 1]) {
          const edit = patchMeadowLevel(level, [column, row, '.'.repeat(cells.length)], [column + offset, row, cells]);
          platformCases.push({ logName, description: `${cells} at ${column},${row} moved by ${offset}`, edit });
        }
      }
    }
    const player = new retick.Player(await loadVariant('meadow'), await loadLog(logName));
    const visitedCells = new Set<string>();
    while (player.step()) {
      const { x, y } = player.world.find('player')!;
      const [column, row] = [x, y].map((value) => Math.floor(value / MEADOW_TILE_SIZE));
      const description = `slime at ${column},${row}`;
      if (rows[row]?.[column] !== '.' || rows[row + 1]?.[column] !== '#' || visitedCells.has(description)) continue;
      visitedCells.add(description);
      enemyCases.push({ logName, description, edit: patchMeadowLevel(level, [column, row, 'E']) });
    }
  }
  while (platformCases.length + enemyCases.length > 0) {
    for (const cases of [platformCases, enemyCases])
      yield* cases.splice(Math.floor(random.range(0, 1) * cases.length), 1);
  }
}
