import { clamp, TICKS_PER_SECOND } from '#core';
import type { TimeTravelController } from '../time/time-travel-controller.ts';
import type { Tools } from '../tools.ts';
import { getFocusKind, isKeyReserved } from './key-routing.ts';
import { markFrame } from './marks-panel.ts';

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];

/** An action triggered by a key or a button. */
export interface Command {
  readonly label: string;
  /** A `KeyboardEvent.key` in lower case, so that it follows the layout. The first is the one that is shown. */
  readonly keys: readonly string[];
  run(): unknown;
}

/** The dock operations that commands invoke. */
export interface DockControls {
  zoom(factor: number): void;
  chooseFile(): void;
  showTab(title: string): void;
  close(): void;
}

const KEY_NAMES = new Map([
  [' ', 'Space'],
  ['arrowleft', '←'],
  ['arrowright', '→'],
  ['pageup', 'Page Up'],
  ['pagedown', 'Page Down'],
  ['escape', 'Esc'],
]);

/** The display names of the keys in a command's first chord. */
export function formatKeyNames({ keys: [chord] }: Command): string[] {
  return chord.split(/(?<=shift)\+/).map((key) => KEY_NAMES.get(key) ?? key[0].toUpperCase() + key.slice(1));
}

function playOrPause(timeTravel: TimeTravelController): unknown {
  const { scrubber, world } = timeTravel;
  if (!scrubber || scrubber.isPlaying) return timeTravel.pause();
  const isAtEnd = world.tick >= scrubber.log.ticks;
  if (isAtEnd && timeTravel.isOwnRun) return timeTravel.resumeLivePlay();
  if (isAtEnd) scrubber.seek(0);
  return (scrubber.isPlaying = true);
}

function seekMark(timeTravel: TimeTravelController, direction: -1 | 1): void {
  const { log } = timeTravel.pause();
  const { tick } = timeTravel.world;
  const ticks = log.entries.flatMap((entry) => (entry.kind === 'frame' || entry.kind === 'expect' ? entry.tick : []));
  const next =
    direction < 0 ? ticks.findLast((markTick) => markTick < tick) : ticks.find((markTick) => markTick > tick);
  if (next !== undefined) timeTravel.seek(next);
}

export type Commands = ReturnType<typeof createCommands>;

export function createCommands(tools: Tools, dock: DockControls) {
  const { timeTravel } = tools;
  const createCommand = (label: string, keys: string[], run: () => unknown): Command => ({ label, keys, run });
  const step = (ticks: number): void => {
    const scrubber = timeTravel.pause();
    scrubber.seek((scrubber.isSeekComplete ? scrubber.world.tick : scrubber.targetTick) + ticks);
  };
  const changeSpeed = (offset: number): number =>
    (timeTravel.speed = SPEEDS[clamp(SPEEDS.indexOf(timeTravel.speed) + offset, 0, SPEEDS.length - 1)]);
  return {
    play: createCommand('Play or pause', [' '], () => playOrPause(timeTravel)),
    takeOver: createCommand('Take over', ['enter'], async () => {
      await timeTravel.resumeLivePlay();
      tools.session.element.focus();
    }),
    back: createCommand('Back one tick', ['arrowleft', ','], () => step(-1)),
    forward: createCommand('Forward one tick', ['arrowright', '.'], () => step(1)),
    backSecond: createCommand('Back one second', ['shift+arrowleft'], () => step(-TICKS_PER_SECOND)),
    forwardSecond: createCommand('Forward one second', ['shift+arrowright'], () => step(TICKS_PER_SECOND)),
    start: createCommand('Go to the start', ['home'], () => timeTravel.seek(0)),
    end: createCommand('Go to the end', ['end'], () => timeTravel.seek(Infinity)),
    previousMark: createCommand('Previous mark', ['pageup'], () => seekMark(timeTravel, -1)),
    nextMark: createCommand('Next mark', ['pagedown'], () => seekMark(timeTravel, 1)),
    slower: createCommand('Slower', ['['], () => changeSpeed(-1)),
    faster: createCommand('Faster', [']'], () => changeSpeed(1)),
    zoomOut: createCommand('Zoom out', ['-'], () => dock.zoom(2)),
    zoomIn: createCommand('Zoom in', ['+', '='], () => dock.zoom(0.5)),
    markFrame: createCommand('Mark frame', ['f'], () => markFrame(tools)),
    save: createCommand('Save', ['s'], () => tools.saveLog()),
    saveAs: createCommand('Save as', ['shift+s'], () => tools.saveLog(true)),
    repair: createCommand('Repair the log', ['r'], () => tools.repair.run()),
    open: createCommand('Open', ['o'], () => dock.chooseFile()),
    newRun: createCommand('New run', ['n'], () => timeTravel.startNewRun()),
    clearGhost: createCommand('Clear ghost', ['g'], () => timeTravel.ghost.clear()),
    colliders: createCommand('Show colliders', ['c'], () => (tools.session.frame.debug = !tools.session.frame.debug)),
    inspect: createCommand('Inspect', ['i'], () => dock.showTab('Inspect')),
    tuning: createCommand('Tuning', ['t'], () => dock.showTab('Tuning')),
    marks: createCommand('Marks', ['m'], () => dock.showTab('Marks')),
    keys: createCommand('Keys', ['?'], () => dock.showTab('Keys')),
    close: createCommand('Close the tools', ['escape'], () => dock.close()),
  };
}

/** The command for `event`, unless the focused element handles that key itself. */
export function findCommand(commands: Commands, event: KeyboardEvent): Command | undefined {
  const { ctrlKey, metaKey, altKey, shiftKey, target } = event;
  const key = event.key.toLowerCase();
  // Many layouts type a bracket with AltGr, which Windows reports as Control and Alt.
  if ((ctrlKey || metaKey || altKey) && !event.getModifierState('AltGraph')) return undefined;
  if (isKeyReserved(getFocusKind(target), key)) return undefined;
  const find = (chord: string): Command | undefined => Object.values(commands).find(({ keys }) => keys.includes(chord));
  return (shiftKey ? find(`shift+${key}`) : undefined) ?? find(key);
}
