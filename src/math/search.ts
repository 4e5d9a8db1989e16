/** The index of the first item whose key is above a value, or the length if there is none. The keys must be in order. */
export function upperBound<Item>(
  items: readonly Item[],
  value: number,
  keyOf: (item: Item) => number,
): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keyOf(items[middle]) <= value) low = middle + 1;
    else high = middle;
  }
  return low;
}
