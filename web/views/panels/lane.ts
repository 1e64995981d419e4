// One lane: its settings, its text, and what it kept at each step.

import { html, nothing, type TemplateResult } from "lit";
import { laneName } from "../../records/replay.ts";
import { findRepeats, partingIndex } from "../../runs/comparison.ts";
import { type Controls, controlsInUse, MODES } from "../../runs/controls.ts";
import type { Run } from "../../runs/run.ts";
import { modelSource, type Source } from "../../runs/sources.ts";
import type { Track } from "../../runs/track.ts";
import { fixed, whole } from "../../tables/numbers.ts";
import {
  button,
  type Form,
  options,
  scroller,
  selectField,
  sliders,
  textField,
} from "../fields.ts";
import { sparkline } from "../plot.ts";
import type { Translate } from "../strings.ts";
import { joined, shownPrompt, stretchOf } from "../text.ts";
import { typedValue, type View } from "../view.ts";
import { advancedFields } from "./settings.ts";
import { modelOptions } from "./source.ts";

export function laneEntries(lanes: Track[]): { controls: Partial<Controls>; source: Source }[] {
  return lanes.map(({ controls, run }) => ({ controls, source: run.source }));
}

function summary({ controls }: Track, t: Translate): string {
  const mode = MODES.find((name) => name === controls.mode);
  const values = controlsInUse(controls).map((control) => `${t(control)} ${controls[control]}`);
  const seed = controls.seed ? [`${t("seed")} ${controls.seed}`] : [];
  const named = mode === "temperature" ? [] : [mode ? t(mode) : controls.mode];
  return [...named, ...values, ...seed].join(" · ");
}

function laneText(run: Run, parting: number | undefined): TemplateResult[] {
  const repeats = findRepeats(run.tokens);
  const stretches = run.path.map((draw, i) =>
    stretchOf(run, draw, i === parting ? "marked" : repeats[i] ? "repeat" : ""),
  );
  return joined(stretches).map(({ kind, text }) => html`<span class=${kind}>${text}</span>`);
}

function plots(run: Run, lanes: Track[], t: Translate): unknown {
  const plot = (
    figure: "keptCount" | "entropy",
    format: (value: number) => string,
  ): TemplateResult => {
    const values = run.path
      .map(({ figures }) => figures?.[figure])
      .filter((value) => value !== undefined);
    // One scale for all lanes, and a log scale for counts, so that 1 and 8 differ beside 50,000.
    const scale = figure === "keptCount" ? Math.log2 : Number;
    let top = 0;
    for (const lane of lanes) {
      for (const { figures } of lane.run.path) top = Math.max(top, figures?.[figure] ?? 0);
    }
    const range = { least: format(Math.min(...values)), most: format(Math.max(...values)) };
    return sparkline(
      values.map(scale),
      scale(top),
      t(figure === "keptCount" ? "keptPlot" : "entropyPlot", range),
    );
  };
  return run.path[0]?.figures ? [plot("keptCount", whole), plot("entropy", fixed)] : nothing;
}

function modelPicker({ view, track, prefix }: Form, index: number): unknown {
  const { workspace, t } = view;
  if (track.run.source.kind !== "model") return nothing;
  const chosen = (event: Event): void => {
    const engine =
      workspace.engines[Number(typedValue(event).split(":")[1])] ?? workspace.engines[0];
    workspace.setLanes(
      laneEntries(workspace.lanes).with(index, {
        controls: track.controls,
        source: modelSource(engine),
      }),
    );
  };
  return html`<div class="field"><label for="${prefix}model">${t("model")}</label>
    <select id="${prefix}model" ?disabled=${view.isLocked("source")} @change=${chosen}>
      ${options(modelOptions(view), `model:${workspace.engines.indexOf(track.run.source.engine)}`)}
    </select></div>`;
}

export function laneView(view: View, index: number): TemplateResult {
  const { workspace, t } = view;
  const { lanes } = workspace;
  const track = lanes[index] as Track;
  const { run } = track;
  const lane = laneName(index);
  const form = { view, track, prefix: `lane-${index}-` };
  const partings = (index === 0 ? lanes : lanes.slice(0, 1)).flatMap(
    (other) => partingIndex(other.run.tokens, run.tokens) ?? [],
  );
  const text = html`${shownPrompt(run.prompt)}<span class="drawn">${laneText(run, partings.sort((a, b) => a - b)[0])}</span>`;
  const remove = (): void => workspace.setLanes(laneEntries(lanes).toSpliced(index, 1));
  return html`<div class="lane" part="lane" role="group" aria-label=${t("lane", { lane })}>
    <details>
      <summary title=${t("laneSettings", { lane })}><b>${t("lane", { lane })}</b> ${summary(track, t)}</summary>
      <div class="content">
        <div class="grid">
          ${selectField(form, "mode", MODES)}${textField(form, "seed", t("sharedSeed"))}${modelPicker(form, index)}
        </div>
        ${sliders(form)}${advancedFields(form)}
        <div>${button(t("removeLane"), remove, lanes.length <= 2)}</div>
      </div>
    </details>
    ${Object.values(track.errors).map((error) => html`<p class="error closed-only">${error}</p>`)}
    ${scroller(t("laneText", { lane }), text, "lane-text")}${plots(run, lanes, t)}
  </div>`;
}
