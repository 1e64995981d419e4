// Opens a file that was picked or dropped. A bad one gets a message and changes nothing else.

import { worded } from "../../base/messages.ts";
import { decodeText } from "../../base/text-file.ts";
import { messageOf } from "../../engine/checks.ts";
import { load } from "../../engine/index.ts";
import { checkModelSize } from "../../engine/model-file.ts";
import { LONGEST_TABLE } from "../../sources/tables/table.ts";
import type { FileKind } from "../../ui/feature.ts";
import { useModel } from "../../workspace/actions/sources.ts";
import { useTable } from "../../workspace/actions/tables.ts";
import { checkRecordSize } from "../../workspace/records/format.ts";
import type { Widget } from "./widget.ts";

const MOST_BYTES_A_CHARACTER = 4;

function kindOf({ name }: File): FileKind {
  if (/\.gguf$/i.test(name)) return "model";
  return /\.json$/i.test(name) ? "record" : "table";
}

async function read(file: File, kind: FileKind, widget: Widget): Promise<void> {
  const { workspace, t } = widget;
  const bytes = async (): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());
  if (kind === "record") {
    checkRecordSize(file.size);
    await widget.bringRecord(decodeText(await bytes()));
  } else if (widget.isLocked("source")) {
    throw new Error(worded("sourceLocked"));
  } else if (kind === "model") {
    checkModelSize(file.size);
    const engine = await load({ model: await bytes() });
    const outcome = useModel(workspace, workspace.library.add(engine));
    if (outcome === "started") workspace.say(t("modelLoaded", { name: engine.model.name }));
  } else {
    if (file.size > MOST_BYTES_A_CHARACTER * LONGEST_TABLE) throw new Error(worded("fileTooLarge"));
    const text = decodeText(await bytes());
    // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what marks a binary file
    if (/[\x00-\x08]/.test(text)) throw new Error(worded("fileNotText"));
    widget.reveal("source");
    useTable(workspace, { text });
  }
}

export async function openFile(file: File, widget: Widget, kind = kindOf(file)): Promise<void> {
  try {
    await read(file, kind, widget);
  } catch (error) {
    widget.workspace.say(worded("ofFile", { file: file.name, reason: messageOf(error) }), true);
  }
}
