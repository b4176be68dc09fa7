import type { Log } from '#core';
import { createElement, setText } from '../../dom/elements.ts';
import { parseCommentedLog } from '../time/commented-log.ts';
import type { TimeTravelController } from '../time/time-travel-controller.ts';
import type { Tools } from '../tools.ts';
import { type Command, type Commands, formatKeyNames, SPEEDS } from './commands.ts';
import {
  formatTime,
  createIcon,
  createIconButton,
  type IconName,
  createSelect,
  createTextButton,
  ChangeDetector,
} from './widgets.ts';

type Status = readonly [tone: 'live' | 'plain' | 'ghost' | 'bad', text: string];

/** The highest-priority status of the recording. */
function getStatus({ scrubber, isOwnRun }: TimeTravelController): Status {
  if (!scrubber) return ['live', 'Recording'];
  const { prescanResults, log, nondeterministicTick } = scrubber;
  const { error, firstDivergentTick, lastScannedTick } = prescanResults;
  if (error) return ['bad', `The game throws at tick ${error.tick}`];
  if (nondeterministicTick !== undefined)
    return ['bad', `Seeking gave another hash at tick ${nondeterministicTick}: run retick verify`];
  if (firstDivergentTick !== undefined)
    return ['ghost', `Differs from the recorded play by tick ${firstDivergentTick}`];
  if (!scrubber.isPrescanComplete)
    return ['plain', `Reading ahead, ${Math.floor((100 * lastScannedTick) / log.ticks)}%`];
  return ['plain', isOwnRun ? 'This run' : log.file];
}

/** The row of buttons over the timeline. */
export class Transport {
  readonly element: HTMLElement;
  readonly #tools: Tools;
  readonly #play: HTMLButtonElement;
  readonly #takeOver: HTMLButtonElement;
  readonly #clearGhost: HTMLButtonElement;
  readonly #speed: HTMLSelectElement;
  readonly #historySelect: HTMLSelectElement;
  readonly #time = createElement('b', '');
  readonly #tick = createElement('span', 'rt-dim');
  readonly #status = Object.assign(createElement('span', 'rt-status'), { role: 'status', ariaLabel: 'Recording' });
  readonly #playbackChange = new ChangeDetector();
  readonly #historyChange = new ChangeDetector();

  constructor(tools: Tools, commands: Commands) {
    const { timeTravel } = tools;
    this.#tools = tools;
    const button = (command: Command, name?: IconName): HTMLButtonElement => {
      const title = `${command.label} (${formatKeyNames(command).join(' ')})`;
      const run = (): void => tools.runAction(command.run);
      return name ? createIconButton(name, command.label, run, title) : createTextButton(command.label, run, title);
    };
    this.#play = button(commands.play, 'pause');
    this.#play.classList.add('rt-play');
    this.#takeOver = button(commands.takeOver);
    this.#takeOver.classList.add('rt-primary');
    this.#clearGhost = button(commands.clearGhost);
    this.#speed = createSelect('Speed', (value) => (timeTravel.speed = Number(value)));
    this.#speed.append(...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed))));
    this.#historySelect = createSelect('Earlier recordings', (index) => this.#reopen(Number(index)));
    // On a closed list these keys would choose an option, and so open a recording.
    this.#historySelect.addEventListener('keydown', (event) => {
      if (event.ctrlKey || event.metaKey || !/^(?:.|Arrow(?:Up|Down)|Page(?:Up|Down)|Home|End)$/u.test(event.key))
        return;
      if (this.#historySelect.matches(':open')) return;
      event.preventDefault();
      this.#historySelect.showPicker();
    });
    const steps = [button(commands.start, 'start'), button(commands.back, 'back'), this.#play];
    steps.push(button(commands.forward, 'forward'), button(commands.end, 'end'));
    const files = [this.#historySelect, button(commands.newRun), button(commands.open), button(commands.save)];
    this.element = createElement(
      'div',
      'rt-transport',
      createElement('div', 'rt-steps', ...steps),
      this.#speed,
      createElement('span', 'rt-clock', this.#time, this.#tick),
      this.#takeOver,
      button(commands.markFrame),
      this.#status,
      this.#clearGhost,
      ...files,
    );
  }

  update(log: Log): void {
    const { timeTravel } = this.#tools;
    const { scrubber, world, history } = timeTravel;
    const isPlaying = scrubber?.isPlaying ?? true;
    if (this.#playbackChange.hasChanged(isPlaying, scrubber === undefined, timeTravel.speed)) {
      this.#play.replaceChildren(createIcon(isPlaying ? 'pause' : 'play'));
      this.#play.ariaLabel = isPlaying ? 'Pause' : 'Play';
      this.#takeOver.ariaDisabled = String(!scrubber);
      this.#speed.value = String(timeTravel.speed);
    }
    this.#clearGhost.hidden = !timeTravel.ghost.path;
    // Suppresses screen reader announcements of the prescan progress.
    this.#status.ariaBusy = String(scrubber?.isPrescanComplete === false);
    setText(this.#time, formatTime(world.tick));
    setText(this.#tick, `${world.tick} / ${log.ticks}`);
    const [tone, text] = getStatus(timeTravel);
    if (this.#status.title !== text)
      Object.assign(this.#status, { textContent: text, title: text }).dataset.tone = tone;
    if (!this.#historyChange.hasChanged(history.items)) return;
    const options = history.items.map(
      ({ ticks, why }, index) => new Option(`${formatTime(ticks)}, ${why}`, `${index}`),
    );
    const placeholder = Object.assign(new Option('Earlier', '', true, true), { disabled: true });
    this.#historySelect.replaceChildren(placeholder, ...options);
    this.#historySelect.hidden = options.length === 0;
  }

  #reopen(index: number): void {
    const { timeTravel, runAction } = this.#tools;
    const { text, file, ticks } = timeTravel.history.items[index];
    this.#historySelect.value = '';
    runAction(() => timeTravel.open(parseCommentedLog(text, file), ticks));
  }
}
