// A text field for one of a panel's options.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Message } from "../../strings/message.ts";
import type { Translate } from "../../strings/translate.ts";
import { setOptions } from "../../workspace/actions/options.ts";
import { attributeOf } from "../../workspace/controls.ts";
import {
  OPTION_NAMES,
  OPTIONS,
  type OptionName,
  optionProblem,
  optionText,
} from "../../workspace/options.ts";
import { typedValue } from "../controls/basics.ts";
import type { Host } from "../host.ts";

export interface OptionField {
  text: string;
  placeholder: string;
  isNumber: boolean;
  isBad: boolean;
  isLocked: boolean;
  onType(text: string): void;
}

/** `implied` is what a blank one stands for. The field holds it until somebody types. */
export function optionField(host: Host<"author">, name: OptionName, implied?: string): OptionField {
  const { workspace } = host;
  const { options } = workspace.work;
  const text = options[name] ?? implied ?? optionText(options, name);
  return {
    text,
    placeholder: implied ?? "",
    isNumber: "most" in OPTIONS[name],
    isBad: !!optionProblem(options, name),
    isLocked: host.author.isLocked(name),
    onType: (typed) =>
      setOptions(workspace, { [name]: typed }, workspace.gestures.typed(name, text, typed)),
  };
}

/** An option's problem names its attribute, and a reader knows it by its label. */
export function withLabel(problem: Message, t: Translate): string {
  const name = OPTION_NAMES.find((each) => attributeOf(each) === problem.values.setting);
  if (!name) return t(problem);
  return t({ ...problem, values: { ...problem.values, setting: t(OPTIONS[name].label) } });
}

export const optionInput = (label: string, field: OptionField): TemplateResult =>
  html`<input type="text" autocomplete="off" autocapitalize="off" spellcheck="false" aria-label=${label}
    inputmode=${field.isNumber ? "numeric" : nothing} placeholder=${field.placeholder} .value=${live(field.text)}
    ?disabled=${field.isLocked} aria-invalid=${field.isBad} @input=${(event: Event) => field.onType(typedValue(event))}>`;
