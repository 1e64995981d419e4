import styles from "text:./styles.css";
import { captionOf } from "../../ui/chart/caption.ts";
import { currentPipeline } from "../../ui/chart/current.ts";
import { runCsv, tableCsv } from "../../ui/csv.ts";
import { download } from "../../ui/download.ts";
import { feature, type Host } from "../../ui/feature.ts";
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

  function save(file: string, type: string, text: string): void {
    download(file, type, text);
    show(t("downloaded", { file }), text);
  }

  function* saveRun(): Generator<void> {
    save("tokenstep-run.csv", "text/csv", yield* runCsv(workspace.run, workspace.stepper));
  }

  return () => {
    const { chart } = currentPipeline(host) ?? {};
    const ids = chart?.rows.flatMap(({ id }) => id ?? []) ?? [];
    return {
      exports: chart && {
        tableCsv: () => save("tokenstep-table.csv", "text/csv", tableCsv(chart.display)),
        runCsv: () => workspace.jobs.add(saveRun(), lengthOf(workspace.run)),
        chartSvg: () =>
          save("tokenstep-chart.svg", "image/svg+xml", chartSvg(chart, captionOf(host, true), t)),
        copyPython: () => copy(pythonFor(chart.display, workspace.shown().setup.seed, ids)),
      },
      output,
      onCopyLink: () => copy(host.shareLink()),
      onSave: () => save("tokenstep-run.json", "application/json", host.saveRecord()),
      onFile: (file) => host.openFile(file, "record"),
      onReplay: (text) => host.bringRecord(text).catch((error) => workspace.report(error)),
    };
  };
}

export const share = feature(presenter, shareView, styles);
