// Gathers a widget's notices, and puts the workspace's message where the reader last acted.

import { describe } from "../../../engine/checks.ts";
import { releaseWith } from "../../../sources/releases.ts";
import { fileOffer, folderOffer, type Notice } from "../../../ui/controls/notices.ts";
import { inWords, isMessage } from "../../../workspace/words.ts";
import { tracksOf } from "../../../workspace/work.ts";
import type { PanelHost } from "../services/panels.ts";

export type MaybeNotice = Notice | false | "" | undefined;

export class NoticeBoard {
  /** Whether the reader last acted in the companion panel. */
  isAtCompanion = false;
  readonly #host: PanelHost<"author" | "models" | "records">;
  readonly #sources: (() => MaybeNotice[])[] = [];

  constructor(host: PanelHost<"author" | "models" | "records">) {
    this.#host = host;
  }

  /** Its notices follow those of the sources that were added before. */
  add(source: () => MaybeNotice[]): void {
    this.#sources.push(source);
  }

  get inMiddle(): Notice[] {
    const message = this.inCompanion.length > 0 ? [] : this.#message;
    return [...message, ...this.#sources.flatMap((source) => source())].filter((each) => !!each);
  }

  get inCompanion(): Notice[] {
    return this.isAtCompanion && this.#host.panels.hasCompanion ? this.#message : [];
  }

  get #message(): Notice[] {
    const { workspace, models, records, panels, t } = this.#host;
    const { message, work, library } = workspace;
    if (!message) return [];
    const missing = tracksOf(work)
      .map(({ run }) => run.origin.source)
      .find((source) => library.modelMissedBy(source) && workspace.isSaying(source.problem));
    // The offer of a model says more than the complaint that it is missing.
    if ((missing && models.awaitedBy(missing)) || models.repeatsMessage) return [];
    const {
      name = "",
      sha256,
      repository,
      trained,
    } = (missing && library.modelMissedBy(missing)) ?? {};
    const { words, isProblem, offer } = message;
    // A beginner need not hear that a replay found nothing wrong.
    if (panels.isPlain && isMessage(words) && words.code.startsWith("replayed")) return [];
    const notice: Notice = { text: inWords(words, t), isProblem };
    if (offer) notice.offer = { label: t(offer.label), take: offer.take };
    // The page's own model has no hash yet, and no file would mend a wrong address.
    if (!sha256) return [notice];
    const open = (files: File | File[]): void => records.openFile(files, "model");
    const folder = folderOffer(t("pickFolder"), open);
    if (repository) return [{ ...notice, download: folder }];
    // Whoever opened the file before has it, and needs no way to get it.
    if (message.isOfStoredWork && !trained)
      notice.text = t("modelNotOpen", { name: describe(name) });
    const others = trained || releaseWith(sha256) ? [] : [folder];
    return [{ ...notice, download: fileOffer(t("openItsFile"), open), others }];
  }
}
