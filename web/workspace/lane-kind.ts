// A lane samples its tokens, takes those of a beam search's best, or scores a typed text.

import { STAGES } from "../engine/catalogue.ts";
import type { Source } from "../sources/source.ts";
import { readWhole } from "../sources/whole-numbers.ts";
import { failure, messageOf } from "../strings/message.ts";
import {
  ALL_OFF,
  type Checked,
  type Control,
  type Controls,
  FIELDS,
  type LaneKind,
  readControls,
} from "./controls.ts";
import type { Settings } from "./settings.ts";

export const WIDTHS = { least: 1, most: 8 };
export const LONGEST_TYPED_TEXT = 10_000;

/** Of its controls or its settings. Undefined for a lane that samples. */
export function kindOf(lane: Controls | Settings): LaneKind | undefined {
  if (lane.typedText !== undefined) return "typedText";
  return lane.beams === undefined ? undefined : "beams";
}

const APPLIED = STAGES.flatMap((stage) => (stage.appliesToBeams ? stage.parameters : []));
/** What a beam search heeds. */
export const BEAM_FIELDS = FIELDS.filter(
  (field) => field.key === "stop" || APPLIED.includes(field),
);

/** The other controls that have a say in a lane of each kind. */
export const HEEDED: Record<LaneKind, readonly Control[]> = {
  beams: [...BEAM_FIELDS.map(({ control }) => control), "runtime", "order"],
  typedText: [],
};

function ownSettings({ beams = "", typedText }: Controls): Partial<Settings> {
  if (typedText === undefined) return { beams: readWhole("beams", beams, WIDTHS) };
  if (typedText.length <= LONGEST_TYPED_TEXT) return { typedText };
  throw failure("takesAtMost", { attribute: "text", limit: LONGEST_TYPED_TEXT }, "lanes");
}

/** Where nothing is sampled, the settings leave out the sampler's, whose changes then cost nothing. */
export function readTrack(controls: Controls, source: Source): Checked {
  const kind = kindOf(controls);
  if (!kind) return readControls(controls, source);
  const heeded = Object.fromEntries(HEEDED[kind].map((name) => [name, controls[name]]));
  const plain = { ...ALL_OFF, ...heeded, mode: "temperature", seed: "0" };
  const { settings, ...reading } = readControls(plain, source);
  try {
    const own = ownSettings(controls);
    return { ...reading, ...(settings && { settings: { ...settings, ...own } }) };
  } catch (error) {
    return { ...reading, errors: { ...reading.errors, [kind]: messageOf(error) } };
  }
}
