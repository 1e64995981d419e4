// The widget in a notebook's cell: it does Python's requests, and reports back.

import { attributeOf } from "../../workspace/controls.ts";
import { ATTRIBUTES } from "../element/attributes/table.ts";
import { CellStep } from "./element.ts";
import { KernelModel } from "./kernel-model.ts";
import { type Cell, type CellRequest, fileOf, run } from "./link.ts";

/** A drag changes the work in every frame, and a record of a real vocabulary is megabytes long. */
const REPORT_MILLISECONDS = 100;

// The notebook may have loaded tokenstep.js, or another version of this script.
const TAG = customElements.get("token-step") ? `token-step-${Date.now()}` : "token-step";
customElements.define(TAG, CellStep);

function applySettings(element: CellStep, settings: CellRequest["settings"] = {}): void {
  for (const [name, value] of Object.entries(settings)) {
    const setting = ATTRIBUTES.find((each) => attributeOf(each) === name.replaceAll("_", "-"));
    if (setting) Reflect.set(element, setting, value);
    else if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}

async function carryOut(element: CellStep, { settings, table, text, record }: CellRequest) {
  applySettings(element, settings);
  if (table) {
    const values = table.tokens.map((_, id) => table.values.getFloat64(8 * id, true));
    element.useLogits(table.tokens, values);
  }
  if (text !== undefined) {
    const isSamePrompt = element.prompt === text;
    element.prompt = text;
    if (isSamePrompt) element.reset();
  }
  if (record !== undefined) await element.openRecord(record);
}

export async function render(cell: Cell): Promise<void> {
  const { model, el, host, signal } = cell;
  const element = new CellStep();
  const requests = (): CellRequest[] => model.get("_requests");
  const [first] = requests();
  const { serial = first?.serial ?? 0, record } = model.get("_report");
  let done = serial;
  let reported: { work?: object; serial?: number; record?: string | undefined } = { record };
  let isReportDue = false;

  async function fetchAddOns(): Promise<void> {
    for (const addOn of [model.get("_add_on"), model.get("_words")])
      if (addOn) await run(await fileOf(addOn, host));
  }

  async function carryOutNew(): Promise<void> {
    await fetchAddOns();
    for (const request of requests().filter((each) => each.serial > done)) {
      await carryOut(element, request).catch((error) => element.complain(error));
      done = request.serial;
    }
    reportSoon();
  }

  async function fetchModel(): Promise<void> {
    const [about, file] = [model.get("_model"), model.get("_model_file")];
    const stored = file ? new Blob([(await fileOf(file, host)).content]) : undefined;
    if (about && !signal.aborted) await element.useOwnModel(KernelModel.for(cell, about, stored));
  }

  async function setUp(): Promise<void> {
    try {
      await fetchModel();
      if (record !== undefined) element.resume(record);
      await carryOutNew();
      element.settle();
      element.onRest = reportSoon;
    } finally {
      element.style.visibility = "";
    }
  }

  function followOtherView(): void {
    const { record } = model.get("_report");
    if (record === undefined || record === reported.record) return;
    element.resume(record);
    reported = { work: element.work, serial: done, record };
  }

  function report(): void {
    isReportDue = false;
    if (signal.aborted || (reported.work === element.work && reported.serial === done)) return;
    const { record } = element;
    reported = { work: element.work, serial: done, record };
    model.set("_report", { serial: done, text: element.text, record });
    model.save_changes();
  }

  function reportSoon(): void {
    if (!isReportDue) setTimeout(report, REPORT_MILLISECONDS);
    isReportDue = true;
  }

  // Else JupyterLab would take a key that is typed in the widget for one of its shortcuts.
  el.dataset.lmSuppressShortcuts = "true";
  for (const request of requests().filter((each) => each.serial <= done))
    applySettings(element, request.settings);
  await fetchAddOns();
  // It starts only on a page, and must not show the built-in model before Python's own source.
  element.style.visibility = "hidden";
  el.append(element);
  await element.ready.catch((error) => {
    element.style.visibility = "";
    throw error;
  });
  // A notebook may show no output until this function returns, and a model's progress must be seen.
  let queue: Promise<unknown> = setUp().catch((error) => element.complain(error));
  const inTurn = (act: () => unknown) => (): void => {
    queue = queue.then(act).catch((error) => element.complain(error));
  };
  model.on("change:_requests", inTurn(carryOutNew));
  model.on("change:_report", inTurn(followOtherView));
  // Some may have come while the others were being done.
  inTurn(carryOutNew)();
}
