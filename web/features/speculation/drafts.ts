// The models that could draft for the one in use, and their loading.

import type { AnyEngine } from "../../engine/api.ts";
import { canDraft } from "../../engine/runs.ts";
import { type Message, messageOf } from "../../strings/message.ts";
import type { Host } from "../../ui/host.ts";
import { relink } from "../../workspace/actions/sources.ts";

export class Drafts {
  isLoading = false;
  readonly #host: Host<"models">;
  readonly #problems = new WeakMap<AnyEngine, Message | undefined>();
  /** Its hash, since an engine that is held here could not be freed. */
  #picked: string | undefined;
  #hasFetched = false;

  constructor(host: Host<"models">) {
    this.#host = host;
  }

  get #target(): AnyEngine {
    return this.#host.workspace.run.origin.source.engine;
  }

  /** Why the last draft for this target could not be used. */
  get problem(): Message | undefined {
    return this.#problems.get(this.#target);
  }

  /** The smallest first. */
  get all(): AnyEngine[] {
    const target = this.#target;
    return this.#host.workspace.library.drafts
      .filter((draft) => draft !== target && canDraft(draft, target))
      .sort((a, b) => a.weights - b.weights);
  }

  get chosen(): AnyEngine | undefined {
    const { all } = this;
    return all.find(({ model }) => model.sha256 === this.#picked) ?? all[0];
  }

  choose(draft: AnyEngine | undefined): void {
    this.#picked = draft?.model.sha256;
  }

  /** The shipped draft has characters, those of the built-in model, so no other has a use for it. */
  fetchShipped(): void {
    const { presentation, corpus } = this.#host.workspace.run.origin.source;
    if (this.#hasFetched || presentation.unit !== "character" || corpus) return;
    this.#hasFetched = true;
    void this.#await(this.#host.workspace.library.fetchDraft());
  }

  openFile(file: File): void {
    const { workspace } = this.#host;
    const open = async (): Promise<void> => {
      const draft = await this.#host.models.loadFile(file);
      if (!draft) return;
      // A run of no tokens is enough for the engine to refuse it.
      this.#target.speculate(draft, "", "greedy", {}, 0, 0);
      this.choose(workspace.library.add(draft).engine);
      relink(workspace);
    };
    void this.#await(open());
    this.#host.update();
  }

  async #await(loading: Promise<void>): Promise<void> {
    this.isLoading = true;
    this.#problems.set(this.#target, await loading.then(() => undefined, messageOf));
    this.isLoading = false;
    this.#host.update();
  }
}
