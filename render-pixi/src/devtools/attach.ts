import { decodeText } from '#core/state';
import type { Session } from '../session/types.ts';
import { registerConsoleFormatter } from './console-formatter.ts';
import { Devtools, type DevtoolsOptions } from './devtools.ts';
import { type PersistedState, loadPersistedState, persistOnUnload } from './time/persisted-state.ts';
import { hasUserInput, toArchivedRecording } from './time/recording-history.ts';

async function computeDigest(text: string): Promise<string> {
  return new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(text))).join();
}

function captureState({ timeTravel, isOpen }: Devtools, launchDigest: string): PersistedState {
  const { log, scrubber, world, isOwnRun, history } = timeTravel;
  const current = scrubber || hasUserInput(log) ? toArchivedRecording(log, 'before the page reloaded') : undefined;
  return {
    current,
    tick: scrubber?.targetTick ?? world.tick,
    isOwnRun: isOwnRun || !scrubber,
    isOpen,
    shelf: history.items,
    opening: launchDigest,
  };
}

/** Restores the tick that was displayed before the page reloaded. */
async function restoreState(tools: Devtools, { current, tick, isOwnRun }: PersistedState): Promise<void> {
  const { timeTravel } = tools;
  if (!current) return tools.open();
  await tools.openLog(current.text, current.file, tick);
  timeTravel.isOwnRun = isOwnRun;
  timeTravel.history.items = timeTravel.history.items.filter((item) => item !== current);
}

/** Adds the timeline, the inspector and the tuning panel to a full-page session. */
export async function attachDevtools(session: Session, options: DevtoolsOptions): Promise<Devtools> {
  registerConsoleFormatter();
  const { replay } = options;
  const { id } = session.game;
  const text = replay && decodeText(await replay.read(replay.file), replay.file);
  const launchDigest = await computeDigest(`${location.search} ${text}`);
  const tools = new Devtools(session, options);
  const persistedState = loadPersistedState(id);
  const { history } = tools.timeTravel;
  history.items = persistedState?.shelf ?? [];
  if (persistedState?.current) history.add(persistedState.current);
  persistOnUnload(id, () => captureState(tools, launchDigest), session.signal);

  // With the tools closed, a page reload is a restart, and the recording is only archived.
  if (persistedState?.isOpen && persistedState.opening === launchDigest)
    await tools.runAction(() => restoreState(tools, persistedState));
  else if (replay) await tools.runAction(async () => ((await tools.openLog(text!, replay.file)).isPlaying = true));
  return tools;
}
