import { type Tile, toTile } from '../../levels/index.ts';
import { GameError, type OptionKeys, validateOptions } from '../../state/index.ts';
import { type MapObject, getOwnProperty, type Properties, type Property } from './object.ts';
import type { MapRules, PropertyTest, Selector } from './rules.ts';
import type { MapDocument, DocumentLayer, DocumentTile } from './map-document.ts';

/** What a rule can match: a palette tile of one layer, or an object. */
export interface RuleTarget {
  readonly layer: DocumentLayer;
  readonly tile?: DocumentTile;
  readonly object?: MapObject;
}

/** A selector, with the name of its rule and the tile that it assigns. */
export interface CollisionRule {
  readonly rule: 'tiles' | 'oneWay' | 'solid';
  readonly selector: Selector;
  readonly tile: Tile;
}

const SELECTOR_KEYS: OptionKeys<Selector> = {
  layer: true,
  type: true,
  layerProperty: true,
  tileProperty: true,
  objectProperty: true,
  intGrid: true,
  hasShapes: true,
};

function toArray<T>(value: T | readonly T[] | undefined): readonly T[] {
  return value === undefined ? [] : Array.isArray(value) ? value : [value as T];
}

/** Whether a property is enabled. Tiled's default property type is string, so the text "false" is disabled. */
export function isPropertyEnabled(value: Property | undefined): boolean {
  return typeof value === 'string' ? !/^\s*(false|0|)\s*$/i.test(value) : Boolean(value);
}

function matchesProperties(test: PropertyTest | undefined, properties: Properties = {}): boolean {
  if (typeof test === 'string') return isPropertyEnabled(getOwnProperty(properties, test));
  return Object.entries(test ?? {}).every(([name, expected]) => {
    const value = getOwnProperty(properties, name);
    return typeof expected === 'boolean'
      ? isPropertyEnabled(value) === expected
      : typeof value !== 'object' && `${value}` === `${expected}`;
  });
}

function includesAny<T>(expected: T | readonly T[] | undefined, actual: readonly T[]): boolean {
  return expected === undefined || toArray(expected).some((value) => actual.includes(value));
}

export function getTargetType({ object, tile }: RuleTarget): string {
  return object?.type ?? tile?.type ?? '';
}

function isDecoration({ layer }: RuleTarget): boolean {
  return layer.kind === 'grid' && layer.isDecoration === true;
}

export function matchesSelector(selector: Selector, ruleTarget: RuleTarget): boolean {
  const { layer, tile, object } = ruleTarget;
  return (
    (!isDecoration(ruleTarget) || selector.tileProperty !== undefined) &&
    includesAny(selector.layer, layer.names) &&
    includesAny(selector.type, [getTargetType(ruleTarget)]) &&
    includesAny(selector.intGrid, tile?.intGrid ?? []) &&
    includesAny(selector.hasShapes, [Boolean(tile?.shapes.length)]) &&
    matchesProperties(selector.layerProperty, layer.properties) &&
    // A tile object inherits its tile's properties, and may override them.
    matchesProperties(selector.tileProperty, tile && (object ?? tile).properties) &&
    matchesProperties(selector.objectProperty, object?.properties)
  );
}

/** The keys of `objects` that can match `ruleTarget`, in lookup order. */
export function listObjectKeys(ruleTarget: RuleTarget): string[] {
  if (isDecoration(ruleTarget)) return [];
  return [ruleTarget.object?.name ?? '', getTargetType(ruleTarget), ...ruleTarget.layer.names].filter(
    (key) => key !== '',
  );
}

export function listRuleTargets({ layers }: MapDocument): RuleTarget[] {
  return layers.flatMap((layer): RuleTarget[] => {
    if (layer.kind === 'grid') return layer.palette.map((tile) => ({ layer, tile }));
    return layer.kind === 'objects' ? layer.objects.map(({ object, tile }) => ({ layer, object, tile })) : [];
  });
}

function validateSelector({ rule, selector }: CollisionRule): void {
  // A selector with no condition would match everything.
  if (typeof selector !== 'object' || Object.values(selector ?? {}).every((value) => value === undefined)) {
    throw new GameError(`The rule \`${rule}\` needs a condition, such as { layer: 'Ground' }.`);
  }
  validateOptions(`The rule \`${rule}\``, selector, SELECTOR_KEYS);
}

/** The collision rules, in descending priority. */
export function listCollisionRules(rules: MapRules): CollisionRule[] {
  const rankedRules = (rules.tiles ?? []).map((tileRule): CollisionRule => {
    validateOptions('The rule `tiles`', tileRule, { ...SELECTOR_KEYS, tile: true });
    const { tile, ...selector } = tileRule;
    return { rule: 'tiles', selector, tile: toTile(tile) };
  });
  for (const rule of ['oneWay', 'solid'] as const) {
    const tile = toTile(rule);
    for (const selector of toArray(rules[rule])) rankedRules.push({ rule, selector, tile });
  }
  rankedRules.forEach(validateSelector);
  return rankedRules;
}

/** Expands a selector to one for each array item, so that a misspelt item is detected even if another matches. */
export function expandSelector(selector: Selector): Selector[] {
  const lists = Object.entries(selector).filter(([, value]) => Array.isArray(value) && value.length > 0);
  if (lists.length === 0) return [selector];
  return lists.flatMap(([key, items]) => (items as unknown[]).map((item) => ({ ...selector, [key]: item })));
}
