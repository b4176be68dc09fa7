import { InputError, formatSuggestion } from '../../state/index.ts';
import type { Properties } from './object.ts';
import type { MapRules } from './rules.ts';
import type { MapDocument } from './map-document.ts';
import {
  expandSelector,
  listCollisionRules,
  isPropertyEnabled,
  listObjectKeys,
  matchesSelector,
  type RuleTarget,
  listRuleTargets,
  getTargetType,
} from './select.ts';

/** The values that rules can match in a map, by selector key. */
export type Survey = Record<
  'layer' | 'type' | 'layerProperty' | 'tileProperty' | 'objectProperty' | 'intGrid' | 'name',
  string[]
>;

const MAX_LISTED = 24;

function listEnabledProperties(properties: Properties = {}): string[] {
  return Object.entries(properties).flatMap(([name, value]) => {
    if (!isPropertyEnabled(value)) return [];
    return typeof value === 'string' ? `${name}=${value.slice(0, 24)}` : name;
  });
}

export function createSurvey(mapDocuments: readonly MapDocument[]): Survey {
  const ruleTargets = mapDocuments.flatMap(listRuleTargets);
  const collectValues = (getValues: (ruleTarget: RuleTarget) => readonly string[]): string[] =>
    [...new Set(ruleTargets.flatMap(getValues))].filter((value) => value !== '');
  return {
    layer: collectValues(({ layer }) => layer.names),
    type: collectValues((ruleTarget) => [getTargetType(ruleTarget)]),
    layerProperty: collectValues(({ layer }) => listEnabledProperties(layer.properties)),
    tileProperty: collectValues(({ tile }) => listEnabledProperties(tile?.properties)),
    objectProperty: collectValues(({ object }) => listEnabledProperties(object?.properties)),
    intGrid: collectValues(({ tile }) => [tile?.intGridLabel ?? '']).sort((a, b) => parseInt(a) - parseInt(b)),
    name: collectValues(({ object }) => [object?.name ?? '']),
  };
}

/** Formats a survey as indented lines. */
function formatSurvey(mapSurvey: Survey): string[] {
  return Object.entries(mapSurvey)
    .filter(([, values]) => values.length > 0)
    .map(
      ([key, values]) =>
        `  ${key}: ${values.slice(0, MAX_LISTED).join(', ')}${values.length > MAX_LISTED ? ', …' : ''}`,
    );
}

/** Describes the first rule that matches nothing in any of `mapDocuments`. */
function findUnmatchedRule(rules: MapRules, mapDocuments: readonly MapDocument[]): string | undefined {
  const ruleTargets = mapDocuments.flatMap(listRuleTargets);
  for (const { rule, selector } of listCollisionRules(rules)) {
    const unmatched = expandSelector(selector).find(
      (alternative) => !ruleTargets.some((ruleTarget) => matchesSelector(alternative, ruleTarget)),
    );
    if (unmatched) return `the rule \`${rule}: ${JSON.stringify(unmatched)}\` matches nothing.`;
  }
  const keys = new Set(ruleTargets.flatMap(listObjectKeys));
  const key = Object.keys(rules.objects ?? {}).find((name) => !keys.has(name));
  const layers = new Set(mapDocuments.flatMap((mapDocument) => mapDocument.layers.flatMap((layer) => layer.names)));
  const layer = rules.foreground?.find((name) => !layers.has(name));
  if (key !== undefined) return `"${key}" in \`objects\` matches nothing. ${formatSuggestion(key, keys)}`;
  return layer === undefined
    ? undefined
    : `"${layer}" in \`foreground\` matches nothing. ${formatSuggestion(layer, layers)}`;
}

/**
 * Returns a validator that throws if a rule matches nothing in any map document. `loadAllMapDocuments` is called only
 * if the current one leaves a rule unmatched.
 */
export function createRuleValidator(
  rules: MapRules,
  loadAllMapDocuments: () => Promise<readonly MapDocument[]>,
): (mapDocument: MapDocument) => Promise<void> {
  let isValid = false;
  return async (mapDocument) => {
    isValid ||= findUnmatchedRule(rules, [mapDocument]) === undefined;
    const mapDocuments = isValid ? [] : await loadAllMapDocuments();
    const cause = isValid ? undefined : findUnmatchedRule(rules, mapDocuments);
    isValid = cause === undefined;
    if (isValid) return;
    const lines = formatSurvey(createSurvey(mapDocuments));
    const owner = mapDocuments.length > 1 ? 'The levels have' : 'The map has';
    const contents = lines.length > 0 ? `${owner}:\n${lines.join('\n')}` : `${owner} no tiles and no objects.`;
    throw new InputError(`${cause} ${contents}`, mapDocument.file);
  };
}
