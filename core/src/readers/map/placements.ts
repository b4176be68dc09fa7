import type { Placement } from '../../levels/index.ts';
import { Body, Trigger } from '../../physics/index.ts';
import { GameError, InputError } from '../../state/index.ts';
import { validatePart, type ComponentType, isPrefab, type Part, type Prefab } from '../../world/index.ts';
import { createBoxObjectData, formatObjectLabel, type MapObject, createMapObject } from './object.ts';
import type { LdtkRules, MapRules, ObjectRule } from './rules.ts';
import { type GridLayer, type MapDocument, computeTileBox } from './map-document.ts';
import { listObjectKeys, type RuleTarget } from './select.ts';

export function toObjectRule(entry: Prefab | ObjectRule, key: string): ObjectRule {
  const rule = entry as ObjectRule;
  if (isPrefab(rule?.prefab)) return rule;
  if (isPrefab(entry) && Array.isArray(entry.parts)) return { prefab: entry };
  throw new GameError(`The rule for "${key}" must be a prefab or { prefab, parts, link }.`);
}

/** The object rule that matches `ruleTarget`, if any. */
export function findObjectRule({ objects = {} }: MapRules, ruleTarget: RuleTarget): ObjectRule | undefined {
  const key = listObjectKeys(ruleTarget).find((name) => Object.hasOwn(objects, name));
  return key === undefined ? undefined : toObjectRule(objects[key], key);
}

// Otherwise one object of the class "Coin" among many of "coin" would be omitted silently.
function rejectMisspeltKey({ id, type }: MapObject, { objects = {} }: MapRules, file: string): void {
  const foldName = (name: string): string => name.normalize('NFKC').trim().toLowerCase();
  const similarKey = type && Object.keys(objects).find((key) => foldName(key) === foldName(type));
  if (!similarKey) return;
  throw new InputError(
    `object ${id} has the class "${type}", and the rules have "${similarKey}". Use the same spelling in both.`,
    file,
  );
}

/** Aligns the bottom of the body, or else of the trigger, with the map object's bottom. With neither, it is centred. */
function computeStandingPosition({ y, height }: MapObject, parts: readonly Part[]): Pick<Placement, 'y' | 'standing'> {
  const getShapeValues = ({ definition }: ComponentType): Partial<Record<'height' | 'radius' | 'offsetY', number>> =>
    Object.assign({}, ...parts.filter((part) => part.definition === definition).map((part) => part.values));
  const floor = y + height / 2;
  const [body, trigger] = [getShapeValues(Body), getShapeValues(Trigger)];
  if (body.height || body.radius) return { y: floor, standing: true };
  const halfHeight = trigger.radius || (trigger.height ?? 0) / 2;
  return { y: halfHeight > 0 ? floor - halfHeight - (trigger.offsetY ?? 0) : y };
}

/** Calls a rule's `parts`. A `GameError` is rethrown with the file, the rule and the object. */
function evaluateParts(
  { parts }: ObjectRule,
  source: MapObject,
  rules: LdtkRules,
  file: string,
): readonly Part[] | undefined {
  try {
    const resultParts = parts?.(source);
    for (const part of resultParts ?? []) validatePart('parts', part);
    return resultParts;
  } catch (error) {
    if (!(error instanceof GameError)) throw error;
    const namedRules = Object.entries({ ...rules.objects, map: rules.map, neighbours: rules.neighbours });
    const key = namedRules.find(([, rule]) => (rule as ObjectRule | undefined)?.parts === parts)?.[0];
    throw new InputError(`in the rule "${key}", for ${formatObjectLabel(source, file)}: ${error.message}`, file);
  }
}

type PlacementAdder = (rule: ObjectRule, source: MapObject, standing: boolean) => void;

function addTilePlacements(
  layer: GridLayer,
  mapDocument: MapDocument,
  rules: MapRules,
  addObject: PlacementAdder,
): void {
  const paletteRules = layer.palette.map((tile) => findObjectRule(rules, { layer, tile }));
  if (!paletteRules.some(Boolean)) return;
  layer.cells.forEach((entry, cell) => {
    const rule = entry > 0 && paletteRules[entry - 1];
    if (!rule) return;
    const tile = layer.palette[entry - 1];
    const { type, properties, flipX, flipY } = tile;
    const labels = { id: `${layer.names[0]}[${cell}]`, layer: layer.names[0], type, properties, flipX, flipY };
    addObject(
      rule,
      createMapObject(
        { ...createBoxObjectData(computeTileBox(layer, cell, tile), mapDocument.map.level), ...labels },
        mapDocument.file,
        undefined,
        mapDocument.keyScope,
      ),
      false,
    );
  });
}

/** Calls `add` for each object that the rules spawn, in file order. `add` returns the placement's index. */
export function addObjectPlacements(
  mapDocument: MapDocument,
  rules: LdtkRules,
  add: (placement: Placement) => number,
): void {
  const indices = new Map<MapObject, number>();
  const addObject: PlacementAdder = (rule, source, defaultStanding) => {
    const { prefab, standing: requestedStanding, link } = rule;
    const extraParts = evaluateParts(rule, source, rules, mapDocument.file);
    const height =
      (requestedStanding ?? defaultStanding)
        ? computeStandingPosition(source, [...prefab.parts, ...(extraParts ?? [])])
        : { y: source.y };
    const resolveLinks: Placement['link'] = (object, placed) =>
      link?.(object, source, (other) => (other && indices.has(other) ? placed(indices.get(other)!) : undefined));
    indices.set(source, add({ prefab, x: source.x, ...height, parts: extraParts, link: link && resolveLinks }));
  };
  if (rules.map) addObject(toObjectRule(rules.map, 'map'), mapDocument.map, false);
  for (const layer of mapDocument.layers) {
    if (layer.kind === 'grid') addTilePlacements(layer, mapDocument, rules, addObject);
    for (const { object, tile, isBottomAnchored: standing } of layer.kind === 'objects' ? layer.objects : []) {
      const rule = findObjectRule(rules, { layer, object, tile });
      if (rule) addObject(rule, object, standing);
      else rejectMisspeltKey(object, rules, mapDocument.file);
    }
  }
  if (!rules.neighbours || rules.neighbours === true) return;
  for (const neighbour of mapDocument.neighbours)
    addObject(toObjectRule(rules.neighbours, 'neighbours'), neighbour, false);
}
