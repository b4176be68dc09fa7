// An entry point for any JavaScript engine: reports a checksum of every tick's hash for each generated game.
import { Player } from '../../index.ts';
import { foldValues, hashText } from './checksum.ts';
import { generateGame } from './generate-game.ts';

declare const retickHost: { readonly job: { readonly gameCount: number }; report(json: string): void };

async function hashGames(gameCount: number): Promise<number[]> {
  const checksums: number[] = [];
  for (let seed = 0; seed < gameCount; seed++) {
    const { game, log } = await generateGame({ seed });
    const player = new Player(game, log);
    let checksum = 0;
    do checksum = foldValues(checksum, hashText(player.world.hash()));
    while (player.step());
    checksums.push(checksum);
  }
  return checksums;
}

hashGames(retickHost.job.gameCount).then(
  (checksums) => retickHost.report(JSON.stringify({ checksums })),
  (error: unknown) => retickHost.report(JSON.stringify({ error: String(error) })),
);
