// The first release stored one run, with no history. A tab that is reloaded across an upgrade of
// its page still holds it.

import * as v from "valibot";
import type { Library } from "../../../sources/library.ts";
import { READINGS } from "../../../sources/tables/table.ts";
import { withRecord } from "../../../workspace/actions/records.ts";
import { parseRecord } from "../../../workspace/records/format.ts";
import { mapTracks, type Work } from "../../../workspace/work.ts";
import type { Settings } from "../settings.ts";

const stored = v.object({
  record: v.string(),
  controls: v.array(v.record(v.string(), v.string())),
  draft: v.optional(v.object({ text: v.string(), reading: v.optional(v.picklist(READINGS)) })),
});

export const firstReleaseKey = (
  identity: string,
  settings: Settings,
  link: string | null,
): string => JSON.stringify(["tokenstep", location.pathname, identity, settings, link]);

export function readFirstRelease(text: string, start: Work, library: Library): Work {
  const { record, controls, draft } = v.parse(stored, JSON.parse(text));
  const work = mapTracks(withRecord(start, parseRecord(record), library), (track, index) => ({
    ...track,
    controls: { ...track.controls, ...controls[index] },
  }));
  return draft ? { ...work, draft, isEditing: true } : work;
}
