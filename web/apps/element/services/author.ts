// What the page's author asked for: the attributes, the work that they give, and the locks.

import { type Message, message } from "../../../strings/message.ts";
import type { Author, Host, Service } from "../../../ui/host.ts";
import type { Detail, Figure } from "../../../ui/layout/figure.ts";
import { relink, relinker } from "../../../workspace/actions/sources.ts";
import { attributeOf, readList } from "../../../workspace/controls.ts";
import type { Lock, Locks } from "../../../workspace/locks.ts";
import { isOption, isViewpoint, OPTIONS } from "../../../workspace/options.ts";
import { SecondTable } from "../../../workspace/second-table.ts";
import type { Work } from "../../../workspace/work.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import type { Attributes } from "../attributes/table.ts";
import { asMessage } from "../notices/as-message.ts";

/** The element's own classes see more of the author than a presenter does. */
export type AuthorHost<Used extends Service = never> = Host<Used> & { readonly author: PageAuthor };

export function lockMessage(code: "changeLocked" | "recordLocked", lock: Lock): Message {
  const own = isOption(lock) ? OPTIONS[lock].label : lock;
  const label = own === "source" ? "sourceGroup" : own === "force" ? "forcing" : own;
  return message(code, { what: asMessage([label]) }, attributeOf(lock));
}

export class PageAuthor implements Author, Locks {
  /** As they were given. */
  readonly attributes: Attributes;
  figure: Figure;
  rows: number | undefined;
  secondTable: SecondTable | undefined;
  initialWork: Work;
  readonly #workspace: Workspace;

  constructor(workspace: Workspace, attributes: Attributes) {
    this.#workspace = workspace;
    this.attributes = attributes;
    this.initialWork = workspace.work;
  }

  isLocked(control: string): boolean {
    const locks = readList(this.attributes.locked ?? "");
    return locks.includes(attributeOf(control)) || (locks.includes("all") && !isViewpoint(control));
  }

  hides(detail: Detail): boolean {
    return readList(this.attributes.hide ?? "").includes(detail);
  }

  refused(lock: Lock): void {
    this.#workspace.say(lockMessage("changeLocked", lock), true);
  }

  /** After an add-on or a model has arrived: for the set-up, and for the history with it. */
  relink(): void {
    this.secondTable &&= new SecondTable(this.#workspace, this.secondTable.difference);
    relink(this.#workspace);
    this.initialWork = relinker(this.#workspace.library)(this.initialWork);
  }
}
