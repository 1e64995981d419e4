// The fields that say what counts as right and as an answer, and which setting is varied.

import { decimal } from "../../strings/numerals.ts";
import type { Option } from "../../ui/controls/basics.ts";
import type { Host } from "../../ui/host.ts";
import type { Marks } from "../../ui/tries/marking.ts";
import { type OptionField, optionField } from "../../ui/tries/option-field.ts";
import { setOptions } from "../../workspace/actions/options.ts";
import { attributeOf, type Field, isInPipeline, stageOf } from "../../workspace/controls.ts";
import { optionOf } from "../../workspace/options.ts";
import { variedField } from "../../workspace/tries/plan.ts";
import { NUMERIC_FIELDS, usualValuesOf } from "../../workspace/tries/values.ts";

export interface Choice {
  entries: Option[];
  chosen: string;
  isLocked: boolean;
  choose(value: string): void;
}

export interface Question {
  expectAs: Choice;
  expect: OptionField;
  vary: Choice;
  /** Undefined at one setting. */
  values: OptionField | undefined;
}

/** `pattern` is there for a pattern of the reader's own. */
export type Grouping = Choice & { pattern: OptionField | undefined };

const GROUPINGS = {
  wholeText: "",
  byFirstWord: String.raw`[^\s.,;:!?"]+`,
  byFirstNumber: String.raw`-?\d+([.,]\d+)*`,
  byMatch: "[A-Z][a-z]+",
};

export function groupingOf(host: Host<"author">, { problems }: Marks): Grouping {
  const { workspace, t } = host;
  const field = { ...optionField(host, "groupBy"), isBad: !!problems.groupBy };
  const names = Object.keys(GROUPINGS) as (keyof typeof GROUPINGS)[];
  // A field that has been emptied stays, to be typed in.
  const isEmptied = workspace.work.options.groupBy === "";
  const chosen = names.find((name) => GROUPINGS[name] === field.text && !isEmptied) ?? "byMatch";
  return {
    entries: names.map((name) => [name, t(name)]),
    chosen,
    isLocked: field.isLocked,
    choose: (name) =>
      setOptions(workspace, { groupBy: GROUPINGS[name as keyof typeof GROUPINGS] || undefined }),
    pattern: chosen === "byMatch" ? field : undefined,
  };
}

/** "Top-k" says more than "k". */
export const labelOf = (field: Field, { t }: Host): string =>
  t(field.slider ? stageOf(field) : field.control);

export function questionOf(host: Host<"author">, { problems }: Marks): Question {
  const { workspace, author, t } = host;
  const { options, main } = workspace.work;
  const varied = variedField(workspace.work);
  // The sliders are what most people vary.
  const fields = NUMERIC_FIELDS.filter(
    (field) => field === varied || isInPipeline(main.controls, field),
  ).sort((a, b) => Number(!a.slider) - Number(!b.slider));
  const values = varied && usualValuesOf(varied).map((value) => decimal(value));
  const expect = optionField(host, "expect");
  return {
    expectAs: {
      entries: [
        ["text", t("expectText")],
        ["pattern", t("expectPattern")],
      ],
      chosen: optionOf(options, "expectAs"),
      isLocked: author.isLocked("expectAs") || expect.isLocked,
      choose: (expectAs) => setOptions(workspace, { expectAs }),
    },
    expect: { ...expect, isBad: !!problems.expect },
    vary: {
      entries: [
        ["", t("varyNothing")],
        ...fields.map((field): Option => [attributeOf(field.control), labelOf(field, host)]),
      ],
      chosen: optionOf(options, "vary"),
      isLocked: author.isLocked("vary") || author.isLocked("varyValues"),
      choose: (vary) =>
        setOptions(workspace, {
          vary: vary || undefined,
          varyValues: undefined,
          varyChosen: undefined,
        }),
    },
    values: values && optionField(host, "varyValues", values.join("  ")),
  };
}
