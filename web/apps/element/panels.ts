// The row of buttons under the table, and the features that they open.

import { html, nothing, type TemplateResult } from "lit";
import { messageOf } from "../../engine/checks.ts";
import { beam } from "../../features/beam/index.ts";
import { branches } from "../../features/branches/index.ts";
import { compare } from "../../features/compare/index.ts";
import { draws } from "../../features/draws/index.ts";
import { embed } from "../../features/embed/index.ts";
import { maths } from "../../features/maths/index.ts";
import { nucleus } from "../../features/nucleus/index.ts";
import { runtimes } from "../../features/runtimes/index.ts";
import { settings } from "../../features/settings/index.ts";
import { share } from "../../features/share/index.ts";
import { source } from "../../features/source/index.ts";
import { stages } from "../../features/stages/index.ts";
import { sweep } from "../../features/sweep/index.ts";
import {
  type Feature,
  type Group,
  type Host,
  PANEL_GROUPS,
  type Panel,
  type Picture,
} from "../../ui/feature.ts";
import { errorLine } from "../../ui/pieces.ts";

export const FEATURES: Record<Panel, Feature> = {
  source,
  settings,
  stages,
  runtimes,
  compare,
  branches,
  sweep,
  beam,
  maths,
  draws,
  nucleus,
  share,
  embed,
};

const GROUPS = Object.keys(PANEL_GROUPS) as Group[];
const panelsOf = (group: Group): readonly Panel[] => PANEL_GROUPS[group];

function toggle<Item>(set: Set<Item>, item: Item): void {
  if (!set.delete(item)) set.add(item);
}

const disclosure = (label: string, isOpen: boolean, flip: () => void): TemplateResult =>
  html`<button type="button" class="disclosure" aria-expanded=${isOpen} @click=${flip}>${label}</button>`;

export class Panels {
  readonly #host: Host;
  readonly #isOffered: (panel: Panel) => boolean;
  readonly #openGroups = new Set<Group>();
  readonly #openPanels = new Set<Panel>();
  readonly #started = new Map<Panel, () => Picture>();

  constructor(host: Host, isOffered: (panel: Panel) => boolean) {
    this.#host = host;
    this.#isOffered = isOffered;
  }

  isOpen(panel: Panel): boolean {
    const isInOpenGroup = [...this.#openGroups].some((group) => panelsOf(group).includes(panel));
    return isInOpenGroup && this.#openPanels.has(panel) && this.#isOffered(panel);
  }

  reveal(panel: Panel): void {
    for (const group of GROUPS) if (panelsOf(group).includes(panel)) this.#openGroups.add(group);
    this.#openPanels.add(panel);
  }

  closeAll(): void {
    this.#openGroups.clear();
    this.#openPanels.clear();
  }

  prepare(): Picture {
    const { t } = this.#host;
    const offered = (group: Group): Panel[] => panelsOf(group).filter(this.#isOffered);
    const groups = GROUPS.filter((group) => offered(group).length > 0);
    if (groups.length === 0) return () => nothing;
    const flip = (group: Group) => (): void => {
      toggle(this.#openGroups, group);
      const panels = offered(group);
      const isEmpty = !panels.some((panel) => this.#openPanels.has(panel));
      if (panels[0] && isEmpty) this.#openPanels.add(panels[0]);
      this.#host.update();
    };
    const pictures = groups.map((group) =>
      this.#openGroups.has(group) ? offered(group).map((panel) => this.#preparePanel(panel)) : [],
    );
    return () => html`<div class="groups" role="group" aria-label=${t("panels")}>
        ${groups.map((group) => disclosure(t(group), this.#openGroups.has(group), flip(group)))}
      </div>
      ${pictures.map((ofGroup) => ofGroup.map((picture) => picture()))}`;
  }

  #preparePanel(panel: Panel): Picture {
    const content = this.#openPanels.has(panel) ? this.#prepareContent(panel) : undefined;
    const flip = (): void => {
      toggle(this.#openPanels, panel);
      this.#host.update();
    };
    return () => html`<div class="panel" part="panel" data-panel=${panel}>
      ${disclosure(this.#host.t(panel), content !== undefined, flip)}
      ${content ? html`<div class="content">${content()}</div>` : nothing}
    </div>`;
  }

  /** An opened record can hold steps that this engine refuses. One panel's error spares the rest. */
  #prepareContent(panel: Panel): Picture {
    const prepare = this.#started.get(panel) ?? FEATURES[panel].start(this.#host);
    this.#started.set(panel, prepare);
    try {
      return prepare();
    } catch (error) {
      return () => errorLine(messageOf(error));
    }
  }
}
