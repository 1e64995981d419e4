import styles from "text:./styles.css";
import { captionOf } from "../../ui/chart/caption.ts";
import { currentPipeline, displayFor, requestOf } from "../../ui/chart/current.ts";
import { runCsv, tableCsv } from "../../ui/csv.ts";
import { download } from "../../ui/download.ts";
import { feature, type Host } from "../../ui/feature.ts";
import { hasTable } from "../../ui/figure.ts";
import type { Steps } from "../../workspace/jobs.ts";
import { lengthOf } from "../../workspace/run.ts";
import { pythonFor } from "./python.ts";
import { chartSvg } from "./svg.ts";
import { type ShareProps, shareView } from "./view.ts";

function presenter(host: Host): () => ShareProps {
  const { workspace, t } = host;
  let output: ShareProps["output"];

  function show(label: string, text: string): void {
    output = { label, text };
    host.update();
  }

  async function copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      show(t("copied"), text);
    } catch {
      show(t("notCopied"), text);
    }
  }

  function copyLink(): void {
    try {
      void copy(host.shareLink());
    } catch (error) {
      workspace.report(error);
    }
  }

  function save(file: string, type: string, text: string): void {
    download(file, type, text);
    show(t("downloaded", { file }), text);
  }

  function* saveRun(): Steps {
    save("tokenstep-run.csv", "text/csv", yield* runCsv(workspace.run, workspace.stepper));
  }

  /** New labels lay it out again: the chart on screen has the numerals of its language. */
  function saveChart(): void {
    const request = { ...requestOf(host), figure: hasTable(host.figure) ? host.figure : undefined };
    const { chart } = currentPipeline(host, request, {}) ?? {};
    if (chart)
      save("tokenstep-chart.svg", "image/svg+xml", chartSvg(chart, captionOf(host, true), t));
  }

  return () => {
    const { chart } = currentPipeline(host) ?? {};
    // Not the chart's own, which in a figure may stop at an early stage.
    const display = displayFor(workspace.shown());
    const ids = chart?.rows.flatMap(({ id }) => id ?? []) ?? [];
    return {
      exports: display && {
        tableCsv: () => save("tokenstep-table.csv", "text/csv", tableCsv(display)),
        runCsv: () => workspace.jobs.add(saveRun(), lengthOf(workspace.run)),
        chartSvg: saveChart,
        copyPython: () => copy(pythonFor(display, workspace.shown().setup.seed, ids)),
      },
      output,
      onCopyLink: copyLink,
      onSave: () => save("tokenstep-run.json", "application/json", host.saveRecord()),
      onFile: (file) => host.openFile(file, "record"),
      onReplay: (text) => host.bringRecord(text).catch((error) => workspace.report(error)),
    };
  };
}

export const share = feature(presenter, shareView, styles);
