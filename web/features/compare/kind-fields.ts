// The choice of a lane's kind, and of its search's width.

import type { Translate } from "../../strings/translate.ts";
import type { Option } from "../../ui/controls/basics.ts";
import type { Form } from "../../ui/form/form.ts";
import { kindOf, WIDTHS } from "../../workspace/lane-kind.ts";
import { field } from "./lane-model.ts";
import type { ListField } from "./lane-settings-view.ts";

/** What each kind starts with. */
const STARTS = {
  laneSampled: { beams: undefined, typedText: undefined },
  beams: { beams: "4", typedText: undefined },
  typedText: { beams: undefined, typedText: "" },
};

export function kindFields({ values, onSet }: Form, t: Translate): ListField[] {
  const kind = kindOf(values) ?? "laneSampled";
  const kinds = (Object.keys(STARTS) as (keyof typeof STARTS)[]).map(
    (name): Option<typeof name> => [name, t(name)],
  );
  const ofKind = field("laneKind", kinds, kind, (name) => onSet(STARTS[name]));
  if (values.beams === undefined) return [ofKind];
  // An author's bad width stays in sight, to be corrected.
  const all = Array.from({ length: WIDTHS.most }, (_, index) => String(index + 1));
  const widths = [...new Set([...all, values.beams])].map((width): Option => [width, width]);
  return [ofKind, field("beamWidth", widths, values.beams, (beams) => onSet({ beams }))];
}
