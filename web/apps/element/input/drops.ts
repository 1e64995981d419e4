// What is dropped on a page: files, or a folder.

/** Hugging Face's cache has a model's files under snapshots/COMMIT. */
const DEEPEST = 3;

/** A file or a folder, by either of the two interfaces that browsers have for them. */
interface Item {
  name: string;
  list?: () => Promise<Item[]>;
  file?: () => Promise<File>;
}

function ofEntry(entry: FileSystemEntry): Item {
  const { name } = entry;
  if (entry.isFile)
    return {
      name,
      file: () => new Promise((...ends) => (entry as FileSystemFileEntry).file(...ends)),
    };
  async function list(): Promise<Item[]> {
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    const all: Item[] = [];
    for (let some = await next(); some.length > 0; some = await next())
      all.push(...some.map(ofEntry));
    return all;
  }
  return { name, list };
}

type Handle =
  FileSystemFileHandle | (FileSystemDirectoryHandle & { values(): AsyncIterable<Handle> });

function ofHandle(handle: Handle): Item {
  const { name } = handle;
  if (handle.kind === "file") return { name, file: () => handle.getFile() };
  const list = async (): Promise<Item[]> => {
    const all: Item[] = [];
    for await (const each of handle.values()) all.push(ofHandle(each as Handle));
    return all;
  };
  return { name, list };
}

/** Chromium lists no entries for a page from disk, and it alone has handles. */
async function folderOf(item: DataTransferItem): Promise<Item | undefined> {
  const entry = item.webkitGetAsEntry();
  if (!entry?.isDirectory) return undefined;
  const { getAsFileSystemHandle } = item as { getAsFileSystemHandle?(): Promise<Handle | null> };
  const handle = await getAsFileSystemHandle?.call(item).catch(() => undefined);
  return handle ? ofHandle(handle) : ofEntry(entry);
}

const isConfig = ({ name }: { name: string }): boolean => name === "config.json";

/** With their paths, as from a chosen folder. It looks no deeper than a config.json. */
async function filesIn(folder: Item, path: string, depth = 1): Promise<File[]> {
  const items = (await folder.list?.().catch(() => [])) ?? [];
  if (depth < DEEPEST && !items.some(isConfig)) {
    const inner = items.filter(({ name, list }) => list && !name.startsWith("."));
    const found = inner.map((each) => filesIn(each, `${path}/${each.name}`, depth + 1));
    const models = (await Promise.all(found)).filter((files) => files.some(isConfig));
    if (models.length > 0) return models.flat();
  }
  if (depth > 1 && !items.some(isConfig)) return [];
  const files = await Promise.all(items.map(({ file }) => file?.().catch(() => undefined)));
  return files.flatMap((file) =>
    file
      ? Object.defineProperty(file, "webkitRelativePath", { value: `${path}/${file.name}` })
      : [],
  );
}

/** A folder is taken for a model's. It must be called during the event. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const loose = [...files];
  const folders = (await Promise.all([...items].map(folderOf))).filter((each) => !!each);
  if (folders.length === 0 || loose.some(isConfig)) return loose;
  return (await Promise.all(folders.map((folder) => filesIn(folder, folder.name)))).flat();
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
