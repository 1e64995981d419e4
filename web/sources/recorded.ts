import { memo } from "../base/memo.ts";
import type { AnyEngine } from "../engine/api.ts";
import { describe } from "../engine/checks.ts";
import { type Message, message } from "../strings/message.ts";
import { addOnFile, type ExactTable, findRecording, isAddOn, recordedLogits } from "./add-ons.ts";
import { FIXED_TOKENS, IGNORES_TEXT, missing, type Source } from "./source.ts";

/** With the ids that its model had read, it draws at the same position, and under the same penalties. */
function readerOf({ ids }: ExactTable): Source["read"] {
  const text = { ids: Uint32Array.from(ids), offsets: new Uint32Array(ids.length) };
  return memo(() => ({ ...IGNORES_TEXT.read(), ...text }));
}

export function recordedSource(
  engine: AnyEngine,
  id: string,
  prompt: string,
  withPrompt: (prompt: string) => Source,
): Source {
  const common = {
    spec: { kind: "recorded", id, prompt } as const,
    choice: id,
    addOn: id,
    engine,
    presentation: FIXED_TOKENS,
    fixed: { prompt, withPrompt },
  };
  const lacking = (problem: Message): Source => ({ ...common, ...missing(problem) });
  const recording = findRecording(id);
  if (!recording && isAddOn(id))
    return lacking(message("addOnNeeded", { file: describe(addOnFile(id)) }));
  if (!recording) return lacking(message("noSuchAddOn", { name: describe(id) }));
  const { title, credit, tokens, tables } = recording;
  const table = tables.find((each) => each.prompt === prompt);
  if (!table) return lacking(message("notRecorded", { model: title, prompt: describe(prompt) }));
  return {
    ...common,
    ...IGNORES_TEXT,
    presentation: {
      ...FIXED_TOKENS,
      origin: ["recordedFrom", { model: title }],
      note: ["recordedNote", { credit }],
    },
    ...("ids" in table && {
      read: readerOf(table),
      fixed: { ...common.fixed, promptLength: table.promptLength },
    }),
    vocabulary: tokens,
    logitsAfter: memo(() => recordedLogits(recording, table)),
  };
}
