// The texts that "Try again" has left behind. They are the run's other branches.

import { html, nothing } from "lit";
import { memo } from "../../base/memo.ts";
import type { Translate } from "../../strings/translate.ts";
import { startOver } from "../../workspace/actions/sentences.ts";
import { type Draw, pathTo, type Run } from "../../workspace/run.ts";
import { link, scroller } from "../controls/basics.ts";
import type { Host } from "../host.ts";
import { part } from "../parts.ts";
import { headOf, tailOf } from "./drawn-text.ts";
import { plainOpening, plainTexts } from "./plain-text.ts";

const MOST_TRIES = 50;
/** In letters. */
const LONGEST = { opening: 32, text: 400 };

export interface EarlierTries {
  opening: string;
  /** The latest first. */
  texts: string[];
  onClear(): void;
}

/** A fixed table's draws make no text, so each is a try of its own. */
function textsIn({ origin, newest, tip }: Run): string[] {
  const { readsText } = origin.source;
  const [texts, parents] = [[] as string[], new Set<Draw | undefined>()];
  for (let draw = newest; draw && texts.length < MOST_TRIES; draw = draw.previous) {
    if (readsText) parents.add(draw.parent);
    if (draw === tip || parents.has(draw)) continue;
    const path = readsText ? pathTo(draw).slice(0, LONGEST.text + 1) : [draw];
    texts.push(headOf(plainTexts(origin, path).join(""), LONGEST.text));
  }
  return texts;
}

export function earlierTriesOf({ workspace }: Host): () => EarlierTries {
  const textsOf = memo(textsIn);
  return () => ({
    opening: tailOf(plainOpening(workspace.run.origin).replaceAll("\n", " "), LONGEST.opening),
    texts: textsOf(workspace.run),
    onClear: () => startOver(workspace),
  });
}

export function earlierTriesView({ opening, texts, onClear }: EarlierTries, t: Translate): unknown {
  if (texts.length === 0) return nothing;
  const items = texts.map(
    (text) =>
      html`<li part=${part("earlier-try")} dir="auto"><span class="given">${opening}</span>${text}</li>`,
  );
  return html`<div class="earlier-tries">
    <div class="caption"><span class="hint">${t("earlierTries")}</span><span class="links">${link(t("startOver"), onClear)}</span></div>
    ${scroller(t("earlierTries"), html`<ul>${items}</ul>`)}
  </div>`;
}
