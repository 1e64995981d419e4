// Places a tree from left to right, with a line of its own for each leaf. Lengths are in em.

import { lettersIn } from "../text/tokens.ts";
import { chipWidth, labelsFor, wholeLabel } from "./labels.ts";

const LINE_HEIGHT = 2;
/** How far a fork may lie below its first line, so that a tall tree has its root in sight. */
const MOST_DROP = 12;
const LINK = { shortest: 0.8, longest: 12, thinnest: 0.1, thickest: 1.1 };

/** Nodes come in the order of a walk, each before its children. */
export interface TreeNode {
  level: number;
  tokens: string[];
  isLeaf: boolean;
  /** From 0 to 1, for the width of the link that leads to it. */
  weight: number;
  /** Beside a leaf: what the whole line reads as, and a remark. */
  title?: string | undefined;
  note: string;
  isCurrent?: boolean;
  isPruned?: boolean;
  choose?: (() => void) | undefined;
}

export interface Box {
  label: string;
  x: number;
  y: number;
  width: number;
}

export interface Placed extends Box {
  node: TreeNode;
  /** Its whole text, if the label leaves some out. */
  whole: string | undefined;
  parent: Placed | undefined;
  /** Whether it is the current node, or on the way to it. */
  isOnPath: boolean;
  link: { path: string; thickness: number };
}

export interface Branching {
  /** The end of the text that it grows from. */
  start: string;
  nodes: TreeNode[];
  /** The text of a node's tokens. */
  spell(tokens: string[]): string;
}

const boxOf = (label: string): Box => ({ label, x: 0, y: 0, width: chipWidth(lettersIn(label)) });

/** Links shrink to fit in `room`, and then labels. What still does not fit scrolls. */
export function layOut(
  { start, nodes, spell }: Branching,
  room: number,
  remarkWidth: (node: TreeNode) => number,
) {
  const root = boxOf(start);
  const free = room - root.width;
  const texts = nodes.map((node) => ({
    level: node.level,
    text: wholeLabel(spell(node.tokens)),
    after: remarkWidth(node),
  }));
  const ancestors: Placed[] = [];
  const placed = labelsFor(texts, free, LINK.shortest).map((label, index) => {
    const [node, text] = [nodes[index] as TreeNode, texts[index]?.text];
    const parent = ancestors[node.level - 2];
    // For now, x is the width of the chips before it.
    const box = { ...boxOf(label), x: parent ? parent.x + parent.width : 0 };
    const whole = label === text ? undefined : text;
    const chip = { ...box, node, whole, parent, isOnPath: false, link: { path: "", thickness: 0 } };
    ancestors[node.level - 1] = chip;
    return chip;
  });
  const fitting = placed.reduce(
    (least, { x, width, node }) =>
      Math.min(least, (free - x - width - remarkWidth(node)) / node.level),
    LINK.longest,
  );
  const link = Math.max(LINK.shortest, fitting);

  let lines = 0;
  for (const chip of placed) {
    chip.x += root.width + link * chip.node.level;
    if (chip.node.isLeaf) chip.y = LINE_HEIGHT * (lines++ + 0.5);
  }
  // Backwards, so that a parent comes after its children, and midway between the outer two.
  const [lastChildOf, topOf] = [new Map<Box, Placed>(), new Map<Box, number>()];
  for (const chip of placed.toReversed()) {
    const parent = chip.parent ?? root;
    if (!lastChildOf.has(parent)) lastChildOf.set(parent, chip);
    const top = topOf.get(chip) ?? chip.y;
    topOf.set(parent, top);
    parent.y = Math.min((chip.y + (lastChildOf.get(parent)?.y ?? 0)) / 2, top + MOST_DROP);
    chip.isOnPath ||= chip.node.isCurrent === true;
    if (chip.isOnPath && chip.parent) chip.parent.isOnPath = true;
  }
  for (const chip of placed) {
    const parent = chip.parent ?? root;
    const [from, middle] = [parent.x + parent.width, chip.x - link / 2];
    chip.link = {
      path: `M${from} ${parent.y}C${middle} ${parent.y} ${middle} ${chip.y} ${chip.x} ${chip.y}`,
      thickness: LINK.thinnest + (LINK.thickest - LINK.thinnest) * chip.node.weight,
    };
  }
  return { root, placed, height: lines * LINE_HEIGHT };
}
