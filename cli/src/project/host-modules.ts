/** The entries of Retick that a game's module may import, and their internal specifiers. */
export const PUBLIC_ENTRIES: ReadonlyMap<string, string> = new Map([
  ['retick', '#core'],
  ['retick/levels', '#core/readers'],
]);

/**
 * The modules that a bundled game shares with this process, so that each has one instance: `PUBLIC_ENTRIES`, and the
 * guard that `createGuardPlugin` imports.
 */
export const HOST_MODULES: Readonly<Record<string, () => Promise<object>>> = {
  '#core': () => import('#core'),
  '#core/readers': () => import('#core/readers'),
  '#core/guard': () => import('#core/guard'),
};

/** The variable through which a bundled game accesses `HOST_MODULES`. */
export const HOST = '__retick';

/** A game as the body of an async function, whose parameter is `HOST`. */
export interface GameBundle {
  readonly code: string;
  readonly sourceMap: string;
  /** The keys of `HOST_MODULES` that it uses. */
  readonly imports: readonly string[];
  /** The files that it was built from, other than Retick's own. */
  readonly inputFiles: readonly string[];
}
