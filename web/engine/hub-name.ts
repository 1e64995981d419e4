// The names of the hub's models, and the models whose every file is known beforehand.

import known from "../../models/known.json" with { type: "json" };
import { failure, message } from "../strings/message.ts";
import type { Repository } from "./api.ts";
import { describe, refuse, tagOf } from "./checks.ts";

export const DEFAULT_HUB = "https://huggingface.co";

export interface FileFacts {
  size: number;
  sha256: string;
}

/** By file name. */
export type Listing = Readonly<Record<string, FileFacts>>;

export interface KnownModel {
  title: string;
  repository: Repository;
  licence: string;
  /** `engine.model.sha256`, as published. */
  sha256: string;
  files: Listing;
  /** Of all its files. */
  size: number;
}

export const sizeOfAll = (files: Listing): number =>
  Object.values(files).reduce((sum, { size }) => sum + size, 0);

export const KNOWN_MODELS: readonly KnownModel[] = Object.values(known).map(
  ({ repository: name, revision, ...rest }) => ({
    ...rest,
    repository: { name, revision },
    size: sizeOfAll(rest.files),
  }),
);

/** The hub ignores a name's case. */
const knownByName = (name: string): KnownModel | undefined =>
  KNOWN_MODELS.find(({ repository }) => repository.name.toLowerCase() === name.toLowerCase());

export function knownModel({ name, revision }: Repository): KnownModel | undefined {
  const model = knownByName(name);
  return model?.repository.revision === revision ? model : undefined;
}

/** The one that has just these files, wherever they came from. */
export const knownByFiles = (files: Listing): KnownModel | undefined =>
  KNOWN_MODELS.find((model) =>
    Object.keys({ ...model.files, ...files }).every(
      (file) => model.files[file]?.sha256 === files[file]?.sha256,
    ),
  );

export const isCommit = (revision: string): boolean => /^[0-9a-f]{40}$/.test(revision);

/** What `engine.model.name` will be. */
export const titleOf = (repository: Repository): string =>
  knownModel(repository)?.title ?? repository.name.replace(/^.*\//, "");

/** A model's page, its list of files, or the page of one of them. A GGUF file is an address like any other. */
export const HUB_PAGE =
  /^(?:https?:\/\/)?(?:www\.)?(?:huggingface|hf)\.co\/(?!datasets\/|spaces\/)([^/?#]+\/[^/?#]+)(?:\/(?:tree|blob|commit)\/([^/?#]+)(?:\/[^?#]*)?|\/)?(?<!\.gguf)(?:[?#].*)?$/i;
const SCHEME = /^hf:(?:\/\/)?/i;
/** As the hub allows. No part is "." or "..", so none can lead to another path. */
const PART = String.raw`\w(?:[\w.-]{0,94}\w)?`;
export const HUB_NAME = new RegExp(`^(${PART}/${PART})(?:@(${PART}(?:/${PART}){0,4}))?$`);

/** Whether a text is meant as a hub model. `readHubName` may still refuse it. */
export const isHubName = (text: string): boolean =>
  SCHEME.test(text.trim()) || HUB_PAGE.test(text.trim());

/** Reads "hf:OWNER/NAME[@REVISION]", the same without "hf:", or the address of a model's page. */
export function readHubName(text: string): Repository {
  const bare = text.trim().replace(SCHEME, "");
  const [, ofPage, branch] = HUB_PAGE.exec(bare) ?? [];
  const spelled = ofPage && branch ? `${ofPage}@${branch.replace(/%2F/gi, "/")}` : (ofPage ?? bare);
  const [, name, revision] = HUB_NAME.exec(spelled) ?? [];
  if (!name || spelled.includes(".."))
    throw failure("notHubName", { value: describe(text) }, "model");
  const pinned = knownByName(name)?.repository;
  return { name: pinned?.name ?? name, revision: revision ?? pinned?.revision ?? "main" };
}

/** The shortest text that `readHubName` reads as this. */
export function spellHubName({ name, revision }: Repository): string {
  const isImplied = revision === (knownByName(name)?.repository.revision ?? "main");
  return isImplied ? `hf:${name}` : `hf:${name}@${revision}`;
}

function urlOf(text: string): URL | undefined {
  try {
    // Without a slash, "mirror.edu" would pass for a file beside the page.
    return new URL(text, /^\.{0,2}\//.test(text) ? globalThis.document?.baseURI : undefined);
  } catch {
    return undefined;
  }
}

/** The hub's whole address, with no slash at its end. */
export function checkHub(hub: unknown = DEFAULT_HUB): string {
  const url = ["String", "URL"].includes(tagOf(hub)) ? urlOf(String(hub)) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search)
    refuse("hub", message("hubAddress"), hub);
  return url.origin + url.pathname.replace(/\/+$/, "");
}

export const hostOf = (hub?: string | URL): string => new URL(checkHub(hub)).host;
