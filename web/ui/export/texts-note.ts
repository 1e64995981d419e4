// Says, before anything is shared, which of the reader's texts go with it.

import { html, nothing } from "lit";
import { isSample } from "../../sources/corpus.ts";
import type { Translate } from "../../strings/translate.ts";
import { type Passage, passagesOfWork } from "../../workspace/records/texts.ts";
import { sourceOf, tracksOf, type Work } from "../../workspace/work.ts";
import { checkbox, hint } from "../controls/basics.ts";
import type { Host } from "../host.ts";
import { whole } from "../text/numbers.ts";
import { corpusName } from "../text/source-names.ts";

export interface TextsNote {
  sentences: string[];
  /** Undefined where no text could be carried anyway. */
  choice: { isOn: boolean; flip(): void } | undefined;
}

function sentencesOn(
  { ref, corpus, isCarried }: Passage,
  isInLink: boolean,
  host: Host<"records">,
) {
  const { t, records } = host;
  const values = { name: corpusName(ref, t), count: whole(corpus?.text.length ?? 0) };
  if (isInLink) return [t("bothHoldText", values)];
  const isTooLong = corpus && !records.withholdsTexts && !host.workspace.work.homework;
  const what = isCarried ? "fileHoldsText" : isTooLong ? "textTooLongToHold" : "neitherHoldsText";
  const how = isSample(ref.name)
    ? "samplesHaveText"
    : corpus?.address
      ? "siteHasText"
      : "textIsNeeded";
  return [t(what, values), t(how)];
}

/** Undefined for work that was made from no text. */
export function textsNoteOn(work: Work, host: Host<"records">): TextsNote | undefined {
  const { workspace, records, t } = host;
  const { corpora } = workspace.library;
  const inFile = passagesOfWork(work, corpora, "record", records.withholdsTexts);
  if (inFile.length === 0) return undefined;
  const inLink = passagesOfWork(work, corpora, "link", records.withholdsTexts);
  const sentences = inFile.flatMap((each, i) => sentencesOn(each, !!inLink[i]?.isCarried, host));
  if (tracksOf(work).some((track) => sourceOf(track).trained)) sentences.push(t("modelNotHeld"));
  const flip = (): void => {
    records.withholdsTexts = !records.withholdsTexts;
    host.update();
  };
  const canCarry = passagesOfWork(work, corpora, "record").some(({ isCarried }) => isCarried);
  return { sentences, choice: canCarry ? { isOn: !records.withholdsTexts, flip } : undefined };
}

export function textsNoteView(note: TextsNote | undefined, t: Translate): unknown {
  if (!note) return nothing;
  const { sentences, choice } = note;
  return html`<div>${choice ? checkbox(t("includeText"), choice.isOn, choice.flip) : nothing}
    <div aria-live="polite">${hint(sentences.join(" "))}</div></div>`;
}
