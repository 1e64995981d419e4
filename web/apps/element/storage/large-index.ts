// Which entries of the large store stay when it is full.

export interface Entry {
  key: string;
  bytes: number;
  /** It can be made again, as a checkpoint can and a reader's text cannot. */
  isSpare: boolean;
}

/** The one that was used longest ago comes first. */
export type Index = readonly Entry[];

const bytesIn = (index: Index): number => index.reduce((sum, { bytes }) => sum + bytes, 0);

export const without = (index: Index, key: string): Index =>
  index.filter((each) => each.key !== key);

/** With `entry` as the newest, and spares gone first. Undefined if it does not fit. */
export function withRoomFor(entry: Entry, index: Index, room: number): Index | undefined {
  const others = without(index, entry.key);
  const spares = others.filter(({ isSpare }) => isSpare);
  const mayGo = entry.isSpare ? spares : [...spares, ...others.filter(({ isSpare }) => !isSpare)];
  const dropped = new Set<Entry>();
  let excess = bytesIn(others) + entry.bytes - room;
  for (const each of mayGo) {
    if (excess <= 0) break;
    excess -= each.bytes;
    dropped.add(each);
  }
  return excess > 0 ? undefined : [...others.filter((each) => !dropped.has(each)), entry];
}
