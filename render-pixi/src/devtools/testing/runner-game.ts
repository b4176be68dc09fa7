import {
  Body,
  button,
  component,
  defineGame,
  type Game,
  int,
  Platformer,
  prefab,
  singleton,
  textLevel,
  Trigger,
} from '#core';

export const START_X = 8;

/** The player reaches `maxRun` at once, so at 120 px/s it moves a pixel per tick. A coin is at x = 328. */
export function createRunnerGame({ maxRun = 120, row = 'P...................o', jumpAction = 'jump' } = {}): Game {
  const Score = singleton('score', { coins: int() });
  const Coin = component('Coin', {
    onTriggerEnter(self, _other, world) {
      world.get(Score).coins++;
      self.object.destroy();
    },
  });
  const moves = Platformer({ maxRun, accel: 1e6, friction: 1e6, gravity: 900, jumpSpeed: 300 });
  const legend = {
    '#': 'solid',
    P: prefab('player', Body({ width: 12, height: 16 }), moves),
    o: prefab('coin', Trigger({ radius: 4 }), Coin()),
  } as const;
  const wallRow = row.replaceAll(/[^#]/g, '.');
  const rows = [...Array.from({ length: 6 }, () => wallRow), row].map((text) => text.padEnd(80, '.'));
  return defineGame({
    id: 'runner',
    actions: { right: button(), [jumpAction]: button() },
    singletons: [Score],
    outcomes: ['score.coins'],
    levels: { room: textLevel([...rows, '#'.repeat(80)], legend, { tileSize: 16 }) },
  });
}

export const createLogText = (...lines: string[]): string =>
  ['retick-replay 1', 'game runner', ...lines, ''].join('\n');
