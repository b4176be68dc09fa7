// Twenty regressions that `repair` must reject. If one is repaired, fix the search and keep the case.
import { type GameEdit, patchCavernLayer, patchMeadowLevel, type RepairCase } from './variant.ts';

const { rock } = await import('../../fixtures/salvage/rocks.ts');
const ROCK_TILE_ID = 1;
const SPIKES_TILE_ID = 23;

function fillColumn<Cell>(column: number, firstRow: number, lastRow: number, cell: Cell): [number, number, Cell][] {
  return Array.from({ length: lastRow - firstRow + 1 }, (_, index) => [column, firstRow + index, cell]);
}

function replaceText(path: string, pattern: string | RegExp, replacement: string): GameEdit {
  return { file: { path, transform: (text) => text.replace(pattern, replacement) } };
}

const addRockWall: GameEdit['start'] = (world) => {
  for (let y = -600; y <= 1000; y += 40) world.spawn(rock, 520, y);
};

const CASES: [logName: string, description: string, edit: GameEdit][] = [
  ['meadow/morning', 'a wall', patchMeadowLevel('morning', ...fillColumn(46, 0, 7, '#'))],
  ['meadow/dusk', 'a low wall', patchMeadowLevel('dusk', [4, 15, '#'])],
  ['meadow/sunset', 'a low wall', patchMeadowLevel('sunset', [30, 11, '#'])],
  ['cavern/win', 'a low wall', patchCavernLayer('Rock', [25, 13, ROCK_TILE_ID])],
  ['salvage/escape', 'a wall of rocks', { start: addRockWall }],
  ['meadow/morning', 'a missing coin', patchMeadowLevel('morning', [77, 7, '.'])],
  ['meadow/dusk', 'a missing coin', patchMeadowLevel('dusk', [13, 14, '.'])],
  ['cavern/win', 'a missing gem', patchCavernLayer('Things', [45, 9, 0])],
  ['meadow/morning', 'a jump 30% weaker', { tuning: { 'player.jumpSpeed': 0.7 * 640 } }],
  ['meadow/sunset', 'a jump 30% weaker', { tuning: { 'player.jumpSpeed': 0.7 * 640 } }],
  ['ledges/lap', 'a jump 30% weaker', { tuning: { 'player.jumpSpeed': 0.7 * 640 } }],
  ['cavern/win', 'a jump 30% lower', { tuning: { 'player.jumpHeight': 0.7 * 40 } }],
  ['meadow/morning', 'a flag with no trigger', replaceText('levels/morning.txt', 'F', 'A')],
  [
    'cavern/win',
    'an exit whose trigger is inside the rock',
    replaceText('cavern.tmx', /type="exit" x="\d+"/, 'type="exit" x="0"'),
  ],
  ['salvage/escape', 'a shop that sells nothing', { options: { commands: { buy() {} } } }],
  ['meadow/dusk', 'a missing spring', replaceText('levels/dusk.txt', 'S', '.')],
  ['meadow/sunset', 'a missing raft', replaceText('levels/sunset.txt', '-', '.')],
  ['meadow/dusk', 'spikes that fill the tunnel', patchMeadowLevel('dusk', ...fillColumn(39, 14, 16, '^'))],
  ['cavern/win', 'spikes on the ladder', patchCavernLayer('Things', [27, 10, SPIKES_TILE_ID])],
  [
    'cavern/spikes',
    'spikes that are moved into the rock',
    patchCavernLayer('Things', [15, 14, 0], [16, 14, 0], [0, 0, SPIKES_TILE_ID]),
  ],
];

export const REGRESSIONS: RepairCase[] = CASES.map(([logName, description, edit]) => ({ logName, description, edit }));
