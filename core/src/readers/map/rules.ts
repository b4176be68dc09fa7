import type { Tile } from '../../levels/index.ts';
import type { Edges } from '../../physics/index.ts';
import type { GameObject, Part, Prefab } from '../../world/index.ts';
import type { MapObject } from './object.ts';

/** The name of a property that must be enabled, or properties with their required values. */
export type PropertyTest = string | Readonly<Record<string, string | number | boolean>>;

/** Selects tiles and objects of a map. All conditions must be true. An array matches if any of its items does. */
export interface Selector {
  /** The name of a tile layer, an object layer, or an enclosing group. */
  readonly layer?: string | readonly string[];
  /** The class of an object or a tile, or the identifier of an LDtk entity. */
  readonly type?: string | readonly string[];
  readonly layerProperty?: PropertyTest;
  /** In LDtk, a tileset's enum tag. */
  readonly tileProperty?: PropertyTest;
  readonly objectProperty?: PropertyTest;
  /** An IntGrid value, by its number, its name or the name of its group. */
  readonly intGrid?: number | string | readonly (number | string)[];
  /** Whether the tile has shapes from Tiled's collision editor. */
  readonly hasShapes?: boolean;
}

/** Assigns a custom tile kind, such as a ladder or a hazard, to what the selector matches. */
export interface TileRule extends Selector {
  readonly tile: Tile;
}

/** A prefab, and the overrides that each map object adds to it. */
export interface ObjectRule {
  readonly prefab: Prefab;
  /**
   * Whether its bottom aligns with the map object's bottom. By default, true only for an LDtk entity with a bottom
   * pivot.
   */
  readonly standing?: boolean;
  /** Added to the prefab's parts. For a component that the prefab already has, overrides only the listed fields. */
  readonly parts?: (source: MapObject) => readonly Part[];
  /**
   * Runs once every object exists. `placed` returns the object spawned for another map object of this level, if any.
   */
  readonly link?: (
    object: GameObject,
    source: MapObject,
    placed: (other: MapObject | undefined) => GameObject | undefined,
  ) => void;
}

/** Maps tiles and objects to gameplay. If several rules match, the one declared first in this interface applies. */
export interface MapRules {
  /** By an object's name, or else its class, or else its layer. Tiles painted in a layer can be objects too. */
  readonly objects?: Readonly<Record<string, Prefab | ObjectRule>>;
  readonly tiles?: readonly TileRule[];
  readonly oneWay?: Selector | readonly Selector[];
  readonly solid?: Selector | readonly Selector[];
  /** One object for the map itself, which has its size and its properties. */
  readonly map?: Prefab | ObjectRule;
  /** The layers drawn in front of sprites. By default, those above the topmost object layer that spawns an object. */
  readonly foreground?: readonly string[];
  readonly edges?: Partial<Edges>;
}

/** The rules of a Tiled map. */
export interface TiledRules extends MapRules {
  /** The path of the `.tiled-project` file, which holds the default properties of classes. */
  readonly project?: string;
}

/** The rules of an LDtk project. */
export interface LdtkRules extends MapRules {
  /** Required only if two worlds have levels with the same name. */
  readonly world?: string;
  /**
   * Opens the edges that adjoin other levels, so that a `Traveller` can cross them. A prefab or a rule also spawns one
   * object for each neighbour, with its name and bounds.
   */
  readonly neighbours?: boolean | Prefab | ObjectRule;
}
