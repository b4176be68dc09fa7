/** A growable list of integers that is reused from tick to tick, so that filling it allocates nothing. */
export class IntList {
  items = new Int32Array(16);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) this.reserve(this.length + 1);
    this.items[this.length++] = item;
  }

  reserve(length: number): void {
    if (length <= this.items.length) return;
    const grown = new Int32Array(Math.max(length, 2 * this.items.length));
    grown.set(this.items);
    this.items = grown;
  }

  /** Sets the length and every item. */
  reset(length: number, item: number): Int32Array {
    this.reserve(length);
    this.length = length;
    return this.items.fill(item, 0, length);
  }

  /** A Shell sort: the built-in ones allocate. It is not stable, so `comparator` must break every tie that matters. */
  sort(comparator: { compare(a: number, b: number): number }): void {
    const { items, length } = this;
    let gap = 1;
    while (gap * 9 < length) gap = 3 * gap + 1;
    for (; gap > 0; gap = (gap / 3) | 0) {
      for (let next = gap; next < length; next++) {
        const item = items[next];
        let index = next;
        for (; index >= gap && comparator.compare(items[index - gap], item) > 0; index -= gap) {
          items[index] = items[index - gap];
        }
        items[index] = item;
      }
    }
  }
}
