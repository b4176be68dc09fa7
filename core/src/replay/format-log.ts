import type { ActionSet, InputFrame } from '../input/index.ts';
import { formatCondition, formatValue } from './condition.ts';
import { type Entry, type Log, LOG_VERSION, type Size } from './log.ts';

const formatSize = ({ width, height }: Size): string => `${width}x${height}`;

/** Returns the text of a log file. A `Log` has no comments; to preserve them, edit the original text instead. */
export function formatLog({ game, level, seed, ticks, save, entries }: Log): string {
  const lines = [`retick-replay ${LOG_VERSION}`, `game ${game}`];
  if (level !== undefined) lines.push(`level ${/[#"\n\r]|^\s|\s$/.test(level) ? JSON.stringify(level) : level}`);
  if (seed !== 0) lines.push(`seed ${seed}`);
  lines.push(`ticks ${ticks}`);
  if (save !== undefined) lines.push(`load ${JSON.stringify(save)}`);
  let isInHeader = true;
  for (const entry of entries) {
    if (isInHeader && entry.kind !== 'set' && entry.kind !== 'view') {
      isInHeader = false;
      lines.push('');
    }
    lines.push(formatEntry(entry));
  }
  return `${lines.join('\n')}\n`;
}

export function formatEntry(entry: Entry): string {
  switch (entry.kind) {
    case 'input':
      return `${entry.count} ${entry.held}`;
    case 'set':
      return `set ${entry.name} ${entry.value}`;
    case 'view':
      return `view ${formatSize(entry.size)}`;
    case 'do':
      return `do ${entry.command.map(formatValue).join(' ')}`;
    case 'expect':
      return `expect ${formatCondition(entry.condition)}`;
    case 'frame':
      return `frame ${entry.name}${entry.size ? ` ${formatSize(entry.size)}` : ''}${entry.debug ? ' debug' : ''}`;
    case 'check':
      return `check ${entry.hash}`;
  }
}

/** Formats `frame` as the action list of an input line. */
export function formatHeld({ labels, actions }: ActionSet, frame: InputFrame): string {
  const words = labels.flatMap((label, index) =>
    frame[index] === 0 ? [] : actions[index].kind === 'button' ? label : `${label}=${frame[index]}`,
  );
  return words.join(' ') || '-';
}
