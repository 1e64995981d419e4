// The row of tabs, and the choice of panels within one.

import { html, nothing } from "lit";
import { toggle } from "../../../ui/controls/basics.ts";
import type { Tab } from "../../../ui/layout/panels.ts";
import { part } from "../../../ui/parts.ts";
import { lettersIn } from "../../../ui/text/tokens.ts";
import type { PanelHost } from "../services/panels.ts";

export function tabList({ panels, t }: PanelHost): unknown {
  const { tabs, tab: current } = panels;
  if (tabs.length < 2) return nothing;
  const labelOf = (tab: Tab): string =>
    t(String(panels.offeredIn(tab)) === "source" ? "sourceGroup" : tab);
  const pressed = (event: KeyboardEvent): void => {
    const at = tabs.indexOf(current);
    const targets = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 };
    const to: number | undefined = Reflect.get(targets, event.key);
    if (to === undefined) return;
    event.preventDefault();
    const next = [...(event.currentTarget as Element).children].at(to) as HTMLElement;
    next.focus();
    next.click();
  };
  const letters = lettersIn(tabs.map(labelOf).join(""));
  return html`<div class="flow" role="tablist" .style=${`--letters:${letters}`} aria-label=${t("panels")} @keydown=${pressed}>${tabs.map(
    (tab) => html`<button type="button" role="tab" part=${part("tab")} id=${tab}
      aria-selected=${tab === current} aria-controls=${tab === current ? "view" : nothing}
      tabindex=${tab === current ? 0 : -1} @click=${() => panels.showTab(tab)}>${labelOf(tab)}</button>`,
  )}</div>`;
}

export function panelChooser({ panels, t }: PanelHost): unknown {
  const offered = panels.offeredIn(panels.tab);
  if (offered.length < 2) return nothing;
  return html`<div class="chooser">${offered.map((panel) =>
    toggle(t(panel), panels.isOpen(panel), () => panels.reveal(panel)),
  )}</div>`;
}
