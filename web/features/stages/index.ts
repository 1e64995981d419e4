import { shownDisplay } from "../../ui/display.ts";
import { feature } from "../../ui/feature.ts";
import { stagesView } from "./view.ts";

export const stages = feature(
  (host) => () => {
    const display = shownDisplay(host.workspace.shown());
    return display && { ...display, extraRows: host.table.extraRows };
  },
  stagesView,
);
