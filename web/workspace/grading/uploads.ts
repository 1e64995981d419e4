// The files that a class handed in: loose, in folders, or in zips.

import { strToU8, unzipSync } from "fflate";
import { decodeText } from "../../base/text-file.ts";
import { messageOf } from "../../engine/checks.ts";
import { checkRecordSize } from "../records/format.ts";

const LARGEST_ZIP = 2 ** 30;
const MOST_FILES = 10_000;
/** The platform's zip, and a student's own inside it. */
const DEEPEST_ZIP = 2;
const LITTER = /(^|\/)(\.[^/.][^/]*|__MACOSX|thumbs\.db|desktop\.ini)(\/|$)|\/$/i;
const LINK_IN_PAGE = /(?<=[#&?;])run=[\w-]+/;

/** It is read only when its turn comes, and only if its size allows. */
export interface Upload {
  /** With forward slashes. */
  path: string;
  size: number;
  bytes(): Promise<Uint8Array>;
}

const isZip = (path: string): boolean => /\.zip$/i.test(path);

/** Canvas and macOS write UTF-8 without saying so, and fflate then gives its bytes. */
function pathOf(name: string): string {
  const isBytes = /^[\0-\xFF]*$/.test(name);
  return (isBytes ? decodeText(strToU8(name, true)) : name).replaceAll("\\", "/");
}

function checkCount({ length }: readonly unknown[]): void {
  if (length > MOST_FILES) throw new Error(`At most ${MOST_FILES} files can be graded at once.`);
}

async function unzipped({ size, bytes }: Upload): Promise<Upload[]> {
  if (size > LARGEST_ZIP) throw new Error("A zip is at most 1 GB.");
  const [zip, entries] = [await bytes(), [] as Upload[]];
  // One at a time, so that a damaged entry spoils no other.
  const extract = async (index: number): Promise<Uint8Array> => {
    let at = 0;
    return Object.values(unzipSync(zip, { filter: () => at++ === index }))[0] as Uint8Array;
  };
  try {
    unzipSync(zip, {
      filter({ name, originalSize }) {
        const index = entries.length;
        entries.push({ path: pathOf(name), size: originalSize, bytes: () => extract(index) });
        return false;
      },
    });
  } catch (cause) {
    throw new Error(`It is not a whole zip (${messageOf(cause)}).`, { cause });
  }
  checkCount(entries);
  return entries;
}

/** In order of their paths, with each zip's files in its place. */
export async function gather(
  uploads: readonly Upload[],
  zipsLeft = DEEPEST_ZIP,
): Promise<Upload[]> {
  const files: Upload[] = [];
  for (const upload of uploads.filter(({ path }) => !LITTER.test(path))) {
    if (!isZip(upload.path) || zipsLeft === 0) {
      files.push(upload);
      continue;
    }
    try {
      const inner = await gather(await unzipped(upload), zipsLeft - 1);
      if (inner.length === 0) throw new Error("The zip is empty.");
      files.push(...inner.map((each) => ({ ...each, path: `${upload.path}/${each.path}` })));
    } catch (error) {
      files.push({ ...upload, size: 0, bytes: () => Promise.reject(error) });
    }
    checkCount(files);
  }
  checkCount(files);
  return files.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** A zip that is given alone is the class's. Its name is nobody's, and its damage stops the grading. */
export const gatherOne = async (upload: Upload): Promise<Upload[]> =>
  gather(isZip(upload.path) ? await unzipped(upload) : [upload]);

/** A record's text, or a link to one. A platform wraps a submitted link in a page. */
export async function textOfUpload({ path, size, bytes }: Upload): Promise<string> {
  checkRecordSize(size);
  const text = decodeText(await bytes());
  const link = /\.html?$/i.test(path) && LINK_IN_PAGE.exec(text);
  return link ? `#${link[0]}` : text;
}
