// The models that the picker and the settings list.

import type { Translate } from "../../../strings/translate.ts";
import type { ListedModel, Models } from "../../../ui/host.ts";
import { modelName } from "../../../ui/text/source-names.ts";
import type { Addresses } from "./addresses.ts";
import { HostedModel } from "./hosted.ts";
import { keptHubModels } from "./hub-model.ts";
import type { Origins } from "./origins.ts";
import type { RemoteModel } from "./remote.ts";
import { inMegabytes } from "./transfer.ts";

function entryOf({ address, identity, isKept, size }: RemoteModel, t: Translate): ListedModel {
  const name = modelName(identity, t);
  const note = isKept ? t("keptHere") : size && inMegabytes(size, t);
  return { address, label: note ? t("listedModel", { name, size: note }) : `${name}…` };
}

/** The author's that are not loaded yet. */
export const listOf = ({ named, own }: Addresses, origins: Origins, t: Translate): ListedModel[] =>
  named
    .filter((model) => !origins.has(model) && (model.waitsForClick || model !== own))
    .map((model) => entryOf(model, t));

/** The hub's that are not loaded yet, but for those that the author lists. */
export function hubListOf(addresses: Addresses, origins: Origins, t: Translate): Models["hub"] {
  const { hub, atHub, named } = addresses;
  if (!hub) return undefined;
  const listed = atHub.filter((model) => !origins.has(model) && !named.includes(model));
  return { host: new URL(hub).host, listed: listed.map((model) => entryOf(model, t)) };
}

/** Any widget can remove a hub model's copy, since none need name it. */
export function copiesIn(
  { named }: Addresses,
  t: Translate,
  forget: (model: RemoteModel, name: string) => void,
): Models["kept"] {
  const hosted = named.filter((model) => model instanceof HostedModel);
  return [...hosted, ...keptHubModels()].flatMap((model) => {
    const copy =
      model instanceof HostedModel ? (model.entry ?? model.former?.identity) : model.identity;
    if (!copy) return [];
    const name = modelName(copy, t);
    return { name, forget: () => forget(model, name) };
  });
}
