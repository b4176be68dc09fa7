/** A binary heap: `pop` removes the item with the lowest `rank`. */
export class Heap<Item extends { rank: number }> {
  readonly #items: Item[] = [];

  push(item: Item): void {
    const items = this.#items;
    let index = items.length;
    for (; index > 0 && items[(index - 1) >> 1].rank > item.rank; index = (index - 1) >> 1)
      items[index] = items[(index - 1) >> 1];
    items[index] = item;
  }

  pop(): Item | undefined {
    const items = this.#items;
    const [top] = items;
    const last = items.pop();
    if (items.length === 0) return top;
    let index = 0;
    for (let child = 1; child < items.length; index = child, child = 2 * index + 1) {
      if (child + 1 < items.length && items[child + 1].rank < items[child].rank) child++;
      if (items[child].rank >= last!.rank) break;
      items[index] = items[child];
    }
    items[index] = last!;
    return top;
  }
}
