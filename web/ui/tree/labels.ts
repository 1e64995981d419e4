// Decides how much of each node's text a tree shows. Lengths are in em.

import { visible } from "../../sources/spelling.ts";
import { LETTER } from "../chart/sizes.ts";
import { inLines, lettersIn } from "../text/tokens.ts";

const CHIP_PADDING = 1;
/** In letters. Less cannot be read. */
const SHORTEST = 12;
/** The most that a label takes of the room in a tree that scrolls, so that a fork stays in sight. */
const SHARE_IF_SCROLLING = 0.6;

export interface Labelled {
  /** From 1. Nodes come in the order of a walk, each before its children. */
  level: number;
  text: string;
  /** What it needs after its chip. */
  after: number;
}

interface Sized {
  letters: number;
  after: number;
  children: Sized[];
}

export const chipWidth = (letters: number): number => CHIP_PADDING + LETTER * letters;

/** Only a space at either end needs its mark. */
export const wholeLabel = (spelled: string): string =>
  visible(spelled).replace(/(?!^)␣(?!$)/g, " ");

/** Without its middle, and in whole words where that leaves some. */
function cutTo(text: string, most: number): string {
  const tail = inLines(text.slice(-most), 1).filter(Boolean);
  while (lettersIn(tail.join("")) > most / 3) tail.shift();
  const end = tail.join("").replace(/^\S* (?=\S)/, "");
  const [head = ""] = inLines(text.slice(0, 2 * most), most - lettersIn(end) - 1);
  return `${text[head.length] === " " ? head : head.replace(/ \S*$/, "")}…${end}`;
}

/** Of the widest line from `node` on, with labels of at most `most` letters. */
const widthFrom = (node: Sized, most: number, link: number): number =>
  link +
  chipWidth(Math.min(node.letters, most)) +
  node.children.reduce(
    (widest, child) => Math.max(widest, widthFrom(child, most, link)),
    node.after,
  );

/**
 * A label is cut only if a line through it would not fit in `room`, and the longest go first.
 * Where cutting cannot make the tree fit, it scrolls, and so has room for them.
 */
export function labelsFor(nodes: readonly Labelled[], room: number, link: number): string[] {
  const line: Sized[] = [];
  /** Where each chip on the line to the present node ends. */
  const ends = [0];
  let canFit = true;
  const sized = nodes.map(({ level, text, after }) => {
    const node = { letters: lettersIn(text), after, children: [] };
    line[level - 2]?.children.push(node);
    line[level - 1] = node;
    ends[level] = (ends[level - 1] ?? 0) + widthFrom(node, SHORTEST, link) - after;
    canFit &&= (ends[level] as number) + after <= room;
    return node;
  });
  const ifScrolling = Math.max(SHORTEST, Math.floor((SHARE_IF_SCROLLING * room) / LETTER));
  const fitting = (node: Sized, left: number): number => {
    let most = Math.min(node.letters, Math.floor(left / LETTER));
    while (most > SHORTEST && widthFrom(node, most, link) > left) most--;
    return Math.max(most, SHORTEST);
  };
  return nodes.map(({ level, text }, index) => {
    const [node, start] = [sized[index] as Sized, ends[level - 1] ?? 0];
    const most = canFit ? fitting(node, room - start) : ifScrolling;
    const label = node.letters <= most ? text : cutTo(text, most);
    ends[level] = start + link + chipWidth(lettersIn(label));
    return label;
  });
}
