// A GGUF file, or the files of a model's folder, that the reader opened from disk.

import type { Engine } from "../../../engine/api.ts";
import { failure } from "../../../strings/message.ts";
import { type Identity, Loadable } from "./loadable.ts";
import type { Transfer } from "./transfer.ts";

const IS_READ = /^(config\.json|tokenizer\.json|model.*\.safetensors)$/;

/** A file's name, or that of the folder in which the files lie. */
export function nameOfFiles(files: File | readonly File[]): string {
  if ("name" in files) return files.name;
  const [first] = files;
  return first?.webkitRelativePath.split("/")[0] || (files.length === 1 && first?.name) || "model";
}

export class ModelFile extends Loadable {
  isAtHand = true;
  readonly files: File | readonly File[];

  constructor(files: File | readonly File[]) {
    super();
    this.files = files;
  }

  get fileName(): string {
    return nameOfFiles(this.files);
  }

  get identity(): Identity {
    return this.info ?? { name: this.fileName };
  }

  protected async load(transfer: Transfer): Promise<Engine> {
    const { files } = this;
    const isFile = "name" in files;
    // A browser reads no file that has been moved or changed, and its stream does not say why.
    for (const file of isFile ? [files] : files.filter(({ name }) => IS_READ.test(name))) {
      const firstByte = file.slice(0, 1);
      await firstByte.arrayBuffer().catch((cause) => {
        this.isAtHand = false;
        throw Object.assign(failure("modelFileGone", { file: file.name }), { cause });
      });
    }
    return transfer.load(files);
  }
}
