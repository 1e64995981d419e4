// A model that is downloaded. The widgets of a page share its one download, and its engines.

import type { Engine, Precision } from "../../../engine/api.ts";
import { Loadable } from "./loadable.ts";

export abstract class RemoteModel extends Loadable {
  abstract readonly address: string;
  size: number | undefined;
  /** Whether its download needs the reader's consent. */
  abstract readonly waitsForClick: boolean;
  /** Whether the transfer has come to ask the server. */
  isDownloading = false;
  /** While a download is being written to the browser's copy. */
  keeping: Promise<void> | undefined;

  /** Whether this browser has a copy that `open` would use. */
  abstract get isKept(): boolean;
  /** Resolves once all is known that can be without a click. */
  abstract inspect(): Promise<unknown>;
  /** After the click. Resolves to undefined if it was cancelled, or needs another. */
  abstract download(precision: Precision): Promise<Engine | undefined>;
  abstract forget(): Promise<void>;

  get isAtHand(): boolean {
    return !this.waitsForClick || this.isKept || this.hasStandIn;
  }
}
