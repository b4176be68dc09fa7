import type { Howl } from 'howler';
import { clamp, GameError } from '#core';
import { formatSuggestion, validateOptions } from '#core/state';
import { createDisposer } from '../dom/listeners.ts';
import { StorageEntry } from '../dom/storage.ts';
import type { Session } from '../session/types.ts';
import type { MenuItem } from '../session/menus/types.ts';
import type { Sound, SoundFile, SoundOptions } from './types.ts';

const DEFAULT_VOLUME = 0.7;

/** Plays event sounds and music, and adds a Sound toggle to the toolbar. Event sounds are muted during attract mode. */
export function addSound(session: Session, options: SoundOptions): Sound {
  validateOptions('addSound', options, { events: true, music: true });
  return new SessionSound(session, options);
}

/** Browsers queue audio played before the first user gesture, and would then play it all at once. */
const isUnlocked = (): boolean => navigator.userActivation.hasBeenActive;

/** One audio file, loaded asynchronously and silent until then. */
class Track {
  howl: Howl | undefined;
  readonly #baseVolume: number;
  #isDisposed = false;

  constructor(sound: SoundFile, loop: boolean) {
    if (typeof sound === 'object' && !(sound instanceof URL))
      validateOptions('SoundFile', sound, { file: true, volume: true });
    const { file, volume = 1 } = sound instanceof URL ? { file: sound } : sound;
    if (!(file instanceof URL)) {
      throw new GameError(
        `A sound file must be a URL, such as new URL('./jump.wav', import.meta.url), got ${JSON.stringify(sound)}.`,
      );
    }
    this.#baseVolume = volume;
    const onloaderror = (_: number, cause: unknown): void => console.error(`Failed to load sound ${file}: ${cause}`);
    void import('howler').then(({ default: howler }) => {
      if (!this.#isDisposed) this.howl = new howler.Howl({ src: file.href, loop, onloaderror });
    });
  }

  /** Applies `volume` and returns the `Howl`, or `undefined` if it has not loaded. */
  applyVolume(volume: number): Howl | undefined {
    if (this.howl?.state() !== 'loaded') return undefined;
    const level = clamp(volume * this.#baseVolume, 0, 1);
    if (this.howl.volume() !== level) this.howl.volume(level);
    return this.howl;
  }

  dispose(): void {
    this.#isDisposed = true;
    this.howl?.unload();
  }
}

class SessionSound implements Sound {
  readonly #effects: ReadonlyMap<string, Track>;
  readonly #storage: StorageEntry;
  readonly #toggle: HTMLElement;
  /** Each sound plays at most once per frame, since simultaneous copies would sum in amplitude. */
  readonly #playedThisFrame = new Set<string>();
  #settings: { readonly volume: number; readonly muted: boolean };
  #music: Track | undefined;
  #isMusicPlaying = false;

  constructor(session: Session, { events = {}, music }: SoundOptions) {
    this.#storage = new StorageEntry(session.game.id, 'sound');
    const { volume, muted } = this.#storage.readSettings();
    this.#settings = {
      volume: typeof volume === 'number' ? clamp(volume, 0, 1) : DEFAULT_VOLUME,
      muted: muted === true,
    };
    this.#effects = new Map(Object.entries(events).map(([name, file]) => [name, new Track(file, false)]));
    this.setMusic(music);
    this.#toggle = session.toolbar.toggle('Sound', !this.muted, (isOn) => (this.muted = !isOn));
    session.on('*', ({ name }) => this.#effects.has(name) && !session.botIsPlaying && this.play(name));
    session.onFrame(() => {
      this.#playedThisFrame.clear();
      this.#syncMusic();
    });
    document.addEventListener('visibilitychange', () => this.#syncMusic(), { signal: session.signal });
    createDisposer(session.signal, () => [...this.#effects.values(), this.#music].forEach((track) => track?.dispose()));
  }

  get volume(): number {
    return this.#settings.volume;
  }

  set volume(volume: number) {
    this.#storage.write((this.#settings = { ...this.#settings, volume: clamp(volume, 0, 1) }));
  }

  get muted(): boolean {
    return this.#settings.muted;
  }

  set muted(muted: boolean) {
    this.#storage.write((this.#settings = { ...this.#settings, muted }));
    this.#toggle.ariaPressed = String(!muted);
    if (muted) for (const track of this.#effects.values()) track.applyVolume(0)?.stop();
  }

  get menuItem(): MenuItem {
    return {
      label: 'Volume',
      detail: this.muted ? 'Muted' : `${Math.round(this.volume * 100)}%`,
      select: () => (this.muted = !this.muted),
      adjust: (direction) => {
        this.muted = false;
        this.volume = Math.round(this.volume * 10 + direction) / 10;
      },
    };
  }

  play(name: string): void {
    const track = this.#effects.get(name);
    if (!track) throw new GameError(`Unknown sound "${name}". ${formatSuggestion(name, this.#effects.keys())}`);
    if (this.muted || !isUnlocked() || this.#playedThisFrame.has(name)) return;
    this.#playedThisFrame.add(name);
    track.applyVolume(this.volume)?.play();
  }

  setMusic(music: SoundFile | undefined): void {
    this.#music?.dispose();
    this.#music = music && new Track(music, true);
    this.#isMusicPlaying = false;
  }

  #syncMusic(): void {
    const howl = this.#music?.applyVolume(this.volume);
    const shouldPlay = !this.muted && !document.hidden && isUnlocked();
    if (!howl || shouldPlay === this.#isMusicPlaying) return;
    this.#isMusicPlaying = shouldPlay;
    if (shouldPlay) howl.play();
    else howl.pause();
  }
}
