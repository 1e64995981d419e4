// What a widget says of a model that is on offer, on its way, or kept.

import type { Translate } from "../../../strings/translate.ts";
import { fileOffer, folderOffer, type Notice } from "../../../ui/controls/notices.ts";
import { modelName } from "../../../ui/text/source-names.ts";
import { HostedModel } from "./hosted.ts";
import { HubModel } from "./hub-model.ts";
import type { Loadable, Wanted } from "./loadable.ts";
import { RemoteModel } from "./remote.ts";
import { inMegabytes } from "./transfer.ts";

const sizeOf = ({ size }: RemoteModel, t: Translate): string =>
  size ? inMegabytes(size, t) : t("unknownSize");

export const nameOf = ({ model, precision }: Wanted, t: Translate): string =>
  modelName({ ...model.identity, precision }, t);

export function progressOf(model: Loadable, t: Translate): Notice | undefined {
  const { transfer } = model;
  if (!transfer) return undefined;
  if (!(model instanceof RemoteModel && model.isDownloading))
    return transfer.notice(t("opening", { name: nameOf({ ...transfer, model }, t) }), t);
  const name = modelName(model.identity, t);
  const isAsking = model instanceof HubModel && !model.isMeasured;
  return transfer.notice(t(isAsking ? "askingSize" : "downloading", { name }), t);
}

interface Ways {
  /** Downloads or opens it. */
  start(): void;
  /** Takes the reader's own file or folder in its place. */
  open?: (files: File | File[]) => void;
  /** For a model that the reader picked, and no run needs. */
  offer?: Notice["offer"];
  /** Whether a link, a record or an assignment names it. */
  isOfRun?: boolean;
}

function offerAtHub(model: HubModel, ways: Ways, t: Translate): Notice {
  const { start, open, offer, isOfRun } = ways;
  const folder = open ? [folderOffer(t("haveFolder"), open)] : [];
  if (model.isRefused && model.failure && open)
    return { text: t(model.failure), isProblem: true, offer, others: folder };
  const [name, { host, isMeasured }] = [modelName(model.identity, t), model];
  const size = sizeOf(model, t);
  const label = isMeasured ? t("downloadFrom", { host, size }) : t("askSize", { host });
  // Who has just picked it from the list does not have its files.
  const hasFolder = !offer || model.setback === "failed";
  const text = t(isMeasured ? "downloadOffer" : "sizeOffer", { name });
  return {
    text: isOfRun ? t("runNeedsModel", { offer: text }) : text,
    download: { label, take: start },
    others: [...(hasFolder ? folder : []), ...(offer ? [offer] : [])],
  };
}

export function offerOf(wanted: Wanted, ways: Ways, t: Translate): Notice {
  const { model } = wanted;
  const { start: take, open, offer } = ways;
  const isUnreached = model instanceof HostedModel && model.isUnreachable && model.failure;
  if (isUnreached && open) {
    const again = { label: t("tryAgain"), take };
    const canRetry = isUnreached.code !== "modelFromDisk";
    return {
      text: t(isUnreached),
      isProblem: true,
      download: fileOffer(t("pickModel"), open),
      others: [...(canRetry ? [again] : []), ...(offer ? [offer] : [])],
    };
  }
  if (model.isAtHand || !(model instanceof RemoteModel)) {
    const isKept = model instanceof HubModel && model.isKept;
    const text = t(isKept ? "modelKept" : "modelNotLoaded", { name: nameOf(wanted, t) });
    return { text, download: { label: t("loadModel"), take }, offer };
  }
  if (model instanceof HubModel) return offerAtHub(model, ways, t);
  const isReplaced = model instanceof HostedModel && model.former;
  return {
    text: t(isReplaced ? "modelReplaced" : "downloadOffer", { name: modelName(model.identity, t) }),
    download: { label: t("download", { size: sizeOf(model, t) }), take },
    offer,
  };
}

export function stateOfCopy(model: RemoteModel, download: () => void, t: Translate): Notice {
  const name = modelName(model.identity, t);
  if (model.keeping) return { text: t("keepingModel", { name }), isBusy: true };
  if (!(model instanceof HostedModel && model.isInDoubt))
    return { text: t(model.isKept ? "modelKept" : "modelNotKept", { name }) };
  return {
    text: t("modelRestamped", { name }),
    offer: { label: t("downloadAgain", { size: sizeOf(model, t) }), take: download },
  };
}
