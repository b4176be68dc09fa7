import type { Random } from '../../core/src/index.ts';

/** The hero's running jump, in pixels and seconds. */
export type Jump = Readonly<Record<'maxRun' | 'jumpSpeed' | 'gravity', number>>;

const COLUMNS = 100;
const ROWS = 14;
const TILE = 40;
const HIGHEST_GROUND = 3;
const LOWEST_GROUND = ROWS - 1;

/** Returns a jump's horizontal range in tiles, when it lands `rise` tiles above its start. */
function computeMaxGap({ maxRun, jumpSpeed, gravity }: Jump, rise: number): number {
  const seconds = (jumpSpeed + Math.sqrt(jumpSpeed * jumpSpeed - 2 * gravity * rise * TILE)) / gravity;
  return Math.floor((maxRun * seconds) / TILE);
}

/**
 * A 100x14 meadow level of pits, spikes, steps and cliffs with planks to climb. Each fits under the arc of a normal
 * running jump, and has three tiles of run-up, so the level can be finished with no dash or wall jump.
 */
export function generateLevel(random: Random, jump: Jump): string {
  const grid = Array.from({ length: ROWS }, () => Array<string>(COLUMNS).fill('.'));
  const maxRise = Math.floor((jump.jumpSpeed * jump.jumpSpeed) / (2 * jump.gravity) / TILE);
  let column = 0;
  let ground = random.int(9, 12);
  const addGround = (length: number, above = '.'): void => {
    for (const end = Math.min(COLUMNS, column + length); column < end; column++) {
      for (let row = ground; row < ROWS; row++) grid[row][column] = '#';
      grid[ground - 1][column] = above;
    }
  };
  const pickRise = (): number =>
    random.int(Math.max(-3, ground - LOWEST_GROUND), Math.min(maxRise, ground - HIGHEST_GROUND));
  const addPit = (): void => {
    const rise = pickRise();
    column += random.int(2, computeMaxGap(jump, rise));
    ground -= rise;
  };
  const addStep = (): void => void (ground -= pickRise());
  const addSpikes = (): void => addGround(random.int(1, computeMaxGap(jump, 0) - 2), '^');
  const addCliff = (): void => {
    const top = Math.max(HIGHEST_GROUND, ground - random.int(4, 7));
    for (let row = ground - maxRise; row > top; row -= maxRise) grid[row].fill('=', column - 2, column);
    ground = top;
  };

  addGround(4);
  grid[ground - 1][1] = 'P';
  while (column < COLUMNS - 12) {
    random.pick([addPit, addPit, addPit, addStep, addSpikes, addCliff])();
    addGround(random.int(3, 5));
  }
  addGround(COLUMNS);
  grid[ground - 1][COLUMNS - 2] = 'F';
  return grid.map((row) => row.join('')).join('\n');
}
