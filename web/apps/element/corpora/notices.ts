// What a widget says of a text that is on its way, missing, or new.

import { type Corpus, type CorpusRef, isSample } from "../../../sources/corpus.ts";
import { countsSpecOf } from "../../../sources/source.ts";
import type { Code } from "../../../strings/message.ts";
import type { Translate } from "../../../strings/translate.ts";
import { fileOffer, type Notice } from "../../../ui/controls/notices.ts";
import type { Corpora, Host } from "../../../ui/host.ts";
import { corpusName } from "../../../ui/text/source-names.ts";

const DEAD_ENDS: readonly Code[] = ["patternSpent", "bansAll", "ngramBansAll"];

export const busyNotice = (busy: NonNullable<Corpora["pending"]>, t: Translate): Notice => ({
  text: t(busy.isCounting ? "countingCorpus" : "opening", { name: corpusName(busy, t) }),
  isBusy: true,
});

export function missingNotice(corpus: CorpusRef, open: (file: File) => void, t: Translate): Notice {
  const text = t("askForCorpus", { name: corpusName(corpus, t) });
  return { text, download: fileOffer(t("pickCorpus"), open) };
}

/** Counts leave most tokens no chance, so a pattern or a ban soon leaves none at all. */
export function deadEndNotice(host: Host<"author">, smooth: () => void): Notice | undefined {
  const { workspace, author, t } = host;
  const { origin, error } = workspace.shown();
  const isDeadEnd = error && DEAD_ENDS.includes(error.code);
  if (!isDeadEnd || countsSpecOf(origin.source)?.smoothing !== 0) return undefined;
  const offer = { label: t("useSmoothing"), take: smooth };
  return { text: t("countsDeadEnd"), ...(!author.isLocked("source") && { offer }) };
}

/** `isOther` if a run was waiting for another text. */
export function newsOf(corpus: Corpus, isOther: boolean, { panels, t }: Host<"panels">): Notice {
  const sentences = [
    isOther && `${t("notThatCorpus")} ${t("undoToRun")}`,
    t("nowCounting", { name: corpusName(corpus, t) }),
    isSample(corpus.name) && t("writtenByModel"),
  ];
  const hasWay = panels.isOffered("counts") && !panels.isOpen("counts");
  const offer = { label: t("seeCounts"), take: () => panels.reveal("counts") };
  return { text: sentences.filter(Boolean).join(" "), ...(hasWay && { offer }) };
}
