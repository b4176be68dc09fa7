import { expect, test } from 'vitest';
import { defineGame, int, list, parseLog, Player, Recorder, singleton, textLevel } from '../index.ts';

const Score = singleton('score', { coins: int(2), keys: list(int(), 2) });
const game = defineGame({
  id: 'tally',
  singletons: [Score],
  outcomes: ['score.coins', 'score.keys'],
  levels: { only: textLevel(['.'], {}) },
});

test.each(['score.coins >= 1', 'score.coins != 5', 'score.keys lacks 3'])(
  'a takeover at the last tick keeps "expect %s" and rewrites only the equality',
  (condition) => {
    const player = new Player(
      game,
      parseLog(`retick-replay 1\ngame tally\n3 -\nexpect ${condition}\nexpect score.coins = 9\n`),
    );
    player.run();
    const lines = String(new Recorder(player)).split('\n');
    expect(lines.filter((line) => line.startsWith('expect'))).toEqual([
      `expect ${condition}`,
      'expect score.coins = 2',
      'expect score.keys = []',
    ]);
  },
);
