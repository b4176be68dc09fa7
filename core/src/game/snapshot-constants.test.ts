import { execFileSync } from 'node:child_process';
import { deserialize, serialize } from 'node:v8';
import { expect, test } from 'vitest';
import {
  asset,
  burst,
  clip,
  component,
  image,
  list,
  loadArt,
  paint,
  particles,
  prefab,
  sheet,
  Sprite,
} from '../index.ts';
import { createChunkWorld } from '../levels/testing/chunks.ts';
import { EMPTY, createTestWorld, stepTicks } from '../testing/test-world.ts';

const getParticles = (world) => world.resources.find(({ stepCosmetic }) => stepCosmetic);

const createArt = (colour) =>
  paint(8, 4, (context) => {
    const gradient = context.createLinearGradient(0, 0, 0, 4);
    gradient.addColorStop(0, colour);
    context.fillStyle = gradient;
    context.fillRect(0, 0, 8, 4);
  });

function getPaintedColour(art) {
  let colour;
  const context = {
    createLinearGradient: () => ({
      addColorStop(_offset, value) {
        this.colour = value;
      },
    }),
    fillRect: () => (colour = context.fillStyle.colour),
  };
  art.resolved.source(context);
  return colour;
}

/** Each call defines the game again, so two results share no object, like two processes. */
function defineScene(options = {}) {
  const [red, green, blue] = ['red', 'green', 'blue'].map(createArt);
  const Skin = component('Skin', { cosmetic: true, fields: { style: asset(), frames: list(asset(), 2) } });
  const sparks = particles({ gravity: 500, count: 2 });
  const smoke = particles({ gravity: -50, art: green });
  const swing = clip([green, blue]);
  const world = createTestWorld(EMPTY, [[prefab('player', Sprite(red), Skin()), 0, 0]], {
    world: { cosmetics: true },
    ...options,
  });
  const player = world.find('player');
  return { world, red, green, blue, swing, sparks, smoke, sprite: player.get(Sprite), skin: player.get(Skin) };
}

const transferSnapshot = (source, target) => target.restore(deserialize(serialize(source.snapshot())));

test('asset fields restore whatever order the two worlds first used their values in', () => {
  const [source, target] = [defineScene(), defineScene()];
  source.sprite.art = source.blue;
  source.skin.style = { width: 3, tags: ['a'], art: source.green };
  source.skin.frames = [source.green, source.red];
  target.sprite.art = target.green;
  transferSnapshot(source.world, target.world);
  expect(target.sprite.art).toBe(target.blue);
  expect(target.skin.style).toMatchObject({ width: 3, tags: ['a'] });
  expect(getPaintedColour(target.skin.style.art)).toBe('green');
  expect(target.skin.frames.at(0)).toBe(target.green);
  expect(target.skin.frames.at(1)).toBe(target.red);
});

test('a restored clip keeps playing when code assigns it again', () => {
  const [source, target] = [defineScene(), defineScene()];
  source.sprite.art = source.swing;
  stepTicks(source.world, 14);
  transferSnapshot(source.world, target.world);
  expect(getPaintedColour(target.sprite.art.artAt(13))).toBe('blue');
  target.sprite.art = target.swing;
  target.world.step();
  expect(target.sprite.clipTicks).toBe(14);
  expect(target.sprite.art).toBe(target.swing);
});

test('particles keep their effect', () => {
  const [source, target] = [defineScene(), defineScene()];
  burst(source.world, source.sparks, 0, 0);
  burst(source.world, source.smoke, 0, 0);
  burst(target.world, target.smoke, 0, 0);
  transferSnapshot(source.world, target.world);
  const getPositions = ({ world }) => {
    stepTicks(world, 10);
    const { floats, end, stride } = getParticles(world);
    return Array.from({ length: end / stride }, (_, row) => floats[row * stride + 1]);
  };
  const expected = getPositions(source);
  expect(expected).toHaveLength(14);
  expect(getPositions(target)).toEqual(expected);
});

test('a frame of a sheet that a hook cut restores', async () => {
  const header = Uint8Array.from('\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x20\0\0\0\x08', (byte) => byte.charCodeAt(0));
  const frames = sheet('hero.png', { frameWidth: 8, frameHeight: 8 });
  const [source, target] = [defineScene({ assets: [frames] }), defineScene()];
  await loadArt(source.world.game, async () => header);
  source.sprite.art = frames.frame(2);
  transferSnapshot(source.world, target.world);
  expect(target.sprite.art.resolved).toMatchObject({ crop: { x: 16, width: 8 }, source: { path: 'hero.png' } });
});

test('listed art restores before its file is loaded, and repeated restores add no constants', () => {
  const [sourceArt, targetArt] = [image('hero.png'), image('hero.png')];
  const [source, target] = [defineScene({ assets: [sourceArt] }), defineScene({ assets: [targetArt] })];
  source.sprite.art = sourceArt;
  source.skin.style = new Map();
  transferSnapshot(source.world, target.world);
  const constantCount = target.world.game.registry.constants.length;
  transferSnapshot(source.world, target.world);
  expect(target.sprite.art).toBe(targetArt);
  expect(() => target.skin.style.size).toThrow('a value of type Map that cannot be copied');
  expect(target.world.game.registry.constants).toHaveLength(constantCount);
});

test('the art of an object in a stored chunk restores', async () => {
  const rock = prefab('rock', Sprite());
  const [source, target] = [
    await createChunkWorld({ prefabs: [rock] }, { cosmetics: true }),
    await createChunkWorld({ prefabs: [rock] }, { cosmetics: true }),
  ];
  target.spawn(rock, 50, 50, Sprite(createArt('red')));
  source.spawn(rock, 5050, 50, Sprite(createArt('blue')));
  source.step();
  expect(source.find('rock')).toBeUndefined();
  transferSnapshot(source, target);
  target.find('player').teleport(5050, 50);
  target.step();
  expect(getPaintedColour(target.find('rock').get(Sprite).art)).toBe('blue');
});

test('a snapshot with assets and unlisted definitions restores in a fresh process', () => {
  const script = `
    import { readFileSync } from 'node:fs';
    import { deserialize, serialize } from 'node:v8';
    import * as retick from ${JSON.stringify(new URL('../index.ts', import.meta.url).href)};
    const { burst, component, createWorld, defineGame, int, paint, particles, prefab, Sprite, textLevel } = retick;
    const [wide, sparks] = [paint(24, 8, () => {}), particles()];
    const Burn = component('Burn', { fields: { ticks: int() }, update: (self) => self.ticks++ });
    const world = createWorld(defineGame({ id: 'game', levels: { first: textLevel(['.'], {}) } }), { cosmetics: true });
    const bytes = readFileSync(0);
    if (bytes.length > 0) world.restore(deserialize(bytes));
    else {
      world.spawn(prefab('torch', Burn(), Sprite(wide)));
      burst(world, sparks, 0, 0);
    }
    world.step();
    const torch = world.find('torch');
    const result = [torch.get(Burn).ticks, torch.get(Sprite).art.width, ...world.resources.flatMap((table) => (table.stepCosmetic ? table.end / table.stride : []))];
    process.stdout.write(bytes.length > 0 ? JSON.stringify(result) : serialize(world.snapshot()));`;
  const runProcess = (input) => execFileSync(process.execPath, ['--input-type=module', '-e', script], { input });
  expect(JSON.parse(runProcess(runProcess('')).toString())).toEqual([2, 24, 12]);
});
