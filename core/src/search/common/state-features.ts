import { ControllerTrait } from '../../controllers/index.ts';
import type { Simulation } from '../../game/index.ts';
import { mix32 } from '../../math/index.ts';
import { Body } from '../../physics/index.ts';
import type { Column } from '../../state/index.ts';
import type { ComponentStore, Definition, GameObject } from '../../world/index.ts';
import type { BudgetTracker } from './budget.ts';

/** A discrete feature of the state: a hash of one field over all objects, or a component's instance count. */
interface Feature {
  read(): number;
  readonly distinctValues: Set<number>;
}

/** A feature with more distinct values than this is a counter or noise, and is ignored. */
const MAX_VALUES = 48;
const IDLE_CHECKS = 120;
const TICKS_BETWEEN_CHECKS = 5;
/** These change with every step and jump. */
const isMotion = (definition: Definition): boolean =>
  definition === Body.definition || ControllerTrait.find(definition) !== undefined;

export const isDiscrete = ({ field }: Column): boolean =>
  !field.hidden && (field.kind === 'bool' || field.kind === 'choice');
const isCount = ({ field }: Column): boolean => !field.counts && (field.kind === 'int' || field.kind === 'list');

/** Detects the players' effects on the world, such as keys collected and doors opened, with no game-specific hints. */
export class StateFeatures {
  readonly #stores: readonly ComponentStore[];
  readonly #discreteColumns: readonly (readonly Column[])[];
  #features: Feature[];

  /** Restores the world afterwards. */
  constructor(world: Simulation, budgetTracker: BudgetTracker) {
    this.#stores = world.objectTable.stores.filter(({ definition }) => !definition.options.cosmetic);
    this.#discreteColumns = this.#stores.map(({ definition }) => definition.layout.cells.filter(isDiscrete));
    const readers = [() => world.shared.tiles.low, ...this.#stores.flatMap(createFeatureReaders)];
    this.#features = readers.map((read) => ({ read, distinctValues: new Set() }));
    this.#removeInputIndependent(world, budgetTracker);
  }

  /** A hash of all the features. */
  computeHash(): number {
    let hash = 0;
    for (const { read, distinctValues } of this.#features) {
      if (distinctValues.size > MAX_VALUES) continue;
      const value = read();
      distinctValues.add(value);
      hash = mix32(hash, value);
    }
    return hash;
  }

  /** A hash of one object's `bool` and `choice` fields. */
  hashDiscreteFields({ rowOffset }: GameObject): number {
    let hash = 0;
    for (const [index, store] of this.#stores.entries()) {
      const row = store.findRow(rowOffset);
      if (row >= 0) for (const column of this.#discreteColumns[index]) hash = mix32(hash, store.getInt(row, column));
    }
    return hash;
  }

  /** Removes the features that change without input, since the players do not cause those changes. */
  #removeInputIndependent(world: Simulation, budgetTracker: BudgetTracker): void {
    const start = world.snapshot();
    try {
      for (let check = 0; check < IDLE_CHECKS; check++) {
        for (let tick = 0; tick < TICKS_BETWEEN_CHECKS && budgetTracker.tryConsumeTick(); tick++) world.step();
        this.computeHash();
      }
    } catch {
      // The main search reproduces and handles this error.
    }
    world.restore(start);
    this.#features = this.#features.filter(({ distinctValues }) => distinctValues.size <= 1);
  }
}

function createFeatureReaders(store: ComponentStore): (() => number)[] {
  const { definition } = store;
  const isFeature = (column: Column): boolean =>
    isMotion(definition) ? column.name === 'enabled' : isDiscrete(column) || isCount(column);
  const columns = [...definition.layout.columns.values()].filter(isFeature);
  return [() => store.rows.length, ...columns.map((column) => () => hashColumn(store, column))];
}

/** Objects with the field's initial value add nothing, so spawning or destroying them does not change the hash. */
function hashColumn(store: ComponentStore, column: Column): number {
  const { field } = column;
  const initialValue = field.options ? field.options.indexOf(field.initial as string) : Number(field.initial);
  let sum = 0;
  for (let row = 0; row < store.rows.length; row++) {
    const value = store.getInt(row, column);
    if (value !== initialValue) sum = (sum + mix32(store.rows[row].object.id, value)) | 0;
  }
  return sum;
}
