// Reads the files that a teacher picks.

import { sourceSpecOf } from "../../grading/exercise.ts";
import { gather, gatherOne, textOfUpload, type Upload } from "../../grading/uploads.ts";
import { addOnFile, findRecording, isAddOn } from "../../sources/add-ons.ts";
import type { SourceLibrary } from "../../sources/library.ts";
import { WORDS } from "../../sources/words.ts";
import { type Message, message, messageOf } from "../../strings/message.ts";
import { takeCorpora } from "../../workspace/records/corpora.ts";
import { parseRecord, type RunRecord } from "../../workspace/records/format.ts";
import { recordTextFrom } from "../../workspace/records/link.ts";
import { loadScript } from "../element/models/scripts.ts";
import { findSample, findWords } from "./assignment-source.ts";

type Files = [File, ...File[]];

/** One of the page's places for a file. A bad file leaves the last good one in use. */
export interface DropZone<Value = unknown> {
  value?: Value;
  name?: string;
  problem?: Message | undefined;
  onFiles(files: File[]): void;
}

export function dropZone<Value>(
  read: (files: Files) => Promise<Value>,
  onRead: (zone: DropZone) => void,
): DropZone<Value> {
  let latest: unknown;
  async function onFiles([first, ...rest]: File[]): Promise<void> {
    if (!first) return;
    const [folder] = first.webkitRelativePath.split("/");
    const name = folder || (rest.length > 0 ? `${first.name} and others` : first.name);
    const reading = read([first, ...rest]).then(
      (value) => ({ value, name, problem: undefined }),
      (error) => ({ problem: message("ofFile", { file: name, reason: messageOf(error) }) }),
    );
    latest = reading;
    const outcome = await reading;
    if (latest === reading) onRead(Object.assign(zone, outcome));
  }
  const zone = { onFiles };
  return zone;
}

/** Without the name of a folder that was picked, which every file has. */
export const uploadOf = (file: File): Upload => ({
  path: file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name,
  size: file.size,
  bytes: async () => new Uint8Array(await file.arrayBuffer()),
});

export const recordIn = async (upload: Upload): Promise<RunRecord> =>
  parseRecord(recordTextFrom(await textOfUpload(upload)));

export async function readAssignment(
  file: File,
  library: Promise<SourceLibrary>,
): Promise<RunRecord> {
  const record = await recordIn(uploadOf(file));
  const spec = sourceSpecOf(record);
  await takeCorpora(record, await library, [spec]);
  const { addOn, corpus } = (await library).resolve(spec);
  if (corpus) await findSample(corpus, await library);
  // If it is not beside the page, the source says so.
  if (addOn && isAddOn(addOn) && !findRecording(addOn))
    await loadScript(addOnFile(addOn)).catch(() => {});
  if (addOn === WORDS) await findWords(await library);
  return record;
}

export function readUploads(files: Files): Promise<Upload[]> {
  const isAlone = files.length === 1 && !files[0].webkitRelativePath;
  return isAlone ? gatherOne(uploadOf(files[0])) : gather(files.map(uploadOf));
}
