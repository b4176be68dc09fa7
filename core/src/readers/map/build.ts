import { DEFAULT_EDGES, createOneWayTops, type Level, type Placement } from '../../levels/index.ts';
import { addPlacement } from '../add-placement.ts';
import { createArtLayers, type ArtCache } from './art.ts';
import { openBorders } from './borders.ts';
import { buildCollision, type TileChooser } from './collision.ts';
import { findObjectRule, addObjectPlacements } from './placements.ts';
import type { LdtkRules } from './rules.ts';
import type { MapDocument } from './map-document.ts';
import { listCollisionRules, matchesSelector } from './select.ts';

/** Applies rules to a map document. */
export function buildLevel(mapDocument: MapDocument, rules: LdtkRules, artCache: ArtCache): Level {
  const placements: Placement[] = [];
  const add = (placement: Placement): number => addPlacement(placements, placement, mapDocument.file);
  const rankedRules = listCollisionRules(rules);
  const chooseTile: TileChooser = (ruleTarget) =>
    findObjectRule(rules, ruleTarget)
      ? undefined
      : rankedRules.find(({ selector }) => matchesSelector(selector, ruleTarget))?.tile;
  const { grid, layers } = buildCollision(mapDocument, chooseTile, add);
  // Registers every rule's tile kind, because gameplay can set a kind that the level does not start with.
  for (const { tile } of rankedRules) grid.getKindIndex(tile, tile.shapes);
  addObjectPlacements(mapDocument, rules, add);
  for (const platform of createOneWayTops(grid)) add(platform);
  const edges = { ...DEFAULT_EDGES, ...rules.edges };
  const borders = rules.neighbours ? openBorders(mapDocument, grid, edges, add) : { edges };
  return {
    ...grid,
    ...borders,
    placements,
    background: mapDocument.background,
    layers: createArtLayers(mapDocument, rules, artCache, layers),
  };
}
