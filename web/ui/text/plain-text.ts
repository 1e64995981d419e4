// A run's text with no marks that need explaining.

import { isChat, type Source } from "../../sources/source.ts";
import { type Draw, idIn, type Origin, textsOf } from "../../workspace/run.ts";

/** As a subword's label spells the bytes of an unfinished character. */
export const BYTES = /(?:<0x[\dA-F]{2}>)+/g;

export const isControl = ({ controlIds, endIds }: Source, id = -1): boolean =>
  controlIds.includes(id) || endIds.includes(id);

/** What the draws follow: the prompt, or a chat's bare question. */
export function plainOpening({ source, prompt }: Origin): string {
  if (isChat(source)) return `${prompt}\n`;
  const opening = source.opening(prompt);
  return opening && opening + source.presentation.joiner;
}

/** What each draw adds. A control token adds nothing. */
export const plainTexts = ({ source, prompt }: Origin, path: readonly Draw[]): string[] =>
  textsOf(source, path, prompt).map((text, index) =>
    isControl(source, idIn(source, path[index] as Draw)) ? "" : text.replace(BYTES, "…"),
  );
