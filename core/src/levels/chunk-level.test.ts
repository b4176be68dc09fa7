import { setTimeout as sleep } from 'node:timers/promises';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Body, createWorld, InputError, loadGame, prefab } from '../index.ts';
import { blueprint } from '../readers/index.ts';
import { readFrom } from '../readers/testing/files.ts';
import { createRgbaPng } from '../readers/testing/png.ts';
import {
  EMPTY_BLUEPRINT,
  createChunkWorld,
  createChunkGame,
  listChunkObjects,
  findObjectsByName,
  createBlueprint,
  teleportToChunk,
} from './testing/chunks.ts';

const [a, b, c] = ['a', 'b', 'c'].map((name) => prefab(name));
const createSinglePool = (...blueprints) => [{ from: 0, blueprints }];
const createMarkedBlueprint = (mark) => createBlueprint('.m.. .... .... ....', { m: mark });

describe('the content of a chunk', () => {
  test('is a function of the seed and its coordinates, in any order of visits', async () => {
    const anyCoordinates = fc.tuple(fc.integer({ min: -40, max: 40 }), fc.integer({ min: -40, max: 40 }));
    await fc.assert(
      fc.asyncProperty(
        fc.integer(),
        fc.array(anyCoordinates, { minLength: 2, maxLength: 6 }),
        async (seed, coordinates) => {
          const visitChunks = async (route) => {
            const world = await createChunkWorld(
              { pools: createSinglePool(createMarkedBlueprint(a), createMarkedBlueprint(b), createMarkedBlueprint(c)) },
              { seed },
            );
            return route.map(
              ([x, y]) => (teleportToChunk(world, x, y), world.random.next(), listChunkObjects(world, x, y)),
            );
          };
          expect((await visitChunks(coordinates.toReversed())).toReversed()).toEqual(await visitChunks(coordinates));
        },
      ),
      { numRuns: 20 },
    );
  });

  test('is any blueprint of its pool at any of four rotations, uniformly and never mirrored', async () => {
    const world = await createChunkWorld({
      pools: createSinglePool(createMarkedBlueprint(a), createMarkedBlueprint(b)),
      radius: 1500,
    });
    const chunks = Array.from({ length: 400 }, (_, index) =>
      listChunkObjects(world, (index % 20) - 9, Math.floor(index / 20) - 9),
    );
    const counts = Object.groupBy(chunks, String);
    // The second cell of the top row, rotated clockwise about the chunk's centre.
    const rotations = ['37.5 12.5', '87.5 37.5', '62.5 87.5', '12.5 62.5'];
    expect(Object.keys(counts).sort()).toEqual(
      rotations.flatMap((rotation) => [`a ${rotation}`, `b ${rotation}`]).sort(),
    );
    // Each of eight is expected 50 times, with a standard deviation of 6.6.
    for (const group of Object.values(counts)) expect(Math.abs(group.length - 50)).toBeLessThan(25);
  });

  test('differs from seed to seed', async () => {
    const getLayout = async (seed) =>
      (await createChunkWorld({ pools: createSinglePool(createMarkedBlueprint(a)) }, { seed })).objects.map(
        ({ x }) => x,
      );
    expect(await getLayout(1)).not.toEqual(await getLayout(2));
  });

  test.each([
    [3, 0, 'a'],
    [2, 3, 'a'],
    [4, 0, 'b'],
    [0, -4, 'b'],
    [-3, 3, 'b'],
    [-7, 3, 'b'],
    [-8, 0, 'c'],
    [6, 6, 'c'],
    [90_000, 0, 'c'],
  ])('comes, for chunk %i, %i, from pool %s', async (x, y, name) => {
    const pools = [800, 0, 400].map((from) => ({ from, blueprints: [createMarkedBlueprint([a, b, c][from / 400])] }));
    const world = await createChunkWorld({ pools });
    teleportToChunk(world, x, y);
    expect(listChunkObjects(world, x, y)).toEqual([expect.stringMatching(`^${name} `)]);
  });

  test('is, for a starter, unrotated under every seed', async () => {
    for (let seed = 0; seed < 12; seed++) {
      const world = await createChunkWorld(
        { starters: [{ x: -1, y: 1, blueprint: createMarkedBlueprint(a) }] },
        { seed },
      );
      expect(listChunkObjects(world, -1, 1)).toEqual(['a 37.5 12.5']);
    }
  });
});

