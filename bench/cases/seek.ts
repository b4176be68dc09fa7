// Seek time in an hour-long log that is already open. The targets: one 60 Hz frame, and 64 MB of keyframes.
import type { Game, Log, Random, World } from '../../core/src/index.ts';
import { getCpuMs, loadSample, retick } from '../samples.ts';

const SECOND = retick.TICKS_PER_SECOND;
const HOUR = 3600 * SECOND;
const FRAME_MS = 1000 / 60;
const MAX_MEGABYTES = 64;
const SEEKS = 300;

/** Creates an hour-long log. `playSecond` returns the lines for one second. */
function createHourLog(game: Game, playSecond: (random: Random) => string[]): Log {
  const random = retick.seededRandom(1);
  const lines = Array.from({ length: HOUR / SECOND }, () => playSecond(random)).flat();
  return retick.parseLog(['retick-replay 1', `game ${game.id}`, ...lines].join('\n'));
}

function measureSeeks(game: Game, log: Log): object {
  const player = new retick.Player(game, log, { seekable: true, cosmetics: true });
  const began = getCpuMs();
  player.run();
  const opening = getCpuMs() - began;
  const random = retick.seededRandom(2);
  const times = Array.from({ length: SEEKS }, () => {
    const tick = random.int(0, HOUR);
    const start = getCpuMs();
    player.seek(tick);
    return getCpuMs() - start;
  }).sort((a, b) => a - b);
  const worst = times[SEEKS - 1];
  const megabytes = player.keyframeBytes / 1e6;
  if (worst >= FRAME_MS || megabytes >= MAX_MEGABYTES) process.exitCode = 1;
  return {
    'opening, s': +(opening / 1000).toFixed(1),
    'median seek, ms': +times[SEEKS / 2].toFixed(2),
    'worst seek, ms': +worst.toFixed(2),
    'worst, of a frame': +(worst / FRAME_MS).toFixed(2),
    'keyframes, MB': +megabytes.toFixed(1),
  };
}

const meadow = await loadSample('meadow');
const generateMeadowSecond = (random: Random): string[] => {
  const direction = random.chance(0.65) ? 'right' : 'left';
  return [`50 ${direction} jump`, `60 ${direction}`, `10 ${random.pick(['-', 'dash', 'down'])}`];
};

// `heal` keeps a pilot with random input alive for an hour.
const { MAX_HEALTH, Suit } = await import('../../fixtures/salvage/progress.ts');
const heal = (world: World): void => void (world.get(Suit).health = MAX_HEALTH);
const salvage = await loadSample('salvage', { commands: { heal } });
const generateSalvageSecond = (random: Random): string[] => {
  const held = `x=${random.int(-6, 10) / 10} y=${random.int(-10, 10) / 10} interact`;
  return ['do heal', `110 ${held}`, `10 ${held} dash`];
};

console.table({
  meadow: measureSeeks(meadow, createHourLog(meadow, generateMeadowSecond)),
  salvage: measureSeeks(salvage, createHourLog(salvage, generateSalvageSecond)),
});
