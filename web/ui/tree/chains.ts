/** Nodes of a tree with no fork between them. */
export interface Chain<Node> {
  nodes: Node[];
  last: Node;
  level: number;
  isLeaf: boolean;
}

/** Parents come before children. A loop, since a run can be deeper than the call stack. */
export function chains<Node>(
  roots: readonly Node[],
  childrenOf: (node: Node) => readonly Node[],
  endsChain: (node: Node) => boolean = () => false,
): Chain<Node>[] {
  const found: Chain<Node>[] = [];
  const waiting = roots.map((first) => ({ first, level: 1 })).reverse();
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    let last = next.first;
    const nodes = [last];
    while (childrenOf(last).length === 1 && !endsChain(last)) {
      last = childrenOf(last)[0] as Node;
      nodes.push(last);
    }
    const children = childrenOf(last);
    found.push({ nodes, last, level: next.level, isLeaf: children.length === 0 });
    const level = next.level + 1;
    waiting.push(...children.map((first) => ({ first, level })).reverse());
  }
  return found;
}
