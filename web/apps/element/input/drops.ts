// What is dropped on a page: files, or a folder.

/** Hugging Face's cache has a model's files under snapshots/COMMIT. */
const DEEPEST = 3;

async function entriesOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const next = (): Promise<FileSystemEntry[]> =>
    new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  const all: FileSystemEntry[] = [];
  for (let some = await next(); some.length > 0; some = await next()) all.push(...some);
  return all;
}

/** With its path, as from a chosen folder. */
async function fileOf(entry: FileSystemFileEntry): Promise<File> {
  const file = await new Promise<File>((resolve, reject) => entry.file(resolve, reject));
  return Object.defineProperty(file, "webkitRelativePath", { value: entry.fullPath.slice(1) });
}

/** Level by level, as far as the first config.json, since the folder may be a whole disk. */
async function modelFilesIn(folders: FileSystemEntry[], depth = 1): Promise<File[]> {
  const lists = folders.map((folder) => entriesOf(folder as FileSystemDirectoryEntry));
  const entries = (await Promise.all(lists)).flat();
  const inner = entries.filter(({ isDirectory, name }) => isDirectory && !name.startsWith("."));
  const isLast = depth === DEEPEST || inner.length === 0;
  if (!isLast && !entries.some(({ name }) => name === "config.json")) {
    const deeper = await modelFilesIn(inner, depth + 1);
    if (deeper.some(({ name }) => name === "config.json")) return deeper;
  }
  const files = entries.filter(({ isFile }) => isFile) as FileSystemFileEntry[];
  return (await Promise.allSettled(files.map(fileOf))).flatMap((each) =>
    each.status === "fulfilled" ? each.value : [],
  );
}

/** A folder is taken for a model's. It must be called during the event. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const loose = [...files];
  const folders = [...items]
    .map((item) => item.webkitGetAsEntry())
    .filter((entry) => entry?.isDirectory) as FileSystemEntry[];
  const isFolder = folders.length > 0 && !loose.some(({ name }) => name === "config.json");
  return isFolder ? modelFilesIn(folders).catch(() => []) : loose;
}

/** Weights alone are taken for a folder too, so that the message names what they lack. */
export function isModelFolder(files: File[]): boolean {
  const has = (pattern: RegExp): boolean => files.some(({ name }) => pattern.test(name));
  if (has(/\.safetensors$/i) || (files.length > 1 && has(/^config\.json$/))) return true;
  return !has(/\.gguf$/i) && files.every(({ webkitRelativePath }) => webkitRelativePath);
}

export function acceptDrops(element: HTMLElement, open: (files: File[]) => void): void {
  element.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  element.addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    void droppedFiles(event.dataTransfer).then(open);
  });
}
