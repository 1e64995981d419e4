// A model's files as their maker published them: at the hub, in a kept copy, or on a disk.

import { failure, message } from "../strings/message.ts";
import type { LoadOptions, Repository } from "./api.ts";
import { refuse, tagOf } from "./checks.ts";
import { type Listing, titleOf } from "./hub-name.ts";
import { type ModelFile, nodeFiles, openFile, unreadable } from "./model-file.ts";

export interface Folder {
  name: string;
  /** How a message names the place. */
  address: string;
  /** A branch may turn into a commit as the first file is opened, and only then be known. */
  readonly repository?: Repository;
  /** All its files, where they are known beforehand. */
  readonly files?: Listing | undefined;
  origin: "hub" | "copy" | "disk";
  /** Undefined if there is no such file. */
  open(file: string): Promise<ModelFile | undefined>;
  /** Undefined too if it cannot be told. */
  sizeOf(file: string): Promise<number | undefined>;
}

/** What a download held. It is plain data, to be stored beside the kept files. */
export interface Download {
  repository: Repository;
  files: Listing;
}

export interface Copy extends Download {
  /** Undefined if the file has gone. */
  read(file: string): Promise<LoadOptions["model"]>;
}

const CONFIG = "config.json";
export const WEIGHTS = "model.safetensors";
const LARGEST_INDEX = 2 ** 22;

/** An index is a stranger's text, and must not lead out of its folder. */
export const isPlainName = (file: string): boolean => /^[^/\\.\0][^/\\\0]*$/.test(file);

async function shardsOf(folder: Folder): Promise<string[]> {
  const index = await folder.open(`${WEIGHTS}.index.json`);
  const decoder = new TextDecoder();
  let text = "";
  try {
    for (let bytes = await index?.next(); bytes; bytes = await index?.next()) {
      text += decoder.decode(bytes, { stream: true });
      if (text.length > LARGEST_INDEX) return [];
    }
    return [...new Set(Object.values(JSON.parse(text).weight_map).map(String))];
  } catch {
    // The reader says what is wrong with it.
    return [];
  } finally {
    index?.close();
  }
}

export async function sizeOfShards(folder: Folder): Promise<number | undefined> {
  let total = 0;
  for (const shard of await shardsOf(folder)) {
    const size = isPlainName(shard) && (await folder.sizeOf(shard));
    if (!size) return undefined;
    total += size;
  }
  return total || undefined;
}

/** It is read with no request and no hashing. */
export const folderOfCopy = ({ repository, files, read }: Copy): Folder => ({
  name: titleOf(repository),
  address: repository.name,
  repository,
  files,
  origin: "copy",
  async open(file) {
    if (!Object.hasOwn(files, file)) return undefined;
    const kept = await read(file);
    if (!kept) throw failure("copyDamaged", { file }, "model");
    return openFile(kept);
  },
  sizeOf: async (file) => files[file]?.size,
});

/** Hugging Face's cache has "models--OWNER--NAME/snapshots/COMMIT". */
function nameOfPath(path: string): string {
  const [, cached] = /models--[^/\\]*?--([^/\\]+)[/\\]snapshots[/\\][^/\\]+$/.exec(path) ?? [];
  return cached ?? (path.replace(/^.*[/\\]/s, "") || "model");
}

const pathOf = ({ webkitRelativePath, name }: File): string => webkitRelativePath || name;
const parentOf = (file: File): string => pathOf(file).replace(/\/?[^/]*$/, "");
const depthOf = (file: File): number => pathOf(file).split("/").length;

/** The model's files are those beside the uppermost config.json, so `onnx/` and the like are left out. */
export function folderOfFiles(list: ArrayLike<unknown>, folderName?: string): Folder {
  const all = Array.from(list, (file) =>
    tagOf(file) === "File"
      ? (file as File)
      : refuse(message("eachOf", { setting: "model" }, "model"), message("anyFile"), file),
  );
  const [config, next] = all
    .filter(({ name }) => name === CONFIG)
    .sort((a, b) => depthOf(a) - depthOf(b));
  if (config && next && depthOf(config) === depthOf(next))
    throw failure("severalModels", { first: pathOf(config), second: pathOf(next) }, "model");
  const path = config ? parentOf(config) : "";
  const find = (name: string): File | undefined =>
    all.find((file) => file.name === name && parentOf(file) === path);
  const name = folderName ?? nameOfPath(path);
  return {
    name,
    address: name,
    origin: "disk",
    open: async (file) => find(file) && openFile(find(file)),
    sizeOf: async (file) => find(file)?.size,
  };
}

/** Undefined unless this is Node, and the address is a directory's. */
export async function folderAtPath(address: string): Promise<Folder | undefined> {
  const disk = nodeFiles(address);
  const given = address.startsWith("file:") ? new URL(address) : address;
  const found = await disk?.stat(given).catch(() => undefined);
  if (!disk || !found?.isDirectory()) return undefined;
  let path = await disk.realpath(given);
  // A model's folder in Hugging Face's cache holds one for each revision.
  const snapshots = await disk.readdir(`${path}/snapshots`).catch(() => []);
  const main = await disk.readFile(`${path}/refs/main`, "utf8").catch(() => undefined);
  const snapshot = snapshots.length === 1 ? snapshots[0] : snapshots.find((each) => each === main);
  if (snapshot) path += `/snapshots/${snapshot}`;
  const sizeOf = (file: string): Promise<number | undefined> =>
    disk.stat(`${path}/${file}`).then(
      ({ size }) => size,
      (cause) => {
        if (cause.code === "ENOENT") return undefined;
        throw unreadable(`${path}/${file}`, cause);
      },
    );
  return {
    name: nameOfPath(path),
    address,
    origin: "disk",
    open: async (file) =>
      (await sizeOf(file)) === undefined ? undefined : openFile(`${path}/${file}`),
    sizeOf,
  };
}
