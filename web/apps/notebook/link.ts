// What widget.py and the page say to each other, through anywidget.

import type { Precision, Repository } from "../../engine/api.ts";

interface Model<State> {
  get<Key extends keyof State>(key: Key): State[Key];
  set<Key extends keyof State>(key: Key, value: State[Key]): void;
  save_changes(): void;
  on(event: `change:${keyof State & string}`, listener: () => void): void;
  on(event: "msg:custom", listener: PieceListener): void;
  off(event: "msg:custom", listener: PieceListener): void;
  send(request: PieceRequest): void;
}

export interface ModelDescription {
  name: string;
  sha256: string;
  precision: Precision;
  repository: Repository | null;
  isFolder: boolean;
  /** Of each file, by name. */
  sizes: Record<string, number>;
}

/** The kernel chooses how long the piece is. */
export interface PieceRequest {
  file: string;
  start: number;
}

/** It comes with the piece, unless it has an error. */
export type PieceReply = PieceRequest & { error?: string };
type PieceListener = (reply: PieceReply, buffers?: DataView[]) => void;

interface File {
  content: string | DataView<ArrayBuffer>;
  digest: string;
}

/** A file itself, or a reference to the widget that holds it for the whole notebook. */
type Held = File | string;

/** Each has one of the four. */
export interface CellRequest {
  serial: number;
  /** By Python's names. */
  settings?: Record<string, string | string[] | null>;
  /** The values are 64-bit floats, since JSON has no infinity. */
  table?: { tokens: string[]; values: DataView };
  text?: string;
  record?: string;
}

export interface Cell {
  el: HTMLElement;
  host: { getModel(reference: string): Promise<Model<File>> };
  signal: AbortSignal;
  model: Model<{
    _script: Held;
    _add_on: Held | null;
    _words: Held | null;
    _model: ModelDescription | null;
    /** A small model's file. */
    _model_file: Held | null;
    _requests: CellRequest[];
    /** `serial` is that of the last request that was done. */
    _report: { serial?: number; text?: string; record?: string };
  }>;
}

export async function fileOf(held: Held, host: Cell["host"]): Promise<File> {
  if (typeof held !== "string") return held;
  const model = await host.getModel(held);
  return { content: model.get("content"), digest: model.get("digest") };
}

const SCRIPTS = Symbol.for("tokenstep.notebook");

/** Runs a script once on a page, however many cells and kernels ask for it. */
export function run({ content, digest }: File): Promise<unknown> {
  const page = globalThis as { [SCRIPTS]?: Record<string, Promise<unknown>> };
  const start = (): Promise<unknown> => {
    const url = URL.createObjectURL(new Blob([content], { type: "text/javascript" }));
    return import(url).finally(() => URL.revokeObjectURL(url));
  };
  page[SCRIPTS] ??= {};
  page[SCRIPTS][digest] ??= start();
  return page[SCRIPTS][digest];
}
