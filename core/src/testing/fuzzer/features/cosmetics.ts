import {
  Animator,
  type Art,
  Body,
  burst,
  Camera,
  clip,
  component,
  cosmeticPrefab,
  flash,
  type GameObject,
  int,
  KeepInView,
  paint,
  particles,
  Platformer,
  type Prefab,
  type Random,
  seededRandom,
  shake,
  singleton,
  Sprite,
  squash,
  SquashAndStretch,
} from '../../../index.ts';
import { foldValues } from '../checksum.ts';
import { defineBehaviour, type Feature, hasPart } from '../scene.ts';
import { QUERIES } from './queries.ts';

/** What cosmetic hooks have read. It is compared between runs that both have cosmetics. */
export const CosmeticChecksum = singleton('cosmeticChecksum', { value: int() }, { cosmetic: true });

/** Each has its own width, so the draw list distinguishes them. */
const createArt = (width: number): Art => paint(width, 8, (context) => context.fillRect(0, 0, width, 8));
const STILLS = [4, 6, 8].map(createArt);
const CLIPS = [clip([10, 12, 14].map(createArt), { fps: 30 }), clip([16, 18].map(createArt), { fps: 12, loop: false })];
/** No prefab holds these, so they are first used during play. */
const RUNTIME_ART = [createArt(20), createArt(22), clip([24, 26].map(createArt), { fps: 20 })];
const EFFECTS = [particles({ count: 3, seconds: 0.1 }), particles({ art: STILLS[0], count: 2, gravity: 300 })];

function runQuery(object: GameObject, random: Random, unit: number): number {
  return foldValues(0, ...random.pick(Object.values(QUERIES))(object, random, unit));
}

function recordQuery({ object, unit }: { object: GameObject; unit: number }): void {
  const checksum = object.world.get(CosmeticChecksum);
  checksum.value = foldValues(checksum.value, runQuery(object, object.world.random, unit));
}

const CosmeticProbe = component('CosmeticProbe', {
  fields: { unit: int() },
  cosmetic: true,
  start: recordQuery,
  update: (self, world) => void (world.random.chance(0.2) && recordQuery(self)),
  destroy: recordQuery,
  draw({ object, unit }, draw, world) {
    const colour = runQuery(object, seededRandom(world.tick, object.id), unit) & 0xff_ffff;
    draw.rect(object.x, object.y, 4, 4, colour);
  },
});

/** Restarts its probe between two toggles of its solid, so cosmetic queries observe changes that are still pending. */
const Blinker = component('Blinker', {
  fields: { unit: int() },
  update({ object, unit }, { input }) {
    const body = object.maybe(Body);
    if (body) body.enabled = !body.enabled;
    object.remove(CosmeticProbe);
    object.add(CosmeticProbe({ unit }));
    if (body && !input.held('jump')) body.enabled = !body.enabled;
  },
});

/** Moves, multiplies and ends by itself, so a world with cosmetics has other rows in use than one without. */
const Spark = component('Spark', {
  fields: { generation: int() },
  cosmetic: true,
  start: ({ object }, world) => void (world.random.chance(0.1) && object.destroy()),
  update({ object }, world) {
    object.x += world.random.range(-9, 9);
    if (world.random.chance(0.08)) object.destroy();
  },
  destroy({ object, generation }, world): void {
    if (generation < 3) world.spawn(SPARK, object.x, object.y, Spark({ generation: generation + 1 }));
  },
});
const SPARK: Prefab = cosmeticPrefab(Sprite(STILLS[1]), Spark());
const Emitter = component('Emitter', {
  cosmetic: true,
  update: ({ object }, world) => void (world.random.chance(0.1) && world.spawn(SPARK, object.x, object.y)),
});

export const COSMETIC_FEATURES: readonly Feature[] = [
  {
    name: 'cosmeticObjects',
    probability: 0.4,
    apply(scene) {
      scene.decorators.set('Emitter', (random) => (random.chance(0.2) ? [Emitter()] : []));
      scene.addBehaviour('spawnCosmetic', ({ x, y }, _random, world) => {
        const spark = world.spawn(SPARK, x, y);
        return [spark.id, spark.alive, spark.x, world.count(Sprite), world.all(Spark).length];
      });
    },
  },
  defineBehaviour('objectRandom', 0.4, (object) => [object.random.next(), object.random.int(1, 6)]),
  {
    name: 'camera',
    probability: 1,
    apply(scene, random) {
      const camera = Camera({ lookAhead: random.pick([0, 60]), wholeLevel: random.chance(0.2) });
      scene.singletons.push(CosmeticChecksum, camera);
      if (random.chance(0.2))
        scene.decorators.set('KeepInView', (random) => (random.chance(0.2) ? [KeepInView()] : []));
    },
  },
  {
    name: 'sprites',
    probability: 0.6,
    apply(scene) {
      scene.assets.push(...RUNTIME_ART);
      scene.decorators.set('Sprite', (random, parts) => {
        if (random.chance(0.4)) return [];
        const sprite = Sprite(random.pick([...STILLS, ...CLIPS]), { sortByY: random.chance(0.5) });
        if (!hasPart(parts, Platformer)) return [sprite];
        return [sprite, Animator({ idle: STILLS[0], run: CLIPS[0], jump: CLIPS[1] }), SquashAndStretch()];
      });
      scene.addBehaviour('changeSprite', (object, random) => {
        if (object.has(Sprite)) object.get(Sprite).art = random.pick([...RUNTIME_ART, ...CLIPS]);
        if (random.chance(0.5)) flash(object);
        else squash(object, 1.3, 0.7);
      });
    },
  },
  {
    name: 'cosmeticQueries',
    probability: 0.5,
    apply(scene) {
      const probe = CosmeticProbe({ unit: Math.round(scene.unit) });
      scene.decorators.set('CosmeticProbe', (random) => (random.chance(0.2) ? [probe] : []));
      scene.components.push(CosmeticProbe);
      scene.addBehaviour('addCosmeticProbe', (object) => {
        object.remove(CosmeticProbe);
        object.add(probe);
      });
    },
  },
  {
    name: 'blinker',
    probability: 0.15,
    apply(scene, random) {
      const body = Body({ ...scene.pickShape(random), type: 'static' });
      scene.components.push(CosmeticProbe);
      scene.addObject('blinker', scene.pickPosition(random), body, Blinker({ unit: Math.round(scene.unit) }));
    },
  },
  {
    name: 'burst',
    probability: 0.25,
    apply(scene) {
      scene.assets.push(...EFFECTS);
      scene.addBehaviour('burst', ({ x, y }, random, world) => burst(world, random.pick(EFFECTS), x, y));
    },
  },
  defineBehaviour('directCamera', 0.2, (object, random, world) => {
    shake(world, random.range(0, 8), 0.1);
    world.get(Camera).target = object;
    world.get(Camera).zoom = random.pick([0.5, 1, 2]);
  }),
];
