import type { Edge, Edges } from '../physics/index.ts';
import { GameError, formatSuggestion, validateOptions } from '../state/index.ts';

const EDGE_KINDS: readonly Edge[] = ['wall', 'pit', 'open'];

/** Throws if the `edges` option of the function `owner` has an unknown side or value. */
export function validateEdges(owner: string, edges: Partial<Edges> | undefined): void {
  validateOptions(`${owner}: edges`, edges, { left: true, right: true, top: true, bottom: true });
  for (const [side, edge] of Object.entries(edges ?? {})) {
    if (edge === undefined || EDGE_KINDS.includes(edge)) continue;
    throw new GameError(`${owner}: edges.${side} cannot be "${edge}". ${formatSuggestion(String(edge), EDGE_KINDS)}`);
  }
}
