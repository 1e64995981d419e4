// Opens a file that was picked or dropped. A bad one gets a message and changes nothing else.

import { load } from "../engine/index.ts";
import { checkModelSize } from "../engine/model-file.ts";
import { checkRecordSize } from "../records/format.ts";
import { messageOf } from "../runs/controls.ts";
import { LONGEST_TABLE } from "../tables/table.ts";
import { decodeText } from "../tables/text-file.ts";
import type { FileKind, View } from "../views/view.ts";

const MOST_BYTES_A_CHARACTER = 4;

function kindOf({ name }: File): FileKind {
  if (/\.gguf$/i.test(name)) return "model";
  return /\.json$/i.test(name) ? "record" : "table";
}

async function read(file: File, kind: FileKind, view: View): Promise<void> {
  const { workspace, editor, t } = view;
  const bytes = async (): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());
  if (kind === "record") {
    checkRecordSize(file.size);
    await view.openRecord(decodeText(await bytes()));
  } else if (view.isLocked("source")) {
    throw new Error("This widget's source is locked.");
  } else if (kind === "model") {
    checkModelSize(file.size);
    const engine = await load({ model: await bytes() });
    if (workspace.useEngine(engine)) workspace.say(t("modelLoaded", { name: engine.model.name }));
  } else {
    if (file.size > MOST_BYTES_A_CHARACTER * LONGEST_TABLE)
      throw new Error("It is too large for a table.");
    const text = decodeText(await bytes());
    // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what marks a binary file
    if (/[\x00-\x08]/.test(text))
      throw new Error("It is not text. Save a spreadsheet as CSV first.");
    view.reveal("source");
    editor.edit({ text });
  }
}

export async function openFile(file: File, view: View, kind = kindOf(file)): Promise<void> {
  try {
    await read(file, kind, view);
  } catch (error) {
    view.workspace.say(`${file.name}: ${messageOf(error)}`, true);
  }
}
