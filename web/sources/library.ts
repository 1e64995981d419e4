// The sources that one widget can use. The same request gives the same object.

import type { AnyEngine } from "../engine/api.ts";
import type { Message } from "../strings/message.ts";
import {
  awaitedModel,
  canChat,
  chatOf,
  failedModel,
  freeModel,
  missingModel,
  modelSource,
} from "./model.ts";
import { recordedSource } from "./recorded.ts";
import { lacksModel, type Source, type SourceSpec } from "./source.ts";
import type { Table, TableInput } from "./tables/table.ts";
import { tableSource } from "./typed.ts";

export class SourceLibrary {
  /** The page's own choice comes first. One that has been freed stays, with a `problem`. */
  models: readonly [Source, ...Source[]];
  /** Those that a run has needed, loaded or not. */
  readonly wantedAddOns = new Set<string>();
  /** Loads the small model that drafts for the built-in one. */
  draftLoader: (() => Promise<AnyEngine>) | undefined;
  /** For the sources that have no engine of their own. */
  readonly #sampler: AnyEngine;
  #draft: AnyEngine | undefined;
  #named: { address: string; model: Source } | undefined;
  readonly #tables = new WeakMap<Table | TableInput, Source>();
  readonly #recorded = new Map<string, Source>();

  constructor(engine: AnyEngine) {
    this.#sampler = engine;
    this.models = [modelSource(engine)];
  }

  get loaded(): Source[] {
    return this.models.filter(({ problem }) => !problem);
  }

  /** Each model, and after one that has a chat format, its chat. */
  get liveSources(): Source[] {
    return this.models.flatMap((model) => (canChat(model) ? [model, chatOf(model)] : model));
  }

  /** The engines that could guess for another: the shipped draft, once fetched, and every loaded model. */
  get drafts(): AnyEngine[] {
    return [...(this.#draft ? [this.#draft] : []), ...this.loaded.map(({ engine }) => engine)];
  }

  draftWith(sha256: string): AnyEngine | undefined {
    return this.drafts.find(({ model }) => model.sha256 === sha256);
  }

  async fetchDraft(): Promise<void> {
    this.#draft ??= await this.draftLoader?.();
  }

  add(engine: AnyEngine): Source {
    // A hash takes time, and most models differ in their vocabulary.
    const known = this.models.find(
      ({ engine: other, model, problem }) =>
        (other === engine && !problem) ||
        (model?.vocabularySize === engine.vocabulary.length &&
          model.sha256 === engine.model.sha256),
    );
    if (known && !known.problem) return known;
    const added = modelSource(engine);
    const [first = added, ...rest] = this.models.map((each) => (each === known ? added : each));
    this.models = known ? [first, ...rest] : [first, ...rest, added];
    return added;
  }

  /** Lets go of its engine, until that is added again. */
  free(model: Source): void {
    freeModel(model, this.#sampler);
    this.models = [...this.models];
  }

  /** The page's own choice. If that could not be loaded, no other stands in for it. */
  get defaultModel(): Source {
    return this.#named?.model ?? this.models[0];
  }

  /** `outcome` is the engine, or why there is none. */
  makeDefault(address: string, outcome: AnyEngine | Message): void {
    const model =
      "code" in outcome ? failedModel(this.#sampler, address, outcome) : this.add(outcome);
    this.#named = { address, model };
    if (!model.problem) this.models = [model, ...this.models.filter((other) => other !== model)];
  }

  /** The page's own choice is there for the asking. */
  awaitDefault(address: string): void {
    this.#named = { address, model: awaitedModel(this.#sampler, address) };
  }

  table(given: Table | TableInput): Source {
    const source = this.#tables.get(given) ?? tableSource(this.#sampler, given);
    this.#tables.set(given, source);
    return source;
  }

  recorded(id: string, prompt: string): Source {
    const key = JSON.stringify([id, prompt]);
    // A large model's tokens bring their own space, so no recorded prompt ends in one.
    const withPrompt = (other: string): Source => this.recorded(id, other.trimEnd());
    const source = this.#recorded.get(key) ?? recordedSource(this.#sampler, id, prompt, withPrompt);
    if (!source.problem) this.#recorded.set(key, source);
    this.wantedAddOns.add(id);
    return source;
  }

  /** One that this page lacks has a `problem`. */
  resolve(spec: SourceSpec): Source {
    if (spec.kind === "table") return this.table(spec);
    if (spec.kind === "recorded") return this.recorded(spec.id, spec.prompt);
    const named = spec.sha256 === "" && spec.name === this.#named?.address && this.#named.model;
    const model =
      named ||
      (this.models.find(({ model }) => model?.sha256 === spec.sha256) ??
        missingModel(this.models[0].engine, spec));
    return spec.chat ? chatOf(model) : model;
  }

  /** What names the model that a source lacks. */
  modelMissedBy(source: Source): { name: string; sha256: string } | undefined {
    return lacksModel(source) && source.spec.kind === "model" ? source.spec : undefined;
  }
}
