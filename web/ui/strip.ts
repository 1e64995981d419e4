// The strip from 0 to 1 that u lands on, and the sentence that says where it landed.

import { html, nothing, type TemplateResult } from "lit";
import { visible } from "../sources/spelling.ts";
import type { Display } from "./display.ts";
import { apart, fixed, percent } from "./numbers.ts";
import type { Translate } from "./strings.ts";
import { quoted } from "./tokens.ts";

const NARROWEST_SEGMENT = 0.004;
const WIDTH_OF_A_LETTER = 0.022;

interface Segment {
  /** Undefined for several slivers taken together. */
  id: number | undefined;
  share: number;
}

function segments({ step, pick }: Display): Segment[] {
  const found: Segment[] = [];
  step.probabilities.forEach((share, id) => {
    const last = found.at(-1);
    if (share >= NARROWEST_SEGMENT || (pick && id === step.id)) found.push({ id, share });
    else if (last && last.id === undefined) last.share += share;
    else if (share > 0) found.push({ id: undefined, share });
  });
  return found;
}

export function explanation({ step, vocabulary, pick }: Display, t: Translate): string {
  const drawn = quoted(step.token, t);
  if (pick && (pick.forced || pick.id !== step.id)) {
    return t(pick.forced ? "wasForced" : "differs", {
      token: quoted(pick.token, t),
      u: fixed(step.u),
      drawn,
    });
  }
  if (step.keptCount === 1) return t("onlyOne", { token: drawn });
  if (!pick) return t("beforeDraw");
  const [low = "", u = "", high = ""] = apart([step.low, step.u, step.high]);
  const sentence = t("drew", { token: drawn, u, low, high });
  const favourite = step.order.find((id) => step.removedBy[id] === 0) ?? step.id;
  const [chance = 0, favouriteChance = 0] = [
    step.probabilities[step.id],
    step.probabilities[favourite],
  ];
  if (chance >= favouriteChance) return sentence;
  return `${sentence} ${t("beat", {
    chance: percent(chance),
    favourite: quoted(vocabulary[favourite] ?? "", t),
    favouriteChance: percent(favouriteChance),
  })}`;
}

export function stripView(display: Display, t: Translate): TemplateResult {
  const { step, vocabulary, pick } = display;
  const segment = ({ id, share }: Segment): TemplateResult => {
    const label = id === undefined ? "" : visible(vocabulary[id] ?? "");
    const kind = id === undefined ? "slivers" : pick && id === step.id ? "picked" : "";
    return html`<span class=${kind} title="${label} ${percent(share)}" .style=${`width:${100 * share}%`}>${
      share > WIDTH_OF_A_LETTER * label.length ? label : ""
    }</span>`;
  };
  const marker = pick
    ? html`<span class="marker" .style=${`left:${100 * step.u}%`}>u</span>`
    : nothing;
  return html`<div class="strip" part="strip" role="img" aria-label=${t("strip")}>
    <span>0</span>
    <div class="range"><div class="segments">${segments(display).map(segment)}</div>${marker}</div>
    <span>1</span>
  </div>`;
}
