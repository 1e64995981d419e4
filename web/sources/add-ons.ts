// Logits recorded from models. Optional add-on scripts leave them in a global list.

import { fromBase64 } from "../engine/base64.ts";

/** As the add-ons that ship with Tokenstep hold it. */
interface RoundedTable {
  prompt: string;
  best: number;
  /** Each logit's distance below the best, in 16 bits: all high bytes, then all low bytes. */
  steps: string;
}

/** As the page saves it, with all that a draw depends on. */
export interface ExactTable {
  prompt: string;
  /** Of the text. Their number is the draw's position, and penalties count them. */
  ids: number[];
  promptLength: number;
  /** Little-endian floats, of 32 bits where those are exact and else of 64. */
  logits: string;
}

export interface Recording {
  id: string;
  title: string;
  credit: string;
  /** Of its rounded tables. */
  stepsPerLogit?: number;
  tokens: readonly string[];
  tables: (RoundedTable | ExactTable)[];
}

export const ADD_ON_ARRIVED = "tokenstep-recorded";

/** The add-ons that ship with Tokenstep. */
export const ADD_ONS: Readonly<Record<string, string>> = { gpt2: "GPT-2" };

const SAVED_ID = /^[a-z\d-]{1,24}-[\da-f]{12}$/;

export function savedId(name: string, digest: string): string {
  const words = name.toLowerCase().match(/[a-z\d]+/g) ?? ["logits"];
  return `${words.join("-").slice(0, 24).replace(/-$/, "")}-${digest.slice(0, 12)}`;
}

/** Whether it names an add-on's file. No other script is run, since a link may give the id. */
export const isAddOn = (id: string): boolean => Object.hasOwn(ADD_ONS, id) || SAVED_ID.test(id);

export const addOnFile = (id: string) => `tokenstep-${id}.js` as const;

/** GPT-2's tokens bring their own space, so none of its prompts ends in one. A saved one may. */
export const asRecorded = (id: string, prompt: string): string =>
  SAVED_ID.test(id) ? prompt : prompt.trimEnd();

/** Each once, however often a page includes its script. */
export function recordings(): Recording[] {
  const list = (globalThis as { TokenstepRecorded?: unknown }).TokenstepRecorded;
  const all: Recording[] = Array.isArray(list) ? list : [];
  return all.filter(({ id }, index) => all.findIndex((other) => other.id === id) === index);
}

export function findRecording(id: string): Recording | undefined {
  return recordings().find((recording) => recording.id === id);
}

export function recordedLogits(
  { tokens: { length: count }, stepsPerLogit = 1 }: Recording,
  table: RoundedTable | ExactTable,
): Float64Array {
  if ("logits" in table) {
    const { buffer, length } = fromBase64(table.logits);
    const Floats = length === 4 * count ? Float32Array : Float64Array;
    return new Float64Array(new Floats(buffer, 0, count));
  }
  const bytes = fromBase64(table.steps);
  return Float64Array.from({ length: count }, (_, id) => {
    const distance = 256 * (bytes[id] ?? 0) + (bytes[count + id] ?? 0);
    return table.best - distance / stepsPerLogit;
  });
}
