// Branches, seed sweeps and beams all show as one kind of tree: rows of tokens with no fork in them.

import type { BeamNode, BeamSearch } from "../engine/api.ts";
import { LARGEST_SEED } from "../engine/limits.ts";
import type { Run } from "./run.ts";
import type { Setup } from "./sources.ts";

const SWEEP_SEEDS = 20;
const SWEEP_LENGTH = 24;
export const SWEEP_STEPS = SWEEP_SEEDS * SWEEP_LENGTH;

export interface Chain<Node> {
  nodes: Node[];
  last: Node;
  level: number;
  isLeaf: boolean;
}

export interface TreeRow {
  level: number;
  tokens: string[];
  note: string;
  isLeaf: boolean;
  isCurrent?: boolean;
  isPruned?: boolean;
  choose?: (() => void) | undefined;
}

/** Parents come before children. A loop, since a run can be deeper than the call stack. */
export function chains<Node extends { children: readonly Node[] }>(
  roots: readonly Node[],
  endsChain: (node: Node) => boolean = () => false,
): Chain<Node>[] {
  const found: Chain<Node>[] = [];
  const waiting = roots.map((first) => ({ first, level: 1 })).reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    let last = next.first;
    const nodes = [last];
    while (last.children.length === 1 && !endsChain(last)) {
      last = last.children[0] as Node;
      nodes.push(last);
    }
    found.push({ nodes, last, level: next.level, isLeaf: last.children.length === 0 });
    const level = next.level + 1;
    waiting.push(...last.children.map((first) => ({ first, level })).reverse());
  }
  return found;
}

export interface SweepNode {
  token: string;
  seeds: string[];
  children: SweepNode[];
}

/** Continues the run's text under the setup's seed and the 19 after it. Yields after each step. */
export function* sweepSeeds(run: Run, setup: Setup): Generator<void, SweepNode[]> {
  const roots: SweepNode[] = [];
  const start = [...run.tokens];
  for (let i = 0; i < SWEEP_SEEDS; i++) {
    const seed = String((BigInt(setup.seed) + BigInt(i)) & LARGEST_SEED);
    const tokens = [...start];
    let siblings = roots;
    while (tokens.length < start.length + SWEEP_LENGTH) {
      const { token } = run.source.step(run.prompt, tokens, { ...setup, seed });
      const node = siblings.find((old) => old.token === token) ?? {
        token,
        seeds: [],
        children: [],
      };
      if (node.seeds.push(seed) === 1) siblings.push(node);
      tokens.push(token);
      siblings = node.children;
      yield;
    }
  }
  return roots;
}

export interface BeamTreeNode extends BeamNode {
  /** Its place among the final beams, or -1. */
  rank: number;
  children: BeamTreeNode[];
}

export function beamTree(search: BeamSearch, withRunnersUp: boolean): BeamTreeNode[] {
  const nodes = search.nodes.map((node, index): BeamTreeNode => {
    return { ...node, rank: search.beams.findIndex((beam) => beam.node === index), children: [] };
  });
  const roots: BeamTreeNode[] = [];
  for (const node of nodes) {
    if (node.kept || withRunnersUp) (nodes[node.parent ?? -1]?.children ?? roots).push(node);
  }
  return roots;
}
