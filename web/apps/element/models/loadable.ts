// Somewhere that a model can be loaded from, in either precision, and again after it has been freed.

import { sha256Of } from "../../../base/digest.ts";
import { memo } from "../../../base/memo.ts";
import type { Engine, Precision } from "../../../engine/api.ts";
import { type Message, messageOf } from "../../../strings/message.ts";
import { Transfer } from "./transfer.ts";

export const MODEL_CHANGED = "tokenstep-model";

export const announce = (): void => void dispatchEvent(new Event(MODEL_CHANGED));

/** As published. The hash may be unknown until the model has been loaded, on this visit or an earlier one. */
export interface Identity {
  readonly name: string;
  readonly sha256?: string | undefined;
  readonly weightBits?: number | undefined;
}

/** A model, and the precision that it is needed in. */
export interface Wanted<Model extends Loadable = Loadable> {
  readonly model: Model;
  readonly precision: Precision;
}

export const isSameWanted = (a: Wanted | undefined, b: Wanted): boolean =>
  a?.model === b.model && a.precision === b.precision;

export abstract class Loadable {
  transfer: Transfer | undefined;
  /** How the last try ended, if with no engine. It is then not opened again unasked. */
  setback: "cancelled" | "failed" | "needsClick" | undefined;
  /** Why it failed. */
  failure: Message | undefined;
  /** Of the engine that it last gave. */
  protected info: Identity | undefined;
  /** Weak, so that the memory is freed when the last widget lets go, or is itself removed. */
  #engines = new Map<Precision, WeakRef<Engine>>();
  #loading: Promise<Engine | undefined> | undefined;
  #standIn: Loadable | undefined;
  readonly #roundedHash = memo((sha256: string) => sha256Of(`${sha256} 8-bit`));

  abstract get identity(): Identity;
  /** Whether `open` would give the engine with no click. */
  abstract get isAtHand(): boolean;
  /** Resolves to undefined if it needs a click. */
  protected abstract load(transfer: Transfer): Promise<Engine | undefined>;

  get engine(): Engine | undefined {
    return this.engineIn("published");
  }

  engineIn(precision: Precision): Engine | undefined {
    return this.#engines.get(precision)?.deref();
  }

  /** The precision in which it has that hash, as far as is known. */
  precisionOf(sha256: string): Precision | undefined {
    const own = this.identity.sha256;
    if (own === sha256) return "published";
    return own && this.#roundedHash(own) === sha256 ? "8-bit" : undefined;
  }

  /** Resolves to undefined if it was cancelled, or turned out to need a click. */
  async open(precision: Precision = "published"): Promise<Engine | undefined> {
    const from = this.hasStandIn ? (this.#standIn ?? this) : this;
    return this.engineIn(precision) ?? this.start(precision, (transfer) => from.load(transfer));
  }

  /** From now on it is read from the reader's own file, which has been opened. */
  takeFrom(file: Loadable): void {
    [this.#standIn, this.#engines, this.info] = [file, file.#engines, file.info];
    this.setback = this.failure = undefined;
    announce();
  }

  get hasStandIn(): boolean {
    return this.#standIn?.isAtHand === true;
  }

  protected start(precision: Precision, load: Loadable["load"]): Promise<Engine | undefined> {
    // The other precision goes first, and leaves its files at hand.
    if (this.#loading && this.transfer?.precision !== precision)
      return this.#loading.then((other) => other && this.open(precision));
    this.#loading ??= this.#follow(precision, load).finally(() => {
      this.#loading = this.transfer = undefined;
      announce();
    });
    return this.#loading;
  }

  async #follow(precision: Precision, load: Loadable["load"]): Promise<Engine | undefined> {
    const transfer = new Transfer(announce, precision);
    [this.transfer, this.failure] = [transfer, undefined];
    announce();
    try {
      const engine = await load(transfer);
      this.setback = engine ? undefined : "needsClick";
      if (engine) this.#hold(engine, transfer);
      return engine;
    } catch (error) {
      this.setback = transfer.signal.aborted ? "cancelled" : "failed";
      transfer.cancel();
      if (this.setback === "cancelled") return undefined;
      this.failure = messageOf(error);
      throw error;
    }
  }

  #hold(engine: Engine, { filesHash: sha256, precision }: Transfer): void {
    // The site may have a new file, of which the other precision has yet to be made.
    if (sha256 !== this.info?.sha256) this.#engines = new Map();
    const weightBits = engine.precision === "published" ? engine.weightBits : undefined;
    this.info = { name: engine.model.name, sha256, weightBits };
    // Weights that are coarse already are the same in both.
    const isCoarse = weightBits !== undefined && precision === "8-bit";
    this.#engines.set(precision, new WeakRef(engine));
    if (isCoarse) this.#engines.set("published", new WeakRef(engine));
  }
}
