// A text that stands in the page itself: as a child element, or in a `data:` address.

import { fromBase64 } from "../../../engine/base64.ts";
import { checkCorpusLength } from "../../../engine/corpus.ts";
import { type Corpus, corpusOf } from "../../../sources/corpus.ts";
import { readCorpus } from "../../../sources/corpus-file.ts";

export const isInline = (address: string): boolean => /^data:/i.test(address);

/** Only what a reader of the address would undo is escaped, so that it stays short. */
export const inlineAddress = (name: string, text: string): string =>
  `data:text/plain;name=${encodeURIComponent(name)},${text.replaceAll("%", "%25")}`;

export const unescaped = (text: string): string =>
  text.replace(/(%[\da-f]{2})+/gi, (run) =>
    new TextDecoder().decode(Uint8Array.from(run.slice(1).split("%"), (hex) => Number(`0x${hex}`))),
  );

const partsOf = (address: string) => {
  const [, header = "", content = ""] = /^data:([^,]*),?(.*)$/is.exec(address) ?? [];
  return { name: unescaped(/;name=([^;]*)/.exec(header)?.[1] ?? ""), header, content };
};

export const inlineName = (address: string): string => partsOf(address).name;

/** Not by `fetch`, which a strict policy forbids, and which would end the text at a "#". */
export async function inlineCorpus(address: string): Promise<Corpus> {
  checkCorpusLength(address.length);
  const { name, header, content } = partsOf(address);
  if (/;base64$/i.test(header)) return readCorpus(name, new Blob([fromBase64(content).slice()]));
  return corpusOf(name, unescaped(content));
}

/** Without the line of each tag, and the indentation that all its lines share. */
export function dedented(content: string): string {
  const text = content.replace(/^[ \t]*\n/, "");
  const last = text.lastIndexOf("\n");
  const lines = (text.slice(last + 1).trim() ? text : text.slice(0, Math.max(0, last))).split("\n");
  const indent = lines.reduce(
    (least, line) => (line.trim() ? Math.min(least, line.search(/[^ \t]/)) : least),
    Infinity,
  );
  return lines.map((line) => line.slice(indent)).join("\n");
}

/** The `corpus` attribute that a child with data-corpus stands for. */
export function childCorpus(host: Element): string | undefined {
  const child = host.querySelector<HTMLElement>(":scope > [data-corpus]");
  if (!child) return undefined;
  const { textContent } = child instanceof HTMLTemplateElement ? child.content : child;
  return inlineAddress(child.dataset.corpus ?? "", dedented(textContent ?? ""));
}
