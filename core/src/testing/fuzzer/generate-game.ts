import { aim, button, defineGame, type Game, loadGame, type Log, parseLog, stick } from '../../index.ts';
import { addActors } from './actors.ts';
import { FEATURES } from './features/index.ts';
import { generateLevels } from './generate-levels.ts';
import { Scene, type SceneId } from './scene.ts';

export interface GeneratedGame {
  readonly id: SceneId;
  readonly scene: Scene;
  readonly game: Game;
  readonly log: Log;
}

const ACTIONS = {
  ...stick('x', 'y', { left: ['KeyA'], right: ['KeyD'], up: ['KeyW'], down: ['KeyS'] }),
  ...aim('aimX', 'aimY'),
  jump: button('Space'),
  dash: button('KeyX'),
  /** No log holds this action, so only a misprediction does. */
  fail: button('KeyF'),
};

/** Generates a game and a log for it. The same `id` gives the same game in any process. */
export async function generateGame(id: SceneId): Promise<GeneratedGame> {
  const scene = new Scene(id);
  // Sparse games are quick, and are the only ones that stay on the engine's fast paths.
  const density = scene.createRandom('density').pick([0.3, 0.5, 1, 1]);
  for (const feature of FEATURES) {
    const random = scene.createRandom(feature.name);
    if (feature.probability === 1 || random.chance(feature.probability * density)) feature.apply(scene, random);
  }
  addActors(scene);
  const placements = scene.templates.flatMap((template) => {
    const prefab = scene.createPrefab(template);
    if (!template.position) scene.spawnablePrefabs.push(prefab);
    return prefab && template.position ? { prefab, ...template.position } : [];
  });
  const definition = defineGame({
    id: 'fuzz',
    players: 2,
    actions: ACTIONS,
    levels: generateLevels(scene, placements),
    prefabs: scene.spawnablePrefabs.filter((prefab) => prefab !== undefined),
    components: scene.components,
    singletons: scene.singletons,
    commands: scene.commands,
    assets: scene.assets,
  });
  const game = await loadGame(definition, (path) => Promise.reject(new Error(`Unexpected read of ${path}.`)));
  return { id, scene, game, log: generateLog(scene) };
}

function generateLog(scene: Scene): Log {
  const random = scene.createRandom('log');
  const lines = ['retick-replay 1', 'game fuzz', `level ${scene.startLevel}`, `seed ${scene.seed}`];
  const directiveGenerators = [...scene.directiveGenerators].filter(([name]) => scene.includeElement(name));
  for (let remainingTicks = random.pick([40, 80, 160, 280]); remainingTicks > 0;) {
    for (const [name, generateDirective] of directiveGenerators) {
      const directiveRandom = scene.createRandom(`${name} ${remainingTicks}`);
      if (directiveRandom.chance(0.2)) lines.push(generateDirective(directiveRandom));
    }
    const words = ['', 'p2.'].flatMap((prefix) => [
      `${prefix}${random.pick(['x', 'x', 'y'])}=${random.pick([-1, 0, 1, 0.5])}`,
      ...['jump', 'dash'].filter(() => random.chance(0.3)).map((action) => prefix + action),
    ]);
    const tickCount = Math.min(remainingTicks, random.int(1, 24));
    lines.push(`${tickCount} ${words.join(' ')} aimX=${random.int(-500, 500)}`);
    remainingTicks -= tickCount;
  }
  return parseLog(lines.join('\n'));
}
