// Asks the model hub for files, and says why it would not give one.

import { failure, messageOf } from "../strings/message.ts";
import type { LoadOptions, Repository } from "./api.ts";
import { type Folder, sizeOfShards, WEIGHTS } from "./folder.ts";
import { checkHub, hostOf, isCommit, knownModel, titleOf } from "./hub-name.ts";
import { ofResponse, statedSize, unreadable } from "./model-file.ts";
import { request } from "./request.ts";

type HubOptions = { [Key in "hub" | "signal"]?: LoadOptions[Key] | undefined };

type HubFolder = Folder & { readonly repository: Repository };

/** The hub counts requests over so long. */
const LIMIT_SECONDS = 300;

function secondsToWait(headers: Headers): number {
  const retry = headers.get("Retry-After") ?? "";
  const [, reset] = /\bt=(\d+)/.exec(headers.get("RateLimit") ?? "") ?? [];
  const stated = Number(retry) || (Date.parse(retry) - Date.now()) / 1000 || Number(reset);
  return Math.max(2, Math.ceil(stated || LIMIT_SECONDS));
}

function refusalOf({ status, headers, ok }: Response, { revision }: Repository): Error {
  const code = headers.get("X-Error-Code");
  if (status === 429) return failure("hubRateLimit", { seconds: secondsToWait(headers) });
  if (code === "GatedRepo") return failure("hubGated");
  if (code === "RevisionNotFound") return failure("hubNoRevision", { revision });
  if (headers.get("X-Error-Message") === "Access to this resource is disabled.")
    return failure("hubDisabled");
  // The hub does not tell a stranger whether a model is private or missing.
  if (status === 401 || status === 404) return failure("hubNoModel");
  if (ok) return failure("hubSentPage");
  return failure(status >= 500 ? "hubDown" : "serverAnswered", { status });
}

/** A network's login page, or a site's page for every unknown address. */
const isPage = ({ ok, headers }: Response): boolean =>
  ok && /^text\/html/i.test(headers.get("Content-Type") ?? "");

/** A mirror on a plain host sends no code, and may have its own way to say that a file is missing. */
function lacksFile(response: Response, hasOthers: boolean): boolean {
  const { status, headers, redirected } = response;
  const code = headers.get("X-Error-Code");
  if (code) return code === "EntryNotFound";
  return hasOthers && (status === 404 || (!redirected && (status === 403 || isPage(response))));
}

export function folderAtHub(asked: Repository, { hub, signal }: HubOptions): HubFolder {
  const base = `${checkHub(hub)}/${asked.name}`;
  const address = base.replace(/^https?:\/\//, "");
  let repository = asked;
  let hasAnswered = false;

  async function ask(file: string, method: string): Promise<Response | undefined> {
    const files = knownModel(repository)?.files;
    if (files && !Object.hasOwn(files, file)) return undefined;
    const path = [repository.revision, file].map(encodeURIComponent).join("/");
    const response = await request(`${base}/resolve/${path}`, {
      method,
      signal: signal ?? null,
      credentials: "omit",
      referrerPolicy: "no-referrer",
      // The browser's own cache would hold a second copy.
      cache: "no-store",
    }).catch((cause) => {
      if (signal?.aborted) throw signal.reason;
      // A school's filter may let the hub through, and not the host of its large files.
      const isElsewhere = hasAnswered && file.endsWith(".safetensors");
      throw isElsewhere && messageOf(cause).code === "hostSilent"
        ? unreadable(address, failure("hubWeightsSilent", { host: hostOf(hub) }))
        : unreadable(address, cause);
    });
    if (response.ok && !isPage(response)) {
      // A branch may move between one file and the next.
      const commit = response.headers.get("X-Repo-Commit") ?? "";
      if (!hasAnswered && isCommit(commit) && !isCommit(asked.revision))
        repository = { name: asked.name, revision: commit };
      hasAnswered = true;
      return response;
    }
    response.body?.cancel().catch(() => {});
    if (!lacksFile(response, hasAnswered))
      throw unreadable(address, refusalOf(response, repository));
    if (files) throw unreadable(address, failure("hubNoFile", { file }));
    return undefined;
  }

  return {
    name: titleOf(asked),
    address,
    origin: "hub",
    get repository() {
      return repository;
    },
    get files() {
      return knownModel(repository)?.files;
    },
    async open(file) {
      const response = await ask(file, "GET");
      return response && ofResponse(response, address);
    },
    async sizeOf(file) {
      const response = await ask(file, "HEAD");
      return response && statedSize(response);
    },
  };
}

/** The commit that a branch is at, if the hub says. */
export async function commitOf(folder: HubFolder): Promise<Repository> {
  if (!folder.files) await folder.sizeOf("config.json");
  return folder.repository;
}

/**
 * How large a download will be, within the few KB of its settings, and the commit that it will be of.
 * It asks nothing about a known model, and fails as the download would for a gated or missing one.
 */
export async function inspectAtHub(
  asked: Repository,
  options: HubOptions,
): Promise<{ repository: Repository; size: number | undefined }> {
  const folder = folderAtHub(asked, options);
  const repository = await commitOf(folder);
  const known = knownModel(repository);
  if (known) return { repository, size: known.size };
  const weights = (await folder.sizeOf(WEIGHTS)) ?? (await sizeOfShards(folder));
  return { repository, size: weights && weights + ((await folder.sizeOf("tokenizer.json")) ?? 0) };
}
