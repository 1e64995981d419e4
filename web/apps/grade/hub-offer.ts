// The download of a hub model that an assignment names.

import type { Engine } from "../../engine/api.ts";
import type { ModelSpec } from "../../sources/source.ts";
import { ENGLISH, translator } from "../../strings/translate.ts";
import type { Notice } from "../../ui/controls/notices.ts";
import { hubModelOf } from "../element/models/addresses.ts";
import { openHub } from "../element/models/hub-setting.ts";
import { offerOf, progressOf } from "../element/models/notices.ts";

const t = translator(ENGLISH);

/** Undefined if the spec names no repository, or this page's hub is off. */
export function hubOffer(
  missed: ModelSpec | undefined,
  follow: (loading: Promise<Engine | undefined>) => void,
): Notice | undefined {
  const model = missed && hubModelOf(missed, openHub());
  if (!model) return undefined;
  const { precision = "published" } = missed;
  void model.inspect();
  const start = (): void =>
    follow(model.isAtHand ? model.open(precision) : model.download(precision));
  return progressOf(model, t) ?? offerOf({ model, precision }, { start }, t);
}
