/** Each item under each of its keys, once. `Map.groupBy` is too new, and gives an item one key. */
export function groupedBy<Key, Item>(
  items: readonly Item[],
  keysOf: (item: Item) => (Key | undefined)[],
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) {
      if (key && !groups.get(key)?.push(item)) groups.set(key, [item]);
    }
  }
  return groups;
}

/** The items that share a key, largest group first. Equal ones stay in the order of their first items. */
export function largestGroups<Item>(items: readonly Item[], keyOf: (item: Item) => string) {
  const groups = groupedBy(items, (item) => [`:${keyOf(item)}`]).values();
  return [...groups].sort((a, b) => b.length - a.length) as [Item, ...Item[]][];
}
