// The table editor.

import { memoFor } from "../../base/memo.ts";
import { type Draft, type Table, writeTable } from "../../sources/tables/table.ts";
import { isSameTable, readDraft } from "../../sources/typed.ts";
import { DEFAULT_DRAFT, isSameDraft, restarted, type Work } from "../work.ts";
import type { Workspace } from "../workspace.ts";
import { lastVisit, revisited } from "./revisit.ts";

const MOST_EARLIER_DRAFTS = 5;

const draftOf = memoFor((table: Table) => ({ text: writeTable(table), reading: table.reading }));

/** What the editor holds: the person's own text, or else the table in use, written out. */
export function shownDraft({ main, draft, isEditing }: Work): Draft {
  const { table } = main.run.origin.source;
  return table && !isEditing ? draftOf(table) : draft;
}

/** "model", "table", a preset's name, or an add-on's id. */
export const choiceOf = ({ main, isEditing }: Work): string =>
  isEditing ? "table" : main.run.origin.source.choice;

export const draftError = ({ draft, isEditing }: Work): string | undefined =>
  isEditing ? readDraft(draft).error : undefined;

/** Puts the person's own table among the earlier ones, before another takes its place. */
export function shelved(work: Work): Work {
  const others = work.earlierDrafts.filter((old) => !isSameDraft(old, work.draft));
  const isWorthKeeping = !isSameDraft(work.draft, DEFAULT_DRAFT) && work.draft.text.trim() !== "";
  const earlierDrafts = isWorthKeeping ? [work.draft, ...others] : others;
  return {
    ...work,
    draft: DEFAULT_DRAFT,
    earlierDrafts: earlierDrafts.slice(0, MOST_EARLIER_DRAFTS),
  };
}

/** A bad table leaves the last good one in use, and its text in the editor. */
export function applyDraft(
  workspace: Workspace,
  work: Work,
  draft: Draft,
  gesture?: unknown,
): void {
  const { table } = readDraft(draft);
  const { source, prompt } = work.main.run.origin;
  const edited = {
    draft,
    isEditing: true,
    earlierDrafts: work.earlierDrafts.filter((old) => !isSameDraft(old, draft)),
  };
  if (table && !(source.table && isSameTable(table, source.table))) {
    const fresh = restarted(work, prompt, workspace.library.table(draft));
    workspace.replace({ ...fresh, ...edited }, gesture);
  } else if (work.main.run === workspace.run) {
    workspace.change({ ...work, ...edited }, gesture);
  } else {
    workspace.replace({ ...work, ...edited }, gesture);
  }
}

/** A change to what the editor holds, be that the person's own table or an example. */
export function editTable(workspace: Workspace, draft: Draft, gesture?: unknown): void {
  const { work, history } = workspace;
  const before = history.before(gesture);
  // A slip that is mended within the burst gives the drawn text back.
  if (before !== work && draft.text === shownDraft(before).text) workspace.replace(before, gesture);
  else applyDraft(workspace, work.isEditing ? work : shelved(work), draft, gesture);
}

export function returnToOwnTable(workspace: Workspace): void {
  const { work, run, locks } = workspace;
  const visit = lastVisit(
    workspace,
    (each) => isSameDraft(each.draft, work.draft) && choiceOf(each) === "table",
  );
  if (!visit || draftError(visit)) {
    applyDraft(workspace, work, work.draft);
    return;
  }
  const { source, prompt } = visit.main.run.origin;
  const origin = { source, prompt: locks?.isLocked("prompt") ? run.origin.prompt : prompt };
  workspace.replace({ ...revisited(work, origin, visit), isEditing: visit.isEditing });
}

/** Another table altogether. With a prompt, the run starts again even if the table is the same. */
export function useTable(workspace: Workspace, draft: Draft, prompt?: string): void {
  const work = shelved(workspace.work);
  const { source } = work.main.run.origin;
  applyDraft(workspace, prompt === undefined ? work : restarted(work, prompt, source), draft);
}
