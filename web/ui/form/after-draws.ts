// The box that moves a panel's start from the prompt to the end of the drawn text.

import { nothing } from "lit";
import type { Translate } from "../../strings/translate.ts";
import { setOptions } from "../../workspace/actions/options.ts";
import type { Options } from "../../workspace/options.ts";
import { lengthOf } from "../../workspace/run.ts";
import { type StartOption, startOf } from "../../workspace/start.ts";
import { checkbox } from "../controls/basics.ts";
import type { Host } from "../host.ts";
import { whole } from "../text/numbers.ts";

export interface AfterDraws {
  count: number;
  isOn: boolean;
  isLocked: boolean;
  flip(): void;
}

/** Offered once the text has draws. */
export function afterDrawsOf(host: Host<"author">, name: StartOption): AfterDraws | undefined {
  const { workspace } = host;
  const { work, run } = workspace;
  const count = lengthOf(startOf(work, name));
  return (
    run.tip && {
      count: count || lengthOf(run),
      isOn: count > 0,
      isLocked: host.author.isLocked(name),
      flip: () => setOptions(workspace, { [name]: count > 0 ? undefined : `${lengthOf(run)}` }),
    }
  );
}

/** To set as a line opens: a count that is longer than the text would reach into that line. */
export const holdingStart = ({ workspace, author }: Host<"author">, name: StartOption): Options =>
  startOf(workspace.work, name).tip || author.isLocked(name) ? {} : { [name]: undefined };

export const afterDrawsView = (after: AfterDraws | undefined, t: Translate): unknown =>
  after
    ? checkbox(
        t("afterDraws", { count: whole(after.count) }),
        after.isOn,
        after.flip,
        after.isLocked,
      )
    : nothing;
