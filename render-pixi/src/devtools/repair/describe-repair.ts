import type { RepairState } from './repair-controller.ts';

const MAX_LISTED_CHANGES = 12;

/** The heading and the detail lines for `state`. */
export function describeRepair(state: RepairState): string[] {
  if (state.status === 'idle') return [];
  if (state.status === 'available') return ['The edit breaks this log', `Under the new code, ${state.cause}.`];
  if (state.status === 'running') {
    const { phase = 'searching', ticks = 0 } = state.progress ?? {};
    const activity = phase === 'searching' ? 'Following the earlier route' : 'Minimising the edits';
    return ['Repairing…', `${activity}: ${ticks.toLocaleString('en')} ticks simulated.`];
  }
  const { result } = state;
  if (result.blocked) {
    const { tick, line, cause, isBudgetExhausted } = result.blocked;
    return [
      `Not repaired: the route is blocked at tick ${tick}${line === undefined ? '' : `, line ${line}`}`,
      cause,
      ...(isBudgetExhausted ? ['The search exhausted its budget.'] : []),
      'The earlier route is white and the best attempt is red. The log is unchanged.',
    ];
  }
  const { editCount, changes } = result;
  const changeLines = changes
    .slice(0, MAX_LISTED_CHANGES)
    .map(
      ({ change, kind, name, tick }) => `${change === 'gained' ? 'Gained' : 'Lost'}: ${kind} ${name}, at tick ${tick}`,
    );
  if (changes.length > MAX_LISTED_CHANGES) changeLines.push(`And ${changes.length - MAX_LISTED_CHANGES} more.`);
  return [
    `Repaired, with ${editCount} ${editCount === 1 ? 'edit' : 'edits'} to the input`,
    ...(changes.length > 0 ? changeLines : ['No event or contact is gained or lost.']),
    'Save to keep it. The original is under Earlier.',
  ];
}