describe('the active chunks', () => {
  test('are those whose centres are within the radius, and the pinned one', async () => {
    const starters = [{ x: 2, y: -1, blueprint: createMarkedBlueprint(a), alwaysActive: true }];
    const world = await createChunkWorld({ pools: createSinglePool(createMarkedBlueprint(a)), starters });
    const coordinate = fc.oneof(
      fc.integer({ min: -8, max: 8 }).map((n) => 50 * n),
      fc.double({ min: -400, max: 400, noNaN: true }),
    );
    await fc.assert(
      fc.property(coordinate, coordinate, (x, y) => {
        world.find('player').teleport(x, y);
        world.step();
        const expected = new Set(['2,-1']);
        for (let column = -8; column < 8; column++) {
          for (let row = -8; row < 8; row++) {
            if ((column * 100 + 50 - x) ** 2 + (row * 100 + 50 - y) ** 2 <= 200 ** 2) expected.add(`${column},${row}`);
          }
        }
        const active = findObjectsByName(world, 'a').map(
          (object) => `${Math.floor(object.x / 100)},${Math.floor(object.y / 100)}`,
        );
        expect(active.sort()).toEqual([...expected].sort());
      }),
    );
  });

  test('follow a player that a blueprint spawns, and do not duplicate it', async () => {
    const starters = [{ x: 0, y: 0, blueprint: createMarkedBlueprint(prefab('player')) }];
    const world = await createChunkWorld({ starters, placements: [] });
    teleportToChunk(world, 50, 0);
    teleportToChunk(world, 0, 0);
    expect(findObjectsByName(world, 'player')).toHaveLength(1);
  });

  test('stay as they are when the player is destroyed', async () => {
    const world = await createChunkWorld({ pools: createSinglePool(createMarkedBlueprint(a)) });
    teleportToChunk(world, 30, 0);
    const before = findObjectsByName(world, 'a').map(({ id }) => id);
    world.find('player').destroy();
    world.step();
    expect(findObjectsByName(world, 'a').map(({ id }) => id)).toEqual(before);
  });
});

describe('blueprint files', () => {
  const createSquarePng = (size) =>
    createRgbaPng(Array.from({ length: size }, (_, row) => Array(size).fill(row === 1 ? 0xffffffff : 0)));
  const createBlueprintGame = (...paths) =>
    createChunkGame({
      player: prefab('player', Body({ type: 'kinematic', vx: 2400 })),
      pools: paths.map((path, index) => ({
        from: 500 * index,
        blueprints: [blueprint(path, { '#ffffff': [a, b][index] })],
      })),
    });

  test('give the same hashes across ten chunks at 2,400 px/s, whether they take 0, 5 or 200 ms to arrive', async () => {
    const recordHashes = async (delay) => {
      const read = async (path) => (await sleep(path === 'near.png' ? delay : 0), createSquarePng(4));
      const world = createWorld(await loadGame(createBlueprintGame('near.png', 'far.png'), read));
      const hashes = Array.from({ length: 50 }, () => (world.step(), world.hash()));
      expect([world.probe('player.x'), findObjectsByName(world, 'b').length > 0]).toEqual([1050, true]);
      return hashes;
    };
    const [immediate, ...delayed] = await Promise.all([0, 5, 200].map(recordHashes));
    expect(delayed).toEqual([immediate, immediate]);
  });

  test.each([
    ['truncated', createSquarePng(4).slice(0, 50), /far\.png/],
    ['not a PNG', 'GIF89a', /far\.png.*PNG/],
    ['too large', createSquarePng(5), /far\.png.*is 5x5, but a chunk is 4x4/],
    ['not square', createRgbaPng([[0, 0, 0, 0]]), /far\.png.*is 4x1/],
  ])('are rejected by name at load time if %s, even in a distant pool', async (_, bytes, message) => {
    const loading = loadGame(
      createBlueprintGame('near.png', 'far.png'),
      readFrom({ 'near.png': createSquarePng(4), 'far.png': bytes }),
    );
    await expect(loading).rejects.toThrow(InputError);
    await expect(loading).rejects.toThrow(message);
  });
});

test.each([
  [{ cells: 2.5 }, 'cells must be an integer'],
  [{ cellSize: 0 }, 'cellSize'],
  [{ radius: 70 }, 'radius'],
  [{ radius: 1e6 }, 'radius'],
  [{ pools: [] }, 'a minimum of 0'],
  [{ pools: [...createSinglePool(EMPTY_BLUEPRINT), ...createSinglePool(EMPTY_BLUEPRINT)] }, 'distinct from values'],
  [{ pools: createSinglePool() }, 'no blueprints'],
  [{ starters: [{ x: 0.5, y: 0, blueprint: EMPTY_BLUEPRINT }] }, 'must be integers'],
  [{ starters: [0, 0].map((x) => ({ x, y: 0, blueprint: EMPTY_BLUEPRINT })) }, 'two starters'],
  [{ follow: 'playr' }, /"playr".*player/],
])('a level with invalid options is rejected (%#)', async (options, message) => {
  await expect(createChunkWorld(options)).rejects.toThrow(message);
});
