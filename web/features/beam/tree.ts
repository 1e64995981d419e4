// All that a search kept for a while, as a tree.

import type { BeamNode, BeamSearch } from "../../engine/api.ts";
import { type Chain, chains } from "../../ui/tree/chains.ts";

export interface Branch extends BeamNode {
  index: number;
  /** How many tokens lead up to it, itself included. */
  length: number;
  /** Its place among the final beams, or -1. */
  rank: number;
  children: Branch[];
}

/** Each has the lines of the one before. */
export type Detail = "beams" | "pruned" | "runnersUp";

/** More lines do not fit in the tree's box, and more nodes would hold up the page. */
const MOST = { lines: 14, nodes: 1000 };

export const canDrawRunnersUp = ({ nodes }: BeamSearch): boolean => nodes.length <= MOST.nodes;

/** Pruned lines are left out where they would crowd out the beams. */
export function usualDetail({ nodes }: BeamSearch): Detail {
  const kept = nodes.filter((node) => node.kept);
  const parents = new Set(kept.flatMap(({ parent }) => parent ?? []));
  return kept.length - parents.size > MOST.lines ? "beams" : "pruned";
}

/** The best beam is at the top. */
export function chainsOf({ nodes, beams }: BeamSearch, detail: Detail): Chain<Branch>[] {
  /** By node: the rank of the best beam that it leads to. */
  const bestOf = new Map<number, number>();
  for (const [rank, { node }] of beams.entries()) {
    for (let at = node; at >= 0 && !bestOf.has(at); at = nodes[at]?.parent ?? -1)
      bestOf.set(at, rank);
  }
  const [all, roots]: [Branch[], Branch[]] = [[], []];
  for (const [index, node] of nodes.entries()) {
    const parent = all[node.parent ?? -1];
    const rank = beams.findIndex((beam) => beam.node === index);
    const branch = { ...node, index, length: (parent?.length ?? 0) + 1, rank, children: [] };
    all.push(branch);
    const isShown = { beams: bestOf.has(index), pruned: node.kept, runnersUp: true }[detail];
    if (isShown) (parent?.children ?? roots).push(branch);
  }
  const placeOf = ({ index }: Branch): number => bestOf.get(index) ?? beams.length;
  const inOrder = (branches: Branch[]) => branches.toSorted((a, b) => placeOf(a) - placeOf(b));
  return chains(inOrder(roots), ({ children }) => inOrder(children));
}

/** The index of the node that these very tokens lead to. */
export function nodeAt(
  { nodes }: BeamSearch,
  ids: readonly (number | undefined)[],
): number | undefined {
  let [at, length] = [-1, 0];
  // A parent comes before its children.
  for (const [index, { id, parent }] of nodes.entries())
    if ((parent ?? -1) === at && id === ids[length]) [at, length] = [index, length + 1];
  return length > 0 && length === ids.length ? at : undefined;
}

/** From the first token to that of the node at `index`. */
export function idsTo({ nodes }: BeamSearch, index: number): number[] {
  const ids: number[] = [];
  for (let node = nodes[index]; node; node = nodes[node.parent ?? -1]) ids.push(node.id);
  return ids.reverse();
}
