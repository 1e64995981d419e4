// Saves the logits on screen as an add-on, which the embed code uses while they stay on screen.

import { addOnFile, type Recording } from "../../sources/add-ons.ts";
import { recordingOf, scriptOf } from "../../sources/saved-logits.ts";
import { hasModel } from "../../sources/source.ts";
import { Exporter } from "../../ui/export/exporter.ts";
import type { Output } from "../../ui/export/text-box.ts";
import type { Host } from "../../ui/host.ts";
import { isRounded, type modelName, sourceName } from "../../ui/text/source-names.ts";
import { Basis } from "../../workspace/basis.ts";
import { pathTo, tokensOf } from "../../workspace/run.ts";

export interface Saver {
  /** Undefined until it is saved, and once another table is on screen. */
  recording: Recording | undefined;
  output: Output | undefined;
  /** Undefined while there is no table. */
  onSave: (() => void) | undefined;
  onLive(): void;
}

/** A recording always names its precision, and with no brackets, since a caption adds its own. */
const withPrecision: typeof modelName = (model, t) =>
  isRounded(model)
    ? t("modelInBits", { name: model.name, bits: model.weightBits ?? "" })
    : t("modelAsPublished", { name: model.name });

/** It gives nothing for a table or a recording, which need no download as they are. */
export function saverOf(host: Host): () => Saver | undefined {
  const { workspace, t } = host;
  const exporter = new Exporter(host);
  let saved: { recording: Recording; basis: Basis } | undefined;
  const ofTable = (): unknown[] => [workspace.shown().origin, workspace.shown().after];

  function save(): void {
    const { origin, after, step } = workspace.shown();
    if (!step) return;
    const title = sourceName(origin.source, t, withPrecision);
    const [drawn, ids] = [tokensOf(pathTo(after)), workspace.stepper.idsTo(origin, after)];
    const recording = recordingOf({ ...origin, drawn, ids, logits: step.logits }, title);
    saved = { recording, basis: new Basis(ofTable) };
    exporter.save(addOnFile(recording.id), scriptOf(recording), ofTable);
  }

  function useLive(): void {
    saved = undefined;
    host.update();
  }

  return () => {
    const { origin, step } = workspace.shown();
    if (!hasModel(origin.source)) return undefined;
    const recording = saved?.basis.isFresh ? saved.recording : undefined;
    return { recording, output: recording && exporter.last, onSave: step && save, onLive: useLive };
  };
}
