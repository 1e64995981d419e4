// Puts the header, the view in the middle, the tabs and a companion panel together.

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { promptField, seedField } from "../../features/header/index.ts";
import { sample } from "../../features/sample/index.ts";
import { sourcePicker } from "../../features/source/picker.ts";
import type { Panel, Picture, Tab } from "../../ui/feature.ts";
import { statusArea } from "../../ui/pieces.ts";
import { isAsSetUp, restoreSetUp } from "../../workspace/actions/set-up.ts";
import { panelChooser, type TabsProps, tabsView } from "./tabs-view.ts";
import type { Widget } from "./widget.ts";

export const SHELL_FEATURES = [promptField, sourcePicker, seedField, sample];

function tabsOf(widget: Widget): TabsProps {
  const { views, workspace, t } = widget;
  const labelOf = (tab: Tab): string =>
    t(String(views.offeredIn(tab)) === "source" ? "sourceGroup" : tab);
  const restore = (): void => {
    restoreSetUp(workspace, widget.setUp);
    workspace.message = { text: t("setUpRestored"), isProblem: false, isPassing: true };
  };
  return {
    tabs: views.tabs.map((tab) => ({ tab, label: labelOf(tab) })),
    current: views.tab,
    onTab: (tab) => widget.showTab(tab),
    onRestore: isAsSetUp(workspace.work, widget.setUp) ? undefined : restore,
    fullScreen: widget.fullScreen,
  };
}

function panelsOf(widget: Widget): Picture {
  const { views, t } = widget;
  const { showing } = views;
  const offered = views.offeredIn(views.tab);
  const pictures = showing.map((panel): [Panel, Picture] => [panel, views.prepare(panel)]);
  return () =>
    html`${panelChooser(offered, showing, (panel) => widget.reveal(panel), t)}${pictures.map(
      ([panel, picture]) =>
        keyed(
          panel,
          html`<section class="content" part="panel" data-panel=${panel} aria-label=${t(panel)}>${
            showing.length > 1 ? html`<b>${t(panel)}</b>` : nothing
          }${picture()}</section>`,
        ),
    )}`;
}

/** Gives the function that does all the computing a render needs, so that the render does none. */
export function startShell(widget: Widget): () => Picture {
  const [prompt, picker, seed, firstScreen] = SHELL_FEATURES.map((each) => each.start(widget));
  return () => {
    const { views, t } = widget;
    const { tab, hidesFirstScreen, hasCompanion } = views;
    const header = [prompt?.(), widget.isOffered("source") ? picker?.() : undefined, seed?.()];
    const panels = panelsOf(widget);
    const middle = hidesFirstScreen ? panels : firstScreen?.();
    const tabs = tabsOf(widget);
    const [notices, ofCompanion] = [widget.notices(), widget.companionNotices()];
    const isTabPanel = !hasCompanion && tabs.tabs.length > 1;
    const companion = (): unknown =>
      html`<div class="companion" id="view" role="tabpanel" aria-labelledby=${tab}>
        ${panels()}${statusArea(ofCompanion)}</div>`;
    return () => html`<div class="shell ${widget.isCompanionBeside ? "split" : ""}">
      <div class="header" part="controls">${header.map((picture) => picture?.())}</div>
      <div class="middle ${hidesFirstScreen ? "other" : ""}" id=${isTabPanel ? "view" : nothing}
        role=${isTabPanel ? "tabpanel" : nothing} aria-labelledby=${isTabPanel ? tab : nothing}>
        ${hidesFirstScreen ? statusArea(notices) : nothing}${middle?.()}
      </div>
      ${tabsView(tabs, t)}${hasCompanion ? companion() : nothing}
    </div>`;
  };
}
