// The hooks by which the page and the command keep a download, and read it again.

import { expect, test } from "vitest";
import { folderOfCopy } from "../../web/engine/folder.ts";
import { inspectAtHub } from "../../web/engine/hub.ts";
import { readHubName } from "../../web/engine/hub-name.ts";
import { loadModel } from "../../web/engine/index.ts";
import { KNOWN, madeUpFiles, useHub } from "../support/hub.js";

const hub = await useHub();
const FILES = madeUpFiles({ isSharded: true });
const COMMIT = hub.add("class/split", FILES);
const OPTIONS = { model: "hf:class/split", hub: hub.address };

function keeper() {
  const kept = new Map();
  const keep = (file, bytes) => kept.set(file, new Response(bytes).blob()).get(file);
  return { kept, keep };
}

test("a kept copy loads with no request, and a damaged one is refused", async () => {
  const { kept, keep } = keeper();
  const { engine, download } = await loadModel(OPTIONS, { keep });
  hub.reset();
  const reopen = () =>
    loadModel({}, { folder: folderOfCopy({ ...download, read: async (file) => kept.get(file) }) });
  const again = (await reopen()).engine;
  expect([again.model, again.repository]).toEqual([engine.model, engine.repository]);
  expect(again.logits("Hi")).toEqual(engine.logits("Hi"));
  expect(hub.requests).toEqual([]);

  const file = "model-00002-of-00002.safetensors";
  for (const damaged of [undefined, new Blob([FILES[file].subarray(0, -4)])]) {
    kept.set(file, damaged);
    await expect(reopen()).rejects.toMatchObject({ code: "copyDamaged", values: { file } });
  }
});

test("the copy of a file that was cut off does not end well", async () => {
  const { kept, keep } = keeper();
  hub.fault = "cut";
  await expect(loadModel(OPTIONS, { keep })).rejects.toThrow("cut off");
  await expect(kept.get("model-00001-of-00002.safetensors")).rejects.toThrow();
});

test("a size is known with no weights sent, and a known model's with no request", async () => {
  const inspect = (name) => inspectAtHub(readHubName(name), OPTIONS);
  const sizes = Object.values(KNOWN.gpt2.files).map(({ size }) => size);
  expect((await inspect("hf:openai-community/gpt2")).size).toBe(sizes.reduce((a, b) => a + b));
  expect(hub.requests).toEqual([]);

  const { repository, size } = await inspect("hf:class/split");
  const whole = Buffer.concat(Object.values(FILES).map(Buffer.from)).length;
  expect(repository.revision).toBe(COMMIT);
  expect(Math.abs(whole - size)).toBeLessThan(2000);
  expect(hub.downloads).toEqual(["model.safetensors.index.json"]);
});
