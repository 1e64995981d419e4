// What the KV cache spared the step on screen.

import { html, nothing, type TemplateResult } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { sharesView } from "../../ui/chart/shares-view.ts";
import { hint } from "../../ui/controls/basics.ts";
import { keepInView } from "../../ui/layout/keep-in-view.ts";
import { part } from "../../ui/parts.ts";
import type { Stretch } from "../../ui/text/drawn-text.ts";
import { fixed, termsToGive, whole } from "../../ui/text/numbers.ts";
import type { CacheCost } from "./cost.ts";

export interface CacheProps extends CacheCost {
  /** Else the steps up to the one on screen are not those of the whole text. */
  isLastPick: boolean;
  stretches: Stretch[];
  window: number;
  positionBytes: number;
  cacheBytes: number;
}

const unitOf = (bytes: number): number => (bytes < 1e6 ? 1e3 : 1e6);
const inUnits = (bytes: number, more = 0): string =>
  fixed(bytes / unitOf(bytes), (bytes >= 1e4 && bytes < 1e6 ? 0 : 1) + more);

function sizeSentence(props: CacheProps, t: Translate): string {
  const { reused, computed, positionBytes, cacheBytes } = props;
  const [seen, size] = [reused + computed, (reused + computed) * positionBytes];
  const withUnit = (bytes: number, count = inUnits(bytes)): string =>
    t(unitOf(bytes) === 1e3 ? "kilobytes" : "megabytes", { count });
  const term = (more: number): string => inUnits(positionBytes, more);
  const product = (one: number): number => seen * one * unitOf(positionBytes);
  const [each] = termsToGive(size, inUnits, [term], product) ?? [];
  return t("cacheSize", {
    count: whole(seen),
    each: withUnit(positionBytes, each),
    size: withUnit(size),
    total: withUnit(cacheBytes),
  });
}

export function cacheView(props: CacheProps, t: Translate): TemplateResult {
  const { left, reused, computed, run, stretches } = props;
  const seen = reused + computed;
  const row = (label: string, withCache: number, without: number): TemplateResult =>
    html`<tr><th scope="row">${label}</th><td><b>${whole(withCache)}</b></td><td>${whole(without)}</td></tr>`;
  return html`${sharesView([
    { kind: "lost", size: left, label: t("leftWindow"), figure: whole(left) },
    { kind: "held", size: reused, label: t("reused"), figure: whole(reused) },
    { kind: "fresh", size: computed, label: t("computed"), figure: whole(computed) },
  ])}
    <div class="passage" part=${part("passage")} tabindex="0" role="group" aria-label=${t("cachePassage")}
      ${keepInView(".caret", left + seen)}>${stretches.map(({ kind, text }) => html`<span class=${kind}>${text}</span>`)}<span class="caret"></span></div>
    <table class="facts">
      <thead><tr><td></td><th scope="col">${t("withCache")}</th><th scope="col">${t("withoutCache")}</th></tr></thead>
      <tbody>${row(t("workOfStep"), computed, seen)}${run.steps > 1 ? row(t(props.isLastPick ? "workOfRun" : "workSoFar", { count: whole(run.steps) }), run.computed, run.without) : nothing}</tbody>
    </table>
    ${reused === 0 && left === 0 && run.steps <= 1 ? hint(t("cacheDrawFirst")) : nothing}
    <p>${sizeSentence(props, t)}</p>
    ${hint(t(computed === 0 ? "cacheHadAll" : "cacheHint", { count: whole(props.window) }))}`;
}
