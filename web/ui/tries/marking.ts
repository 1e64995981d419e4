// Marks tries by the options, whichever view shows them.

import { memo } from "../../base/memo.ts";
import { messageOf } from "../../strings/message.ts";
import type { StringKey } from "../../strings/translate.ts";
import { optionOf, optionProblem } from "../../workspace/options.ts";
import type { Try } from "../../workspace/tries/cache.ts";
import { type Mark, markerOf } from "../../workspace/tries/marks.ts";
import type { Host } from "../host.ts";
import { gradually } from "./gradually.ts";
import { withLabel } from "./option-field.ts";

export interface Marks {
  /** Whether anything counts as right. A bad pattern is left out, and named in `problems`. */
  hasExpect: boolean;
  problems: Partial<Record<"expect" | "groupBy", string | undefined>>;
  /** Undefined until a later render has had time for it. */
  of(made: Try): Mark | undefined;
  /** However long it takes. */
  now(made: Try): Mark;
}

/** Gives the function to call before each render. */
export function startMarking({ workspace, t, update }: Host): () => Marks {
  // The built-in model is never freed.
  const { engine } = workspace.library.models[0];
  const markerFor = memo((expect: string, isPattern: boolean, groupBy: string) => {
    const marker = markerOf(engine, { expect, isPattern, groupBy });
    const now = ({ text }: Try): Mark => marker(text);
    return { now, reader: gradually(now, update) };
  });
  return () => {
    const { options } = workspace.work;
    const isPattern = optionOf(options, "expectAs") === "pattern";
    function problemOf(name: "expect" | "groupBy", label: StringKey): string | undefined {
      const [text, tooLong] = [optionOf(options, name), optionProblem(options, name)];
      try {
        if (text && (isPattern || name === "groupBy")) engine.find(text, "");
        return tooLong && withLabel(tooLong, t);
      } catch (error) {
        return t("ofField", { field: t(label), reason: messageOf(error) });
      }
    }
    const problems = {
      expect: problemOf("expect", "expectPattern"),
      groupBy: problemOf("groupBy", "groupPattern"),
    };
    const usable = (name: keyof typeof problems): string =>
      problems[name] ? "" : optionOf(options, name);
    const { now, reader } = markerFor(usable("expect"), isPattern, usable("groupBy"));
    return { hasExpect: usable("expect") !== "", problems, of: reader(), now };
  };
}
