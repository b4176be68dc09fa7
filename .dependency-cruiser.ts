// The import rules of every workspace. Type imports, re-exports and `import()` count as imports.
import type { IConfiguration, IForbiddenRuleType } from 'dependency-cruiser';

/** The subdirectories of each directory, lowest layer first. A layer may import only those before it. */
export const LAYERS: Readonly<Record<string, string>> = {
  'core/src':
    'math state guard input art draw world physics controllers forces hierarchy sequences levels navigation readers view game profile replay search routes',
  'core/src/physics': 'shapes broad-phase narrow-phase queries integration contacts solver',
  'core/src/readers': 'png map tiled ldtk',
  'core/src/search': 'common minimise explore repair',
  'render-pixi/src': 'renderer dom input ui session audio site devtools',
  'render-node-canvas/src': 'png compositor',
  'cli/src':
    'io guard project init level state-diff replay media report coverage suite watch verify search repair site vitest commands',
};

/** What each workspace may import from outside itself, as patterns of resolved paths. `#core` resolves to `core/`. */
const EXTERNAL_IMPORTS: Readonly<Record<string, string[]>> = {
  core: [],
  'render-pixi': ['^core/', 'node_modules/(pixi\\.js|howler|tweakpane)/'],
  'render-node-canvas': ['^core/', 'node_modules/@napi-rs/canvas/'],
  cli: ['^(core|render-pixi|render-node-canvas)/', 'node_modules/'],
  fixtures: ['^retick(/levels|/pixi)?$'],
};
const NODE_WORKSPACES = ['render-node-canvas', 'cli'];

/** Matches every module under `path`, even one that imports nothing and is never imported. */
function forbidModules(name: string, path: string): IForbiddenRuleType {
  return { name, from: {}, module: { path, numberOfDependentsLessThan: 100 } };
}

function createLayerRules(parent: string, layers: readonly string[]): IForbiddenRuleType[] {
  return [
    forbidModules('unlisted-directory', `^${parent}/(?!(${layers.join('|')}|testing)/)[^/]+/`),
    ...layers.slice(0, -1).map((layer, index) => ({
      name: 'upward-import',
      from: { path: `^${parent}/${layer}/` },
      to: { path: `^${parent}/(${layers.slice(index + 1).join('|')})/` },
    })),
  ];
}

function createExternalRule(workspace: string, allowed: readonly string[]): IForbiddenRuleType {
  return {
    name: 'external-import',
    from: { path: `^${workspace}/`, pathNot: '^core/src/readers/' },
    to: {
      pathNot: [`^${workspace}/`, ...allowed],
      // dependency-cruiser's type for Node's built-in modules.
      ...(NODE_WORKSPACES.includes(workspace) && { dependencyTypesNot: ['core'] }),
    },
  };
}

const rules: IForbiddenRuleType[] = [
  ...Object.entries(LAYERS).flatMap(([parent, layers]) => createLayerRules(parent, layers.split(' '))),
  ...Object.entries(EXTERNAL_IMPORTS).map(([workspace, allowed]) => createExternalRule(workspace, allowed)),
  forbidModules('unlisted-directory', `^(?!(${Object.keys(EXTERNAL_IMPORTS).join('|')}|node_modules)/)[^/]+/src/`),
  { name: 'external-import', from: { path: '^core/src/readers/' }, to: { pathNot: ['^core/', 'node_modules/'] } },
  {
    name: 'cross-workspace-path',
    comment: 'Only #core, #pixi and #node resolve in both the source and the published package.',
    from: { path: '^([^/]+)/' },
    to: { path: '^[^/]+/src/', pathNot: '^$1/', dependencyTypesNot: ['aliased-subpath-import'] },
  },
  {
    name: 'cross-sample-import',
    from: { path: '^fixtures/([^/]+)/' },
    to: { path: '^fixtures/', pathNot: '^fixtures/$1/' },
  },
  {
    name: 'bypassed-index',
    comment: "The directories of core import each other's index.ts.",
    from: { path: '^core/src/([^/]+)' },
    to: { path: '^core/src/[^/]+/', pathNot: ['^core/src/$1/', '^core/src/[^/]+/index\\.ts$'] },
  },
  {
    name: 'readers-import',
    comment: 'The readers have dependencies, and `retick` must have none.',
    from: { path: '^core/src/(?!readers/)' },
    to: { path: '^core/src/readers/' },
  },
  {
    name: 'entry-import',
    comment: 'A file directly in src is an entry point, above every layer. frame.ts is the exception.',
    from: { path: '^([^/]+)/src/[^/]+/' },
    to: { path: '^$1/src/[^/]+$', pathNot: '^render-node-canvas/src/frame\\.ts$' },
  },
  { name: 'test-code-import', from: {}, to: { path: '/testing/' } },
  { name: 'cycle', from: { pathNot: '^core/src/world/' }, to: { circular: true } },
  {
    name: 'cycle',
    comment: 'World, GameObject and the hooks are mutually recursive types, so only their value imports count.',
    from: { path: '^core/src/world/' },
    to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'type-import'] } },
  },
];

export default {
  forbidden: rules.map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    tsPreCompilationDeps: true,
    exclude: { path: '\\.test\\.ts$' },
    doNotFollow: { path: 'node_modules|/testing/' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'default'] },
  },
} satisfies IConfiguration;
