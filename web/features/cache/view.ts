// What the KV cache spared the step on screen.

import { html, nothing, type TemplateResult } from "lit";
import type { Stretch } from "../../ui/drawn-text.ts";
import { keepInView } from "../../ui/keep-in-view.ts";
import { fixed, whole } from "../../ui/numbers.ts";
import { hint } from "../../ui/pieces.ts";
import { sharesView } from "../../ui/shares-view.ts";
import type { Translate } from "../../ui/strings.ts";

/** Counts are of positions. */
export interface CacheProps {
  left: number;
  reused: number;
  computed: number;
  /** Over the steps up to this one. */
  run: { steps: number; computed: number; without: number };
  stretches: Stretch[];
  window: number;
  positionBytes: number;
  cacheBytes: number;
}

const inBytes = (bytes: number, t: Translate): string =>
  bytes < 1e6
    ? t("kilobytes", { count: fixed(bytes / 1e3, bytes < 1e4 ? 1 : 0) })
    : t("megabytes", { count: fixed(bytes / 1e6, 1) });

export function cacheView(props: CacheProps | "needsLiveModel", t: Translate): TemplateResult {
  if (typeof props === "string") return hint(t(props));
  const { left, reused, computed, run, stretches, positionBytes } = props;
  const seen = reused + computed;
  const row = (label: string, withCache: number, without: number): TemplateResult =>
    html`<tr><th scope="row">${label}</th><td><b>${whole(withCache)}</b></td><td>${whole(without)}</td></tr>`;
  return html`${sharesView([
    { kind: "lost", size: left, label: t("leftWindow"), figure: whole(left) },
    { kind: "held", size: reused, label: t("reused"), figure: whole(reused) },
    { kind: "fresh", size: computed, label: t("computed"), figure: whole(computed) },
  ])}
    <div class="passage" part="passage" tabindex="0" role="group" aria-label=${t("cachePassage")}
      ${keepInView(".caret", left + seen)}>${stretches.map(({ kind, text }) => html`<span class=${kind}>${text}</span>`)}<span class="caret"></span></div>
    <table class="facts">
      <thead><tr><td></td><th scope="col">${t("withCache")}</th><th scope="col">${t("withoutCache")}</th></tr></thead>
      <tbody>${row(t("workOfStep"), computed, seen)}${run.steps > 1 ? row(t("workOfRun", { count: whole(run.steps) }), run.computed, run.without) : nothing}</tbody>
    </table>
    <p>${t("cacheSize", {
      count: whole(seen),
      each: inBytes(positionBytes, t),
      size: inBytes(seen * positionBytes, t),
      total: inBytes(props.cacheBytes, t),
    })}</p>
    ${hint(t(computed === 0 ? "cacheHadAll" : "cacheHint", { count: whole(props.window) }))}`;
}
