import {
  asset,
  Body,
  bool,
  chunkLevel,
  component,
  createWorld,
  float,
  type Game,
  grid,
  int,
  list,
  message,
  MovingPlatform,
  on,
  paint,
  prefab,
  send,
  sequence,
  setParent,
  Sprite,
  Stage,
  text,
  trigger,
  type World,
} from '../../core/src/index.ts';
import { blueprint } from '../../core/src/readers/index.ts';
import { createRgbaPng } from '../../core/src/readers/testing/png.ts';
import { createGame, type Limits, playLevel, createArray } from './limit.ts';

/** Steps, hashes, snapshots and restores. */
function playGame(game: Game): void {
  const world = createWorld(game, { cosmetics: true });
  world.step();
  world.hash();
  world.restore(world.snapshot());
}

const createGameWithStart = (start: (world: World) => void): Game => createGame(prefab('dot'), { start });

function playChunks(cells: number, chunks: number): Promise<void> {
  const pools = [{ from: 0, blueprints: [blueprint('plan.png', { '#ffffff': prefab('rock') })] }];
  const placements = [{ prefab: prefab('player'), x: 0, y: 0 }];
  const png = createRgbaPng(createArray(cells, (y) => createArray(cells, (x) => (x === y ? 0xffffffff : 0))));
  return playLevel(chunkLevel({ cells, cellSize: 10, radius: 10 * cells * chunks, pools, placements }), {
    'plan.png': png,
  });
}

export const WORLDS: Limits = {
  'objects in a world': {
    maximum: 1_000_000,
    expectedError: /at most 1000000 objects/,
    run(n) {
      const thing = prefab();
      // The level has its terrain and one object.
      playGame(createGameWithStart((world) => createArray(n - 2, (i) => world.spawn(thing, i, 0))));
    },
  },
  'distance from the origin': {
    maximum: 1e9,
    expectedError: /dot\.x/,
    run: (n) => playGame(createGameWithStart((world) => world.find('dot')!.teleport(n, -1e9))),
  },
  'the value of an int': {
    maximum: 2 ** 31 - 1,
    expectedError: /2147483647|32-bit/,
    run: (n) => playGame(createGame(prefab(component('Big', { fields: { value: int() } })({ value: n })))),
  },
  'items in a list': {
    maximum: 4096,
    expectedError: /1 to 4096/,
    run: (n) =>
      playGame(
        createGame(
          prefab(component('Bag', { fields: { items: list(float(), n) } })({ items: createArray(n, Number) })),
        ),
      ),
  },
  'length of a text field': {
    maximum: 4096,
    expectedError: /1 to 4096/,
    run: (n) => playGame(createGame(prefab(component('Sign', { fields: { words: text(n, 'x'.repeat(n)) } })()))),
  },
  'cells in a grid field': {
    maximum: 2_097_152,
    expectedError: /the limit is 256/,
    run: (n) => playGame(createGame(prefab(component('Fog', { fields: { seen: grid(bool(), n, 1) } })()))),
  },
  'kinds of collider': {
    maximum: 56,
    expectedError: /at most 56 kinds/,
    run(n) {
      // Every game has Body, Trigger and Segment.
      const shapes = createArray(n - 3, (i) => trigger(`Shape${i}`)({ radius: 5 }));
      playGame(createGame(prefab(Body({ radius: 5 }), ...shapes)));
    },
  },
  players: { maximum: 4, expectedError: /1 to 4/, run: (players) => playGame(createGame(prefab('dot'), { players })) },
  'stops on a path': {
    maximum: 16,
    expectedError: /path.* 32/,
    run: (n) => playGame(createGame(prefab(Body({ radius: 5 }), MovingPlatform({ path: createArray(2 * n, Number) })))),
  },
  'hooks that spawn in response to each other': {
    maximum: 1000,
    expectedError: /without end/,
    run(n) {
      const Link = component('Link', {
        start(self, world): void {
          if (world.count(Link) < n) world.spawn(link, self.object.x, 0);
        },
      });
      const link = prefab('link', Link());
      playGame(createGame(link));
    },
  },
  'levels in a hierarchy': {
    maximum: 64,
    expectedError: /at most 64 levels/,
    run(n) {
      const start = (world: World): void => {
        const objects = createArray(n, () => world.spawn(prefab()));
        for (let index = 1; index < n; index++) setParent(objects[index], objects[index - 1]);
      };
      playGame(createGameWithStart(start));
    },
  },
  'messages from one send': {
    maximum: 100_000,
    expectedError: /without end/,
    run(n) {
      const Count = message('Count', { index: int(1) });
      const Counter = component('Counter', {
        start: ({ object }) => void send(object, Count),
        messages: [on(Count, ({ object }, { index }) => void (index < n && send(object, Count, { index: index + 1 })))],
      });
      playGame(createGame(prefab(Counter())));
    },
  },
  'iterations of an endless repeat': {
    maximum: 1000,
    expectedError: /never waits/,
    run(n) {
      const Loop = sequence('Loop', { fields: { count: int() } }, ({ repeat, waitUntil }) => [
        repeat(
          Infinity,
          waitUntil((self) => self.count++ < n),
        ),
      ]);
      playGame(createGame(prefab(Loop())));
    },
  },
  'assets held in fields': {
    maximum: 100_000,
    expectedError: /Over 100000 assets/,
    run(n) {
      const Look = component('Look', { cosmetic: true, fields: { held: asset<object>() } });
      const start = (world: World): void => void createArray(n, () => (world.find('dot')!.get(Look).held = {}));
      playGame(createGame(prefab('dot', Look()), { start }));
    },
  },
  'cells in a side of a chunk': { maximum: 256, expectedError: /1 to 256 cells/, run: (n) => playChunks(n, 1) },
  'chunks in the radius': { maximum: 32, expectedError: /to 32 chunks/, run: (n) => playChunks(8, n) },
  'quads in a frame': {
    maximum: 2 ** 20,
    expectedError: /more than 1048576/,
    run(n) {
      const Spray = component('Spray', {
        draw(_, draw) {
          draw.space = 'screen';
          for (let i = 0; i < n; i++) draw.rect(i % 400, 0, 1, 1, 0xffffff);
        },
      });
      const game = createGame(prefab(Spray()));
      new Stage(game.view, 960, 540).draw(createWorld(game, { cosmetics: true }));
    },
  },
  'pixels in a side of a frame': { maximum: 16_384, expectedError: /16384/, run: (n) => renderFrame(n, 16) },
  'rows of 8,192 pixels in a frame': { maximum: 8192, expectedError: /67108864/, run: (n) => renderFrame(8192, n) },
};

async function renderFrame(width: number, height: number): Promise<void> {
  const { Compositor, encodePng } = await import('../../render-node-canvas/src/index.ts');
  // At 8,192 pixels this is past the size of a texture, so it is baked smaller and stretched.
  const game = createGame(prefab(Sprite(paint(500, 500, (ctx) => ctx.fillRect(0, 0, 500, 500)))));
  const quads = new Stage(game.view, width, height).draw(createWorld(game, { cosmetics: true }));
  encodePng((await Compositor.create()).render(quads));
}
