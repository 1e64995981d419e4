// What widget.py and the page say to each other, through anywidget.

interface Model<State> {
  get<Key extends keyof State>(key: Key): State[Key];
  set<Key extends keyof State>(key: Key, value: State[Key]): void;
  save_changes(): void;
  on(event: `change:${keyof State & string}`, listener: () => void): void;
}

export type HeldFile = Model<{ content: string | DataView<ArrayBuffer>; digest: string }>;

/** Each has one of the four. */
export interface Wish {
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
  host: { getModel(reference: string): Promise<HeldFile> };
  signal: AbortSignal;
  model: Model<{
    _script: string;
    _add_on: string | null;
    _model_file: string | null;
    _wishes: Wish[];
    /** `serial` is that of the last wish that was done. */
    _report: { serial?: number; text?: string; record?: string };
  }>;
}

const SCRIPTS = Symbol.for("tokenstep.notebook");

/** Runs a script once on a page, however many cells and kernels ask for it. */
export function run(file: HeldFile): Promise<unknown> {
  const page = globalThis as { [SCRIPTS]?: Record<string, Promise<unknown>> };
  const start = (): Promise<unknown> => {
    const url = URL.createObjectURL(new Blob([file.get("content")], { type: "text/javascript" }));
    return import(url).finally(() => URL.revokeObjectURL(url));
  };
  page[SCRIPTS] ??= {};
  page[SCRIPTS][file.get("digest")] ??= start();
  return page[SCRIPTS][file.get("digest")] as Promise<unknown>;
}
