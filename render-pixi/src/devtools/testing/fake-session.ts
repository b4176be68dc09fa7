import { type Game, type NamedInput, Recorder } from '#core';
import type { Session } from '../../session/types.ts';
import { TimeTravelController } from '../time/time-travel-controller.ts';

/** A `TimeTravelController` on a session that has no DOM and no frame loop. `play` steps its live run. */
export function createTimeTravel(game: Game) {
  const host = {
    recorder: new Recorder(game, { cosmetics: true }),
    isPaused: false,
    guard: (work: () => unknown) => work(),
    takeOver: (recorder: Recorder) => void (host.recorder = recorder),
    announce() {},
    closeMenus() {},
    show() {},
    showError() {},
  };
  const restart = (): void => host.takeOver(new Recorder(host.recorder.world.game, { cosmetics: true }));
  const messages: string[] = [];
  const timeTravel = new TimeTravelController({ game, host, restart } as unknown as Session, (text) =>
    messages.push(text),
  );
  const play = (tickCount: number, input: NamedInput = {}): void => {
    for (let tick = 0; tick < tickCount; tick++) host.recorder.step(input);
  };
  return { timeTravel, host, messages, play };
}
