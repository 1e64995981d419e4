// The row of buttons under the table, and the panels that they open.

import { html, nothing, type TemplateResult } from "lit";
import { messageOf } from "../../runs/controls.ts";
import { type Group, PANEL_GROUPS, type Panel, type View } from "../view.ts";
import { beamPanel, branchesPanel, sweepPanel } from "./branches.ts";
import { comparePanel } from "./compare.ts";
import { drawsPanel, nucleusPanel } from "./experiments.ts";
import { mathsPanel } from "./maths.ts";
import { runtimesPanel, stagesPanel } from "./pipeline.ts";
import { settingsPanel } from "./settings.ts";
import { embedPanel, sharePanel } from "./share.ts";
import { sourcePanel } from "./source.ts";

const VIEWS: Record<Panel, (view: View) => unknown> = {
  source: sourcePanel,
  settings: settingsPanel,
  stages: stagesPanel,
  runtimes: runtimesPanel,
  compare: comparePanel,
  branches: branchesPanel,
  sweep: sweepPanel,
  beam: beamPanel,
  maths: mathsPanel,
  draws: drawsPanel,
  nucleus: nucleusPanel,
  share: sharePanel,
  embed: embedPanel,
};

function toggle<Item>(set: Set<Item>, item: Item): void {
  if (!set.delete(item)) set.add(item);
}

/** An opened record can hold steps that this engine refuses. One panel's error spares the rest. */
function content(panel: Panel, view: View): unknown {
  try {
    return VIEWS[panel](view);
  } catch (error) {
    return html`<p class="error" part="error" role="alert">${messageOf(error)}</p>`;
  }
}

function disclosure(label: string, isOpen: boolean, flip: () => void, view: View): TemplateResult {
  const clicked = (): void => {
    flip();
    view.update();
  };
  return html`<button type="button" class="disclosure" aria-expanded=${isOpen} @click=${clicked}>${label}</button>`;
}

function panelView(panel: Panel, view: View): TemplateResult {
  const { openPanels } = view.screen;
  const isOpen = openPanels.has(panel);
  return html`<div class="panel" part="panel" data-panel=${panel}>
    ${disclosure(view.t(panel), isOpen, () => toggle(openPanels, panel), view)}
    ${isOpen ? html`<div class="content">${content(panel, view)}</div>` : nothing}
  </div>`;
}

export function panelsView(view: View): TemplateResult | typeof nothing {
  const { openGroups, openPanels } = view.screen;
  const panelsOf = (group: Group): Panel[] =>
    PANEL_GROUPS[group].filter((panel) => view.panels.has(panel));
  const groups = (Object.keys(PANEL_GROUPS) as Group[]).filter(
    (group) => panelsOf(group).length > 0,
  );
  if (groups.length === 0) return nothing;
  const flip = (group: Group) => (): void => {
    toggle(openGroups, group);
    const panels = panelsOf(group);
    if (panels[0] && !panels.some((panel) => openPanels.has(panel))) openPanels.add(panels[0]);
  };
  return html`<div class="groups" role="group" aria-label=${view.t("panels")}>
      ${groups.map((group) => disclosure(view.t(group), openGroups.has(group), flip(group), view))}
    </div>
    ${groups.map((group) => (openGroups.has(group) ? panelsOf(group).map((panel) => panelView(panel, view)) : nothing))}`;
}
