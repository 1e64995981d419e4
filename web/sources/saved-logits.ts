// Writes an add-on with the logits that a live source gave after one text.

import { digestOf } from "../base/digest.ts";
import { toBase64 } from "../engine/base64.ts";
import { ADD_ON_ARRIVED, type ExactTable, type Recording, savedId } from "./add-ons.ts";
import { isChat, type ModelSpec, type Source, textWith } from "./source.ts";

export interface Moment {
  source: Source;
  prompt: string;
  /** The tokens drawn after the prompt, and the ids of both. */
  drawn: readonly string[];
  ids: Uint32Array;
  logits: Float64Array;
}

/** A chat goes by its question. It is only a name, so it drops what an attribute cannot hold. */
function promptOf({ source, prompt, drawn }: Moment): string {
  const answer = drawn.length > 0 ? `\n${source.textsOf(drawn).join("")}` : "";
  const text = isChat(source) ? prompt + answer : textWith(source, prompt, drawn);
  return text.replace(/[\0\p{Cs}]/gu, "\uFFFD");
}

function tableOf(moment: Moment): ExactTable {
  const { source, prompt, ids, logits } = moment;
  const floats = new Float32Array(logits);
  const isExact = floats.every((logit, id) => logit === logits[id]);
  return {
    prompt: promptOf(moment),
    ids: Array.from(ids),
    promptLength: source.read(prompt).ids.length,
    logits: toBase64(new Uint8Array((isExact ? floats : logits.slice()).buffer)),
  };
}

/** Its id follows from its content, so two add-ons with one id are the same. */
export function recordingOf(moment: Moment, title: string): Recording {
  const { model, corpus, spec, vocabulary } = moment.source;
  const { repository, revision } = spec as Partial<ModelSpec>;
  const origin = repository ? `hf:${repository}@${revision}` : `SHA-256 ${model?.sha256}`;
  const content = {
    title,
    credit: model ? `${title}, ${origin}` : title,
    tokens: vocabulary,
    tables: [tableOf(moment)],
  };
  const name = model?.name ?? corpus?.name ?? "";
  return { id: savedId(name, digestOf(JSON.stringify(content))), ...content };
}

/** In ASCII and without "<", so that it reads the same in any encoding, and pasted into a page. */
export function scriptOf(recording: Recording): string {
  const data = JSON.stringify(recording).replace(
    /[<\u007F-\uFFFF]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `// Recorded logits for Tokenstep: source="${recording.id}"
(globalThis.TokenstepRecorded ??= []).push(${data});
globalThis.dispatchEvent?.(new Event("${ADD_ON_ARRIVED}"));
`;
}
