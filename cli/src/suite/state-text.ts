import { type Change, diffStates, InputError, type Simulation, type State, type StateValue } from '#core';
import { findTunedValue } from '#core/world';
import { decodeText, splitLines } from '#core/state';
import { type ChangeRow, listChangeRows } from '../state-diff/change-rows.ts';
import { isZero, getProbeOwner } from '../state-diff/match-objects.ts';

/** The gameplay state behind one golden frame. */
export interface FrameState {
  readonly state: State;
  readonly hash: string;
  /** They only explain a failure, and never cause one. */
  readonly tunables?: Readonly<Record<string, number>>;
}

const TUNABLE = 'tunable ';

export function captureFrameState(world: Simulation): FrameState {
  const tunables = world.game.tunables
    .filter(({ listed }) => listed)
    .map((tunable) => [tunable.name, findTunedValue(world, tunable) ?? tunable.initial]);
  return { state: world.describe(), hash: world.hash(), tunables: Object.fromEntries(tunables) };
}

/** The first line of a state file. It is also the proof that Retick wrote the golden. */
export function formatStateHeader(frame: string): string {
  return `# The gameplay state in ${frame}.png, written by retick test. Zeros are left out.`;
}

function zeroLike(value: StateValue | undefined): StateValue {
  if (Array.isArray(value)) return [];
  return typeof value === 'number' ? 0 : typeof value === 'boolean' ? false : null;
}

/** A field to a line. The hash comes last, so a file that was cut off is noticed. */
export function formatState(frame: string, { state, hash, tunables = {} }: FrameState): string {
  const fields = Object.entries(state).filter(([, value]) => !isZero(value));
  const lines = fields.map(([probe, value]) => `${probe} = ${JSON.stringify(value)}`);
  const settings = Object.entries(tunables).map(([name, value]) => `${TUNABLE}${name} = ${value}`);
  return [formatStateHeader(frame), ...lines, ...settings, `hash ${hash}`, ''].join('\n');
}

export function parseState(bytes: Uint8Array, file: string): FrameState {
  const state: State = Object.create(null);
  const tunables: Record<string, number> = Object.create(null);
  let hash: string | undefined;
  for (const [index, raw] of splitLines(decodeText(bytes, file)).entries()) {
    const line = raw.trim();
    if (line === '' || line.startsWith('#')) continue;
    hash = /^hash\s+([\da-f]{16})$/i.exec(line)?.[1].toLowerCase();
    if (hash) continue;
    const equals = line.indexOf('=');
    const value = equals > 0 ? parseValue(line.slice(equals + 1)) : undefined;
    if (value === undefined) throw new InputError('this line is not "probe = value".', file, index + 1);
    const name = line.slice(0, equals).trim();
    if (name.startsWith(TUNABLE)) tunables[name.slice(TUNABLE.length)] = Number(value);
    else state[name] = value;
  }
  if (!hash) throw new InputError('does not end with its "hash" line, so it may be cut off.', file);
  return { state, hash, tunables };
}

function parseValue(text: string): StateValue | undefined {
  const isPlain = (value: unknown): boolean => value === null || typeof value !== 'object';
  try {
    const value: unknown = JSON.parse(text);
    return (Array.isArray(value) ? value.every(isPlain) : isPlain(value)) ? (value as StateValue) : undefined;
  } catch {
    return undefined;
  }
}

/** What changed since a state was stored. A side is undefined only where the object or the field does not exist. */
export function listStateChanges(stored: FrameState, now: FrameState): Change[] {
  const owners = new Set(Object.keys(stored.state).map(getProbeOwner));
  return diffStates(stored.state, now.state).flatMap((change) => {
    const { probe, before, after } = change;
    if (before !== undefined && after !== undefined) return change;
    // A new field can lengthen another's probe, or be a choice at its first option. The hash sees through both.
    if (stored.hash === now.hash || isZero(before ?? after)) return [];
    return before === undefined && owners.has(getProbeOwner(probe)) ? { ...change, before: zeroLike(after) } : change;
  });
}

/** The same changes, to be read by a person. */
export function listStateChangeRows(stored: FrameState, now: FrameState): ChangeRow[] {
  return listChangeRows(stored.state, now.state, (state) => listStateChanges({ ...stored, state }, now));
}

/** The tunables that both have, with different values. */
export function listTuningChanges({ tunables: stored = {} }: FrameState, { tunables: now = {} }: FrameState): Change[] {
  return diffStates(stored, now).filter(({ before, after }) => before !== undefined && after !== undefined);
}
