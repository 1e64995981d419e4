// Places a tree from left to right, with a line of its own for each leaf. Lengths are in em.

import { visible } from "../../sources/spelling.ts";
import { LETTER } from "../chart/sizes.ts";
import { lettersIn } from "../text/tokens.ts";

const LINE_HEIGHT = 2;
const CHIP_PADDING = 1;
const LINK = { shortest: 0.8, ample: 2.4, longest: 12, thinnest: 0.1, thickest: 1.1 };
const LABEL = { shortest: 7, longest: 44 };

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

function labelOf(spelled: string, most: number): string {
  // Only a space at either end needs its mark.
  const text = visible(spelled);
  const letters = [...text.replace(/(?!^)␣(?!$)/g, " ")];
  if (letters.length <= most) return letters.join("");
  const tail = Math.floor(most / 3);
  return `${letters.slice(0, most - tail - 1).join("")}…${letters.slice(-tail).join("")}`;
}

const boxOf = (label: string): Box => ({
  label,
  x: 0,
  y: 0,
  width: CHIP_PADDING + LETTER * lettersIn(label),
});

function chipsOf(
  nodes: readonly TreeNode[],
  spell: Branching["spell"],
  mostLetters: number,
): Placed[] {
  const ancestors: Placed[] = [];
  return nodes.map((node) => {
    const parent = ancestors[node.level - 2];
    const text = spell(node.tokens);
    const box = boxOf(labelOf(text, mostLetters));
    const whole = [...visible(text)].length > mostLetters ? labelOf(text, Infinity) : undefined;
    // For now, x is the width of the chips before it.
    box.x = parent ? parent.x + parent.width : 0;
    const chip = { ...box, node, whole, parent, isOnPath: false, link: { path: "", thickness: 0 } };
    ancestors[node.level - 1] = chip;
    return chip;
  });
}

/** Labels shorten and links shrink to fit in `room`. What still does not fit scrolls. */
export function layOut({ start, nodes, spell }: Branching, room: number) {
  const root = boxOf(start);
  const linkIn = (chips: Placed[]): number =>
    chips.reduce(
      (least, { x, width, node }) => Math.min(least, (room - root.width - x - width) / node.level),
      LINK.longest,
    );
  let placed = chipsOf(nodes, spell, LABEL.longest);
  for (let most = LABEL.longest; most > LABEL.shortest && linkIn(placed) < LINK.ample; ) {
    most = Math.max(LABEL.shortest, Math.floor(most * 0.8));
    placed = chipsOf(nodes, spell, most);
  }
  const link = Math.max(LINK.shortest, linkIn(placed));

  let lines = 0;
  for (const chip of placed) {
    chip.x += root.width + link * chip.node.level;
    if (chip.node.isLeaf) chip.y = LINE_HEIGHT * (lines++ + 0.5);
  }
  // Backwards, so that a parent comes after its children, and midway between the outer two.
  const lastChildOf = new Map<Box, Placed>();
  for (const chip of placed.toReversed()) {
    const parent = chip.parent ?? root;
    if (!lastChildOf.has(parent)) lastChildOf.set(parent, chip);
    parent.y = (chip.y + (lastChildOf.get(parent)?.y ?? 0)) / 2;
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
