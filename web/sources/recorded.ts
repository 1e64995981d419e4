import { memo } from "../base/memo.ts";
import type { AnyEngine } from "../engine/api.ts";
import { describe } from "../engine/checks.ts";
import { type Message, message } from "../strings/message.ts";
import { ADD_ONS, addOnFile, findRecording, recordedLogits } from "./add-ons.ts";
import { FIXED_TOKENS, IGNORES_TEXT, missing, type Source } from "./source.ts";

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
  if (!recording && Object.hasOwn(ADD_ONS, id))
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
    vocabulary: tokens,
    logitsAfter: memo(() => recordedLogits(recording, table)),
  };
}
