// Small games for the tests of the searches. Tiles are 40 px, and a jump is 113 px high and 185 px long.
import {
  Body,
  bool,
  button,
  component,
  defineGame,
  type Game,
  type GameOptions,
  int,
  type Legend,
  type Log,
  MovingPlatform,
  parseLog,
  type Part,
  Platformer,
  prefab,
  type Prefab,
  Respawn,
  singleton,
  stick,
  textLevel,
  TopDown,
  Trigger,
} from '../../index.ts';

export const Score = singleton('score', { won: bool(), deaths: int(), coins: int() });

const Mortal = component('Mortal', { onPit: (_self, world) => void world.get(Score).deaths++ });

/** A trigger that calls `onEnter` when a player enters it. */
export function onTouch(name: string, onEnter: NonNullable<Parameters<typeof component>[1]>['onTriggerEnter']): Prefab {
  return prefab(name.toLowerCase(), Trigger({ radius: 14 }), component(name, { onTriggerEnter: onEnter })());
}

export const createRunnerPrefab = (...parts: Part[]): Prefab =>
  prefab('player', Body({ width: 28, height: 36 }), Platformer(), Respawn(), Mortal(), ...parts);

const LEGEND: Legend = {
  '#': 'solid',
  '=': 'oneWay',
  P: createRunnerPrefab(),
  F: onTouch('Finish', (_self, _other, world) => void (world.get(Score).won = true)),
  o: onTouch('Coin', (self, _other, world) => {
    world.get(Score).coins++;
    self.object.destroy();
  }),
  k: onTouch('Key', (self, _other, world) => {
    world.find('door')!.destroy();
    self.object.destroy();
  }),
  D: prefab('door', Body({ type: 'static', width: 40, height: 40 })),
  '-': prefab('raft', Body({ width: 80, height: 20 }), MovingPlatform({ path: [-320, 0], speed: 120, wait: 0.5 })),
};

export function createPlatformGame(
  rows: readonly string[],
  options: Partial<GameOptions> = {},
  legend: Legend = {},
): Game {
  return defineGame({
    id: 'test',
    actions: { left: button(), right: button(), down: button(), jump: button() },
    levels: { only: textLevel(rows, { ...LEGEND, ...legend }) },
    singletons: [Score],
    outcomes: ['score.won', 'score.deaths'],
    ...options,
  });
}

export const createWalkerPrefab = (player = 1): Prefab =>
  prefab(player === 1 ? 'player' : 'friend', Body({ radius: 14 }), TopDown({ player }));

export const STICK = stick('x', 'y', { left: [], right: [], up: [], down: [] });

export function createTopDownGame(
  rows: readonly string[],
  options: Partial<GameOptions> = {},
  legend: Legend = {},
): Game {
  return createPlatformGame(rows, { actions: STICK, ...options }, { P: createWalkerPrefab(), ...legend });
}

export const createLog = (...lines: string[]): Log => parseLog(['retick-replay 1', 'game test', ...lines].join('\n'));

export const listInputLines = (log: Log): string[] =>
  log.entries.flatMap((entry) => (entry.kind === 'input' ? `${entry.count} ${entry.held}` : []));

/** The planted bug: duck in mid-air, then land going left, then jump with right held, all within two seconds. */
const Combo = component('Combo', {
  fields: { step: int(), age: int() },
  lateUpdate(self, { input }) {
    const { landed, jumped, airTicks } = self.object.get(Platformer);
    const isNext = [
      input.pressed('down') && airTicks > 20,
      landed && input.held('left') && input.held('down'),
      jumped && input.held('right') && !input.held('left') && !input.held('down'),
    ][self.step];
    if (isNext) self.step++;
    if (self.step === 3) throw new Error(`The combo overflowed after ${self.age} ticks.`);
    self.age = self.step > 0 ? self.age + 1 : 0;
    if (self.age > 240) self.step = 0;
  },
});

export const comboGame = createPlatformGame(
  ['....................', '.........P..........', '####################'],
  {},
  { P: createRunnerPrefab(Combo()) },
);
