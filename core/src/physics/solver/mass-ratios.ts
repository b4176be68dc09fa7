import { IntList, Table } from '../../state/index.ts';

/**
 * Groups the axis solver's nodes into islands that push each other, and finds the heaviest body that may be pushed
 * towards each side. One ratio for a whole island keeps its constraints satisfied, and maxima do not depend on order.
 */
export class MassRatios {
  readonly #parents = new IntList();
  /** By root: the greatest mass that may be pushed towards the low side, and towards the high side. */
  readonly #masses = new Table(2);

  reset(nodeCount: number): void {
    const parents = this.#parents.reset(nodeCount, 0);
    for (let node = 0; node < nodeCount; node++) parents[node] = node;
    this.#masses.reserve(2 * nodeCount);
    this.#masses.floats.fill(0, 0, 2 * nodeCount);
  }

  #findRoot(node: number): number {
    const parents = this.#parents.items;
    let root = node;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  }

  join(first: number, second: number): void {
    this.#parents.items[this.#findRoot(first)] = this.#findRoot(second);
  }

  /** Call it after every `join`. */
  addMass(node: number, side: number, mass: number): void {
    const offset = 2 * this.#findRoot(node) + side;
    this.#masses.floats[offset] = Math.max(this.#masses.floats[offset], mass);
  }

  /** The ratio of the island's penetration that is resolved towards the high side. */
  getHighRatio(node: number): number {
    const { floats } = this.#masses;
    const offset = 2 * this.#findRoot(node);
    return floats[offset] === floats[offset + 1] ? 0.5 : floats[offset] / (floats[offset] + floats[offset + 1]);
  }
}
