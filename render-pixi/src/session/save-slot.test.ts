import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { GameError, Recorder } from '#core';
import { SaveSlot } from './save-slot.ts';
import game from './testing/game.ts';

const HEADER = { $format: 1, $game: 'toy', $version: 1, $level: 'room' };
const createSave = (coins) => ({ ...HEADER, 'purse.coins': coins, 'purse.jumps': 0 });

function createStorage(initialSave?) {
  const storage = {
    text: initialSave && JSON.stringify(initialSave),
    isFull: false,
    read: () => storage.text,
    write: (value) => !storage.isFull && ((storage.text = JSON.stringify(value)), true),
    getCoins: () => storage.text && JSON.parse(storage.text)['purse.coins'],
  };
  return storage;
}

/** A browser tab: one slot and one live run, wired as `GameHost` wires them. */
class Tab {
  constructor(storage) {
    this.slot = new SaveSlot(storage, (work) => work());
    this.restart();
  }
  restart(save?) {
    this.run = new Recorder(game, { save: save && this.slot.refreshSave(save, this.run.world) });
    this.slot.trackRun(this.run);
  }
  loadSave() {
    return this.slot.loadState(this.run.world).save;
  }
  earnAndStore(coins) {
    this.run.command('earn', coins);
    this.run.step();
    return this.slot.writeSave(this.run, this.run.world.save());
  }
}

test('a run owns a save that it started from or wrote, and a restart does not', () => {
  const storage = createStorage(createSave(500));
  const tab = new Tab(storage);
  expect(tab.earnAndStore(1)).toBe('conflict');
  tab.restart(tab.loadSave());
  expect([tab.earnAndStore(1), tab.earnAndStore(1)]).toEqual(['written', 'written']);
  tab.restart();
  expect([tab.earnAndStore(0), storage.getCoins()]).toEqual(['conflict', 502]);
});

test("a restart from the owner's current state inherits ownership, and one from an earlier save does not", () => {
  const storage = createStorage(createSave(500));
  const tab = new Tab(storage);
  const earlierSave = tab.loadSave();
  tab.restart(earlierSave);
  tab.run.command('earn', 5);
  tab.run.step();
  tab.restart(tab.run.world.save());
  expect(tab.earnAndStore(1)).toBe('written');
  tab.restart(earlierSave);
  expect([tab.earnAndStore(1), storage.getCoins()]).toEqual(['conflict', 506]);
});

test('an authorisation covers one run, and only the save that the page has seen', () => {
  const storage = createStorage(createSave(500));
  const tab = new Tab(storage);
  tab.loadSave();
  tab.slot.authoriseRun(tab.run);
  tab.restart();
  expect(tab.earnAndStore(1)).toBe('conflict');
  storage.write(createSave(600));
  tab.slot.authoriseRun(tab.run);
  expect(tab.earnAndStore(1)).toBe('conflict');
  tab.loadSave();
  tab.slot.authoriseRun(tab.run);
  expect([tab.earnAndStore(1), storage.getCoins()]).toEqual(['written', 3]);
});

test('a failed write keeps ownership', () => {
  const storage = createStorage(createSave(500));
  const tab = new Tab(storage);
  tab.restart(tab.loadSave());
  storage.isFull = true;
  expect(tab.earnAndStore(1)).toBe('unavailable');
  storage.isFull = false;
  expect([tab.earnAndStore(1), storage.getCoins()]).toEqual(['written', 502]);
});

test.each([
  ['{"purse.coins": 1', 'damaged'],
  ['', 'damaged'],
  ['null', 'damaged'],
  ['{"purse.coins": "many"}', 'damaged'],
  ['{"$version": 9}', 'newer'],
  ['{"$format": 2}', 'newer'],
])('%j is %s, and not even a new game overwrites it', (text, expected) => {
  const storage = Object.assign(createStorage(), { text });
  const tab = new Tab(storage);
  tab.slot.authoriseRun(tab.run);
  expect([tab.earnAndStore(1), storage.text]).toEqual([expected, text]);
});

test('erasing a save that changed since it was loaded fails once', () => {
  const storage = createStorage(createSave(500));
  const tab = new Tab(storage);
  tab.loadSave();
  storage.write(createSave(600));
  expect([tab.slot.eraseSave(), storage.getCoins()]).toEqual(['conflict', 600]);
  expect([tab.slot.eraseSave(), storage.text]).toEqual(['written', undefined]);
});

test('without a new game, no interleaving of two tabs reduces the stored coins', async () => {
  const actions = {
    load: (tab) => void (tab.loadedSave = tab.loadSave()),
    continue: (tab) => tab.restart(tab.loadedSave),
    restart: (tab) => tab.restart(),
    carryOver: (tab) => tab.restart(tab.run.world.save()),
    store: (tab, coins) => tab.earnAndStore(coins),
  };
  const step = fc.tuple(fc.nat(1), fc.constantFrom(...Object.keys(actions), 'store'), fc.nat(9));
  await fc.assert(
    fc.property(fc.array(step, { maxLength: 30, size: 'max' }), (steps) => {
      const storage = createStorage();
      const tabs = [new Tab(storage), new Tab(storage)];
      for (const [tabIndex, name, coins] of steps) {
        const previousCoins = storage.getCoins() ?? 0;
        actions[name](tabs[tabIndex], coins);
        expect(storage.getCoins() ?? 0).toBeGreaterThanOrEqual(previousCoins);
      }
    }),
    { numRuns: 100 },
  );
});

test('a restart after a run whose save is refused succeeds, and does not inherit ownership', () => {
  const storage = createStorage(createSave(500));
  const tab = new Tab(storage);
  tab.restart(tab.loadSave());
  vi.spyOn(console, 'warn').mockImplementationOnce(() => {});
  vi.spyOn(Object.getPrototypeOf(tab.run.world), 'save').mockImplementationOnce(() => {
    throw new GameError('over the limit');
  });
  tab.restart();
  expect([tab.earnAndStore(1), storage.getCoins()]).toEqual(['conflict', 500]);
});
