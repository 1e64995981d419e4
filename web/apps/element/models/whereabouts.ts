// How another page would name a model of this one.

import { isHubName } from "../../../engine/hub-name.ts";
import { modelSpecOf, type Source } from "../../../sources/source.ts";
import type { Workspace } from "../../../workspace/workspace.ts";
import { KeptFile } from "./kept-file.ts";
import type { ModelLoader } from "./loader.ts";
import { ModelFile } from "./model-file.ts";
import { RemoteModel } from "./remote.ts";

type Known = Pick<ModelLoader, "addresses" | "origins">;

/** For the author to fill in, since a folder can only be had from a hub. */
export const FOLDER = "hf:OWNER/NAME";

/** A hub model's has its commit. Undefined for the built-in model, and for a file. */
export function addressOf(source: Source, { addresses, origins }: Known) {
  const spec = modelSpecOf(source);
  if (!spec) return undefined;
  const { name, sha256, repository, revision = "main" } = spec;
  if (repository) return `hf:${repository}@${revision}`;
  if (sha256 === "") return isHubName(name) ? name : undefined;
  const gave = source.problem
    ? []
    : origins.of(sha256).filter((model) => model instanceof RemoteModel);
  return addresses.all.find((model) => gave.includes(model))?.address;
}

/** The name of the reader's own file, for a model that came from one, or is waiting for it. */
export function fileOf(source: Source, { origins }: Known, { library }: Workspace) {
  const missed = library.modelMissedBy(source);
  const sha256 = missed?.sha256 ?? source.model?.sha256;
  if (!sha256 || sha256 === library.defaultModel.model?.sha256) return undefined;
  const file = origins
    .of(sha256)
    .find((each) => each instanceof ModelFile || each instanceof KeptFile);
  if (file instanceof ModelFile && Array.isArray(file.files)) return FOLDER;
  return file?.fileName ?? ((file || missed) && "model.gguf");
}
