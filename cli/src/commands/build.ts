import { formatPath, exitOnInterrupt, print } from '../io/index.ts';
import { findGame, loadProject } from '../project/index.ts';
import { bundleSite } from '../site/bundle-site.ts';
import { writeSite } from '../site/write-site.ts';

export interface BuildOptions {
  readonly game?: string;
  readonly out: string;
}

/** Writes a game as a static site. */
export async function runBuildCommand(game: string | undefined, options: BuildOptions): Promise<number> {
  const project = await loadProject(findGame({ game: game ?? options.game }));
  // `writeSite` is synchronous, so the SIGINT listener cannot run during it.
  using _stop = exitOnInterrupt(() => 'Stopped. No file was left half written.');
  const files = await bundleSite(project);
  writeSite(options.out, files);
  await print(
    `Wrote ${project.game.id} to ${formatPath(options.out)}: ${files.size} files. Serve that directory from any path.\n`,
  );
  return 0;
}
