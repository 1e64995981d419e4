import styles from "text:./styles.css";
import { captionOf } from "../../ui/chart/caption.ts";
import { currentPipeline, displayFor, requestOf } from "../../ui/chart/current.ts";
import { runCsv, tableCsv } from "../../ui/csv.ts";
import { feature, type Host } from "../../ui/feature.ts";
import { hasTable } from "../../ui/figure.ts";
import { Outbox } from "../../ui/outbox.ts";
import type { Steps } from "../../workspace/jobs.ts";
import { lengthOf } from "../../workspace/run.ts";
import { pythonFor } from "./python.ts";
import { chartSvg } from "./svg.ts";
import { type ShareProps, shareView } from "./view.ts";

function presenter(host: Host): () => ShareProps {
  const { workspace, t } = host;
  const outbox = new Outbox(host);

  function* saveRun(): Steps {
    outbox.save("tokenstep-run.csv", "text/csv", yield* runCsv(workspace.run, workspace.stepper));
  }

  /** New labels lay it out again: the chart on screen has the numerals of its language. */
  function saveChart(): void {
    const request = { ...requestOf(host), figure: hasTable(host.figure) ? host.figure : undefined };
    const { chart } = currentPipeline(host, request, {}) ?? {};
    if (chart)
      outbox.save(
        "tokenstep-chart.svg",
        "image/svg+xml",
        chartSvg(chart, captionOf(host, true), t),
      );
  }

  return () => {
    const { chart } = currentPipeline(host) ?? {};
    // Not the chart's own, which in a figure may stop at an early stage.
    const display = displayFor(workspace.shown());
    const ids = chart?.rows.flatMap(({ id }) => id ?? []) ?? [];
    return {
      exports: display && {
        tableCsv: () => outbox.save("tokenstep-table.csv", "text/csv", tableCsv(display)),
        runCsv: () => workspace.jobs.add(saveRun(), lengthOf(workspace.run)),
        chartSvg: saveChart,
        copyPython: () => outbox.copy(() => pythonFor(display, workspace.shown().setup.seed, ids)),
      },
      output: outbox.last,
      onCopyLink: () => outbox.copy(() => host.shareLink()),
      onSave: () => outbox.save("tokenstep-run.json", "application/json", host.saveRecord()),
      onFile: (file) => host.openFile(file, "record"),
      onReplay: (text) => host.bringRecord(text).catch((error) => workspace.report(error)),
    };
  };
}

export const share = feature(presenter, shareView, styles);
