import type { Incident } from './recording.ts';
import type { Plan, Step } from './steps.ts';

/** An incident that only one of the two runs has. Its tick is that run's. */
export interface IncidentChange extends Incident {
  readonly change: 'gained' | 'lost';
}

/** Two incidents of one name are the same if they are this close along the route. */
const MATCH_TICKS = 120;

/** Lists the incidents that playing `plan` gains or loses, in the order of the route. */
export function compareIncidents(
  reference: readonly Incident[],
  actual: readonly Incident[],
  steps: readonly Step[],
  plan: Plan,
): IncidentChange[] {
  const toReferenceTick = createTickMap(steps, plan);
  const entries = [
    ...reference.map((incident) => ({ incident, change: 'lost' as const, tick: incident.tick })),
    ...actual.map((incident) => ({ incident, change: 'gained' as const, tick: toReferenceTick(incident.tick) })),
  ].sort((a, b) => a.tick - b.tick);
  const matched = new Set<object>();
  for (const group of Map.groupBy(entries, ({ incident }) => `${incident.kind} ${incident.name}`).values()) {
    // Closest pairs first, so that an extra incident does not take the partner of its neighbour.
    const pairs = [];
    for (const [index, first] of group.entries()) {
      for (let next = index + 1; next < group.length && group[next].tick - first.tick <= MATCH_TICKS; next++)
        if (group[next].change !== first.change) pairs.push([first, group[next]]);
    }
    for (const [first, second] of pairs.sort((a, b) => a[1].tick - a[0].tick - (b[1].tick - b[0].tick))) {
      if (!matched.has(first) && !matched.has(second)) matched.add(first).add(second);
    }
    // A coin that is collected on the way back and not on the way out is still the same coin.
    const getLocation = ({ incident: { level, x, y } }: (typeof group)[number]): string => `${level} ${x} ${y}`;
    for (const colocated of Map.groupBy(
      group.filter((entry) => !matched.has(entry)),
      getLocation,
    ).values()) {
      if (colocated.length === 2 && colocated[0].change !== colocated[1].change)
        matched.add(colocated[0]).add(colocated[1]);
    }
  }
  return entries.flatMap((entry) => (matched.has(entry) ? [] : { ...entry.incident, change: entry.change }));
}

/** Maps a tick of the repaired run to the same moment of the reference. */
function createTickMap(steps: readonly Step[], plan: Plan): (tick: number) => number {
  const referenceTicks = [0];
  for (const [index, { length, insertion }] of plan.entries()) {
    const step = steps[index];
    for (let tick = 0; tick < (insertion?.length ?? 0); tick++) referenceTicks.push(step.start);
    for (let tick = 1; tick <= length; tick++) referenceTicks.push(step.start + (tick * step.length) / length);
  }
  return (tick) => referenceTicks[tick];
}
