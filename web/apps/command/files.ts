// Reads files and folders, and says what makes two paths one file.

import { type BigIntStats, createReadStream, type PathLike } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, sep } from "node:path";
import { decodeText, isText } from "../../base/text-file.ts";
import type { Corpus } from "../../sources/corpus.ts";
import { checkCorpusSize, readCorpus } from "../../sources/corpus-file.ts";
import { failure, messageOf } from "../../strings/message.ts";
import { checkRecordSize } from "../../workspace/records/format.ts";

export const STANDARD_INPUT = "-";

interface FoundFile {
  /** From the folder down, with forward slashes. */
  name: string;
  /** Bytes, since a name that is not UTF-8 has no spelling that opens it. */
  path: Buffer;
  /** Undefined if it cannot be looked at. It then says why when it is read. */
  stats: BigIntStats | undefined;
}

export const statsOf = (path: PathLike): Promise<BigIntStats | undefined> =>
  stat(path, { bigint: true }).catch(() => undefined);

/** The same for every spelling of a path, and through every link. */
export const identityOf = ({ dev, ino }: BigIntStats): string => `${dev}:${ino}`;

export async function filesUnder(folder: string): Promise<FoundFile[]> {
  const files: FoundFile[] = [];

  /** `above` are the folders on the way here, to which a link may lead back. */
  async function visit(path: Buffer, names: string[], above: string[]): Promise<void> {
    const stats = await statsOf(path);
    if (!stats || stats.isFile()) files.push({ name: names.join("/"), path, stats });
    if (!stats?.isDirectory() || above.includes(identityOf(stats))) return;
    for (const name of await readdir(path, "buffer")) {
      const inner = Buffer.concat([path, Buffer.from(sep), name]);
      await visit(inner, [...names, decodeText(name)], [...above, identityOf(stats)]);
    }
  }

  await visit(Buffer.from(folder), [], []);
  return files;
}

/** Of a file that is meant as a record. */
export async function readText(path: PathLike): Promise<string> {
  checkRecordSize((await stat(path)).size);
  const text = decodeText(await readFile(path));
  if (!isText(text)) throw failure("fileNotText");
  return text;
}

/** A pipe has no size to ask for, and may never end. */
async function corpusBytes(stream: AsyncIterable<Buffer<ArrayBuffer>>): Promise<Blob> {
  const pieces = [];
  let size = 0;
  for await (const piece of stream) {
    size += piece.length;
    checkCorpusSize(size);
    pieces.push(piece);
  }
  return new Blob(pieces);
}

export function readCorpusAt(path: string): Promise<Corpus> {
  const isPiped = path === STANDARD_INPUT;
  const name = isPiped ? "standard input" : basename(path);
  return corpusBytes(isPiped ? process.stdin : createReadStream(path))
    .then((bytes) => readCorpus(name, bytes))
    .catch((cause) => {
      throw failure("ofFile", { file: isPiped ? name : path, reason: messageOf(cause) });
    });
}
