import { component, float, type GameObject, int, seededRandom, singleton, type World } from '../../index.ts';
import { foldValues } from './checksum.ts';
import { Checksums, recordValues } from './observers.ts';
import type { Scene } from './scene.ts';

/** Folds each tick's input into `checksums.input`, which seeds every decision. So any wrong input changes the run. */
const InputMixer = singleton(
  'inputMixer',
  {},
  {
    order: -1,
    update(_self, world) {
      const { input } = world;
      const values = [1, 2].flatMap((player) => [
        ...['x', 'y', 'jump', 'dash', 'fail'].map((action) => input.axis(action, player)),
        input.pressed('jump', player),
        input.released('dash', player),
      ]);
      world.get(Checksums).input = foldValues(0, input.axis('aimX'), input.axis('aimY'), ...values);
    },
  },
);

const fields = { key: int(), rate: float() };

interface ActorSelf {
  readonly object: GameObject;
  readonly key: number;
  readonly rate: number;
}

/** Gives objects components that run the scene's behaviours from every kind of gameplay hook. */
export function addActors(scene: Scene): void {
  const sceneRandom = scene.createRandom('actors');
  // Games with a low rate keep the engine's caches warm for many ticks, and those with a high rate invalidate them.
  const rate = sceneRandom.pick([0.003, 0.02, 0.1, 0.3]);
  const actorFraction = sceneRandom.pick([0.15, 0.5, 1]);
  // Reseeded before each use, and not from ids, so that removing one object leaves the others' decisions unchanged.
  const random = seededRandom(0);

  function runBehaviour(self: ActorSelf, world: World, hookIndex: number, weight = 1, target = self.object): void {
    if (scene.behaviours.length === 0) return;
    random.seed(foldValues(self.key, world.tick, hookIndex, world.get(Checksums).input));
    if (!random.chance(self.rate * weight)) return;
    const { name, run } = random.pick(scene.behaviours);
    if (!run || target.isTerrain) return;
    world.emit(name, target, `${target.label} in ${HOOK_NAMES[hookIndex]}`);
    const values = run(target, random, world);
    if (values) recordValues(world, 'behaviour', ...values);
  }

  const Actor = component('Actor', {
    fields,
    update: (self, world) => runBehaviour(self, world, 0),
  });
  const LateActor = component('LateActor', {
    fields,
    start: (self, world) => runBehaviour(self, world, 1, 2),
    lateUpdate: (self, world) => runBehaviour(self, world, 2, 0.5),
    destroy: (self, world) => runBehaviour(self, world, 3, 2),
  });
  const ContactActor = component('ContactActor', {
    fields,
    onTriggerEnter: (self, other, world) => runBehaviour(self, world, 4, 3, other),
    onTriggerExit: (self, _other, world) => runBehaviour(self, world, 5, 3),
    onCollisionEnter: (self, _other, world) => runBehaviour(self, world, 6, 3),
    onCollisionExit: (self, other, world) => runBehaviour(self, world, 7, 3, other),
    onCrush: (self, _pusher, world) => runBehaviour(self, world, 8, 3),
  });

  scene.singletons.push(Checksums, InputMixer);
  for (const [type, fraction] of [
    [Actor, actorFraction],
    [LateActor, actorFraction * sceneRandom.pick([0, 0.5])],
    [ContactActor, actorFraction * sceneRandom.pick([0, 0.5])],
  ] as const) {
    scene.decorators.set(type.definition.name, (objectRandom) =>
      objectRandom.chance(fraction) ? [type({ key: objectRandom.int(0, 1e9), rate })] : [],
    );
  }
}

const HOOK_NAMES = [
  'update',
  'start',
  'lateUpdate',
  'destroy',
  'onTriggerEnter',
  'onTriggerExit',
  'onCollisionEnter',
  'onCollisionExit',
  'onCrush',
];
