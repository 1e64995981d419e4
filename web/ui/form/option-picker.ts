// A list of numbers for one of a panel's options.

import type { TemplateResult } from "lit";
import { setOptions } from "../../workspace/actions/options.ts";
import { type NumberOption, optionOf } from "../../workspace/options.ts";
import { numberOptions, picker } from "../controls/basics.ts";
import type { Host } from "../host.ts";

export interface OptionChoice {
  value: number;
  choices: number[];
  isLocked: boolean;
  onChoose(value: number): void;
}

/** A tag may give a value that is not among the `usual` ones, which then joins them. */
export function optionChoice(
  { workspace, author }: Host<"author">,
  name: NumberOption,
  usual: readonly number[],
  onChosen?: () => void,
): OptionChoice {
  const value = optionOf(workspace.work.options, name);
  const given = optionOf(author.initialWork.options, name);
  return {
    value,
    choices: [...new Set([...usual, given, value])].sort((a, b) => a - b),
    isLocked: author.isLocked(name),
    onChoose(chosen) {
      setOptions(workspace, { [name]: String(chosen) });
      onChosen?.();
    },
  };
}

export const optionPicker = (label: string, choice: OptionChoice): TemplateResult =>
  picker(label, numberOptions(choice.choices), choice.value, choice.onChoose, choice.isLocked);
