import styles from "text:./styles.css";
import { shownDisplay } from "../../ui/display.ts";
import { feature, type Host } from "../../ui/feature.ts";
import { TABLE_ROWS } from "../../ui/table-rows.ts";
import { lengthOf } from "../../workspace/run.ts";
import { runCsv, tableCsv } from "./csv.ts";
import { pythonFor } from "./python.ts";
import { chartSvg } from "./svg.ts";
import { type ShareProps, shareView } from "./view.ts";

const DOWNLOAD_GRACE_MILLISECONDS = 60_000;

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

  function download(file: string, type: string, text: string): void {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([text], { type }));
    link.download = file;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_GRACE_MILLISECONDS);
    show(t("downloaded", { file }), text);
  }

  function* saveRun(): Generator<void> {
    download("tokenstep-run.csv", "text/csv", yield* runCsv(workspace.run, workspace.stepper));
  }

  return () => {
    const shown = workspace.shown();
    const display = shownDisplay(shown);
    const labels = { model: t("model"), final: t("final"), removed: t("removed") };
    return {
      exports: display && {
        tableCsv: () => download("tokenstep-table.csv", "text/csv", tableCsv(display)),
        runCsv: () => workspace.jobs.add(saveRun(), lengthOf(workspace.run)),
        chartSvg: () => download("tokenstep-chart.svg", "image/svg+xml", chartSvg(display, labels)),
        copyPython: () => copy(pythonFor(display, shown.setup.seed, TABLE_ROWS + host.extraRows)),
      },
      output,
      message: workspace.message,
      onCopyLink: () => copy(host.shareLink()),
      onSave: () => download("tokenstep-run.json", "application/json", host.saveRecord()),
      onFile: (file) => host.openFile(file, "record"),
      onReplay: (text) => host.openRecord(text).catch((error) => workspace.report(error)),
    };
  };
}

export const share = feature(presenter, shareView, styles);
