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

export function chainsOf(search: BeamSearch, withRunnersUp: boolean): Chain<Branch>[] {
  const [all, roots]: [Branch[], Branch[]] = [[], []];
  for (const [index, node] of search.nodes.entries()) {
    const parent = all[node.parent ?? -1];
    const rank = search.beams.findIndex((beam) => beam.node === index);
    const branch = { ...node, index, length: (parent?.length ?? 0) + 1, rank, children: [] };
    all.push(branch);
    if (node.kept || withRunnersUp) (parent?.children ?? roots).push(branch);
  }
  // The best beam comes to the top, and so is in sight however many were pruned.
  const bestOf = new Map<Branch, number>();
  const byBest = (a: Branch, b: Branch): number => (bestOf.get(a) ?? 0) - (bestOf.get(b) ?? 0);
  for (const branch of all.toReversed()) {
    const [first] = branch.children.sort(byBest);
    const own = branch.rank < 0 ? search.beams.length : branch.rank;
    bestOf.set(branch, Math.min(own, (first && bestOf.get(first)) ?? own));
  }
  return chains(roots.sort(byBest), ({ children }) => children);
}

/** From the first token to that of the node at `index`. */
export function idsTo({ nodes }: BeamSearch, index: number): number[] {
  const ids: number[] = [];
  for (let node = nodes[index]; node; node = nodes[node.parent ?? -1]) ids.push(node.id);
  return ids.reverse();
}
