// Somewhere that a model can be loaded from, and loaded again after it has been freed.

import type { Engine } from "../../../engine/api.ts";
import { infoOf } from "../../../sources/model.ts";
import type { ModelInfo } from "../../../sources/source.ts";
import { failure } from "../../../strings/message.ts";
import { Transfer } from "./transfer.ts";

export const MODEL_CHANGED = "tokenstep-model";

export const announce = (): void => void dispatchEvent(new Event(MODEL_CHANGED));

/** The hash is unknown until the model has been loaded, on this visit or an earlier one. */
export type Identity = Pick<ModelInfo, "name"> & Partial<ModelInfo>;

export abstract class Loadable {
  transfer: Transfer | undefined;
  /** How the last try ended, if with no engine. It is then not opened again unasked. */
  setback: "cancelled" | "failed" | "needsClick" | undefined;
  /** Of the engine that it last gave. */
  protected info: ModelInfo | undefined;
  /** Weak, so that the memory is freed when the last widget lets go, or is itself removed. */
  #engine: WeakRef<Engine> | undefined;
  #loading: Promise<Engine | undefined> | undefined;

  abstract get identity(): Identity;
  /** Whether `open` would give the engine with no click. */
  abstract get isAtHand(): boolean;
  /** Resolves to undefined if it needs a click. */
  protected abstract load(transfer: Transfer): Promise<Engine | undefined>;

  get engine(): Engine | undefined {
    return this.#engine?.deref();
  }

  /** Resolves to undefined if it was cancelled, or turned out to need a click. */
  async open(): Promise<Engine | undefined> {
    return this.engine ?? this.start((transfer) => this.load(transfer));
  }

  protected start(load: Loadable["load"]): Promise<Engine | undefined> {
    this.#loading ??= this.#follow(load).finally(() => {
      this.#loading = this.transfer = undefined;
      announce();
    });
    return this.#loading;
  }

  async #follow(load: Loadable["load"]): Promise<Engine | undefined> {
    const transfer = new Transfer(announce);
    this.transfer = transfer;
    announce();
    try {
      const engine = await load(transfer);
      this.setback = engine ? undefined : "needsClick";
      if (engine) [this.#engine, this.info] = [new WeakRef(engine), { ...infoOf(engine) }];
      return engine;
    } catch (error) {
      this.setback = transfer.signal.aborted ? "cancelled" : "failed";
      transfer.cancel();
      if (this.setback === "failed") throw error;
      return undefined;
    }
  }
}

/** One that the reader opened from disk. */
export class ModelFile extends Loadable {
  isAtHand = true;
  readonly #file: File;

  constructor(file: File) {
    super();
    this.#file = file;
  }

  get fileName(): string {
    return this.#file.name;
  }

  get identity(): Identity {
    return this.info ?? { name: this.#file.name };
  }

  protected async load(transfer: Transfer): Promise<Engine> {
    // A browser reads no file that has been moved or changed, and its stream does not say why.
    const firstByte = this.#file.slice(0, 1);
    await firstByte.arrayBuffer().catch((cause) => {
      this.isAtHand = false;
      throw Object.assign(failure("modelFileGone", { file: this.#file.name }), { cause });
    });
    return transfer.load(this.#file);
  }
}
