// The models that a widget can download: by its attributes, its page's `meta` tags and its hub.

import type { Engine } from "../../../engine/api.ts";
import { isHubName, KNOWN_MODELS, readHubName } from "../../../engine/hub-name.ts";
import type { ModelSpec } from "../../../sources/source.ts";
import type { AuthorHost } from "../services/author.ts";
import { hostedAt } from "./hosted.ts";
import { type HubModel, hubModel, keptHubModels } from "./hub-model.ts";
import { hubAddress, hubSettings, ofPage, openHub } from "./hub-setting.ts";
import { RemoteModel } from "./remote.ts";

/** With commas or new lines between them, so that a name may hold a space, or else with spaces. */
export const readAddresses = (text: string): string[] =>
  text
    .split(text.includes(",") ? /[,\n]/ : /\s/)
    .map((address) => address.trim())
    .filter(Boolean);

/** A record names its model, and never the host. */
export function hubModelOf(
  spec: Pick<ModelSpec, "repository" | "revision">,
  hub: string | undefined,
): HubModel | undefined {
  const { repository, revision } = spec;
  try {
    const named = repository && readHubName(revision ? `${repository}@${revision}` : repository);
    return hub && named ? hubModel(hub, named) : undefined;
  } catch {
    return undefined;
  }
}

/** An `hf:` address that leads nowhere. Opening it says why. */
class Misnamed extends RemoteModel {
  readonly waitsForClick = false;
  readonly isKept = false;
  readonly address: string;
  readonly identity: { name: string };
  readonly #error: unknown;

  constructor(address: string, error: unknown) {
    super();
    this.address = address;
    this.identity = { name: address.slice(0, 60) };
    this.#error = error;
  }

  async inspect(): Promise<void> {}
  async forget(): Promise<void> {}

  download(): Promise<Engine | undefined> {
    return this.open();
  }

  protected load(): Promise<never> {
    return Promise.reject(this.#error);
  }
}

export class Addresses {
  readonly #host: AuthorHost;
  /** By hub and address, since a render asks often. */
  readonly #found = new Map<string, RemoteModel>();

  constructor(host: AuthorHost) {
    this.#host = host;
  }

  get hub(): string | undefined {
    return openHub(this.#host.author.attributes.hub);
  }

  at(address: string): RemoteModel {
    if (!isHubName(address)) return hostedAt(address);
    const { hub } = this.#host.author.attributes;
    const key = JSON.stringify([address, hubSettings(hub)]);
    let model = this.#found.get(key);
    try {
      model ??= hubModel(hubAddress(hub), readHubName(address));
    } catch (error) {
      model = new Misnamed(address, error);
    }
    this.#found.set(key, model);
    return model;
  }

  /** At the `model` attribute. */
  get own(): RemoteModel | undefined {
    const { model } = this.#host.author.attributes;
    return model ? this.at(model) : undefined;
  }

  /** The author's. A page that was saved to disk can fetch none of the files that it lists. */
  get named(): RemoteModel[] {
    const { author, workspace } = this.#host;
    const { model, models } = author.attributes;
    const isInReach = (address: string): boolean =>
      models !== undefined || location.protocol !== "file:" || isHubName(address);
    const all = [
      ...(model ? [model] : []),
      ...readAddresses(models ?? ofPage("models") ?? "").filter(isInReach),
      ...workspace.library.addresses.map(({ address }) => address),
    ];
    return [...new Set(all.map((address) => this.at(address)))];
  }

  /** The known models, and any others that this browser has kept. */
  get atHub(): HubModel[] {
    const { hub } = this;
    if (!hub) return [];
    const known = KNOWN_MODELS.map(({ repository }) => hubModel(hub, repository));
    const kept = keptHubModels().filter((model) => model === this.at(model.address));
    return [...new Set([...known, ...kept])];
  }

  get all(): RemoteModel[] {
    return [...new Set([...this.named, ...this.atHub])];
  }
}
