// The Python package's hub models and folders, against JavaScript's, at the same stand-in.
// @module-tag full

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pythonForLogits } from "../../web/features/share/python.ts";
import { modelSource } from "../../web/sources/model.ts";
import { tokenstepIn } from "../support/command.js";
import { load } from "../support/engine.js";
import { inProject, scratchFolder } from "../support/files.js";
import { filesOf, KNOWN, publishedModel, useHub } from "../support/hub.js";
import { usePython } from "../support/python.js";

const FOLDER = inProject("tests/fixtures/hub/llama");
const FILES = filesOf(FOLDER);
const [hub, mirror, scratch] = [await useHub(), await useHub(), scratchFolder()];
// By another name than its CDN, which huggingface_hub would otherwise take for the hub itself.
const endpoint = hub.address.replace("127.0.0.1", "localhost");
const env = {
  ...{ HF_HOME: scratch, HF_HUB_CACHE: join(scratch, "hub"), HF_ENDPOINT: endpoint },
  ...{ HF_TOKEN: "hf_made_up", HF_HUB_DISABLE_PROGRESS_BARS: "1", HF_HUB_VERBOSITY: "error" },
};
const python = usePython(env);
const offline = usePython({ ...env, HF_HUB_OFFLINE: "1" });

async function about(options) {
  const engine = await load(options);
  const { model, precision, repository, notices } = engine;
  return { model, precision, repository, notices, logits: [...engine.logits("The cat sat")] };
}

const tokensSentTo = ({ requests }) =>
  requests.flatMap(({ headers }) => headers.authorization ?? []);

test.each(["published", "8-bit"])(
  "a hub model and its folder are JavaScript's, %s",
  async (precision) => {
    const model = `hf:maker/${precision}`;
    hub.add(model.slice(3), { ...FILES, "pytorch_model.bin": "unwanted" });
    const found = await python`about(${model}, precision=${precision})`;
    expect(hub.downloads).not.toContain("pytorch_model.bin");
    expect(tokensSentTo(hub)).toContain("Bearer hf_made_up");
    expect(found).toEqual(await about({ model, hub: hub.address, precision }));
    expect(found.precision).toBe(precision);
    for (const folder of [FOLDER, join(scratch, `hub/models--maker--${precision}`)])
      expect(await python`about(${folder}, precision=${precision})`).toEqual(
        await about({ model: folder, precision }),
      );
  },
);

test("shards are fetched, from the hub and from a plain mirror", async () => {
  const folder = inProject("tests/fixtures/hub/qwen2");
  const { model, logits } = await about({ model: folder });
  for (const each of [hub, mirror]) each.add("maker/qwen2", folder);
  mirror.isPlain = true;
  expect(await python`about("hf:maker/qwen2")`).toMatchObject({ model, logits });
  expect(await python`about("hf:maker/qwen2", hub=${mirror.address})`).toMatchObject({
    model,
    logits,
  });
});

test("the Share panel's code makes a hub model's logits again", async () => {
  hub.add("maker/shared", FILES);
  const engine = await load({ model: "hf:maker/shared", hub: hub.address, precision: "8-bit" });
  const ids = engine.chat("Why?").ids;
  await python`exec(${pythonForLogits(modelSource(engine), ids)}, globals())`;
  expect(await python`logits_from_hub().tolist()`).toEqual([...engine.logits(ids)]);
});

test("a GGUF file in 8 bits is JavaScript's", async () => {
  const model = inProject("tests/fixtures/subword/llama-bf16.gguf");
  expect(await python`about(${model}, precision="8-bit")`).toEqual(
    await about({ model, precision: "8-bit" }),
  );
});

test("a commit loads again with no request, and a branch does offline", async () => {
  const commit = hub.add("maker/kept", FILES);
  const first = await python`about("hf:maker/kept")`;
  hub.reset();
  expect(await python`about(${`hf:maker/kept@${commit}`})`).toEqual(first);
  expect(await offline`about("hf:maker/kept")`).toEqual(first);
  for (const address of [hub.address, mirror.address])
    expect((await offline`about("hf:maker/new", hub=${address})`).error).toContain(
      "HF_HUB_OFFLINE",
    );
  expect([...hub.requests, ...mirror.requests]).toEqual([]);
});

test.each([false, true])(
  "a mirror gets no token, and has a cache of its own; plain: %s",
  async (isPlain) => {
    const model = `hf:maker/mirrored-${isPlain}`;
    mirror.add(model.slice(3), FILES);
    mirror.isPlain = isPlain;
    const found = await python`about(${model}, hub=${`${mirror.address}/`})`;
    expect(tokensSentTo(mirror)).toEqual([]);
    expect(hub.requests).toEqual([]);
    expect(found).toEqual(await about({ model, hub: mirror.address }));
    mirror.fault = "offline";
    expect(await python`about(${model}, hub=${mirror.address})`).toEqual(found);
    expect((await offline`about(${model})`).error).toContain("not in the cache");
  },
);

test("a setting that is not applied is a warning", async () => {
  const folder = inProject("tests/fixtures/hub/qwen3");
  const { notices } = await python`about(${folder})`;
  expect(notices).not.toEqual([]);
  expect(notices).toEqual((await load({ model: folder })).notices);
});

test("an unfit model is refused before its weights are fetched", async () => {
  hub.add("maker/unfit", { ...FILES, "config.json": '{ "model_type": "bert" }' });
  const { error } = await python`about("hf:maker/unfit")`;
  expect(hub.downloads).toEqual(["config.json"]);
  await expect(load({ model: "hf:maker/unfit", hub: hub.address })).rejects.toThrow(error);
});

test.each([
  ["maker/missing", "there is no such model"],
  ["maker/gated", "it is gated. Accept its terms"],
  ["maker/there@v9", "it has no revision v9"],
  ["maker/bare", "tokenizer.json"],
  ["maker", "A hub model is named hf:OWNER/NAME"],
  ["maker/../other", "A hub model is named hf:OWNER/NAME"],
])("hf:%s says its cause", async (name, cause) => {
  for (const each of [hub, mirror]) {
    each.add("maker/gated", FILES, { isGated: true });
    each.add("maker/there", FILES);
    each.add("maker/bare", { ...FILES, "tokenizer.json": undefined });
  }
  expect((await python`about(${`hf:${name}`})`).error).toContain(cause);
  expect((await python`about(${`hf:${name}`}, hub=${mirror.address})`).error).toContain(cause);
});

test.each([
  ["offline", "could not be reached"],
  ["rate-limit", "Try again in 172 seconds"],
  ["down", "it answered 503"],
  ["login-page", "a web page came in place of its files"],
  ["cut", "the download was cut off"],
])("a mirror's fault, %s, says its cause and spoils no later try", async (fault, cause) => {
  mirror.add(`maker/${fault}`, FILES);
  const tryIt = () => python`about(${`hf:maker/${fault}`}, hub=${mirror.address})`;
  mirror.fault = fault;
  expect((await tryIt()).error).toContain(cause);
  mirror.fault = undefined;
  expect((await tryIt()).logits).toEqual((await about({ model: FOLDER })).logits);
});

test("a file that a mirror lacked is found once it is there", async () => {
  const commit = mirror.add("maker/late", { ...FILES, "model.safetensors": undefined });
  const tryIt = () => python`about(${`hf:maker/late@${commit}`}, hub=${mirror.address})`;
  expect((await tryIt()).error).toContain("model.safetensors");
  mirror.add("maker/late", FILES, { commit });
  expect((await tryIt()).repository).toEqual({ name: "maker/late", revision: commit });
});

test("a known model is pinned, and each of its files is checked", async () => {
  const { repository, revision, sha256, title } = KNOWN["smollm2-135m-instruct"];
  const config = readFileSync(join(publishedModel("smollm2-135m-instruct"), "config.json"));
  const hasTampered = (file, response) => file === "config.json" && !!response.end(`${config} `);
  const tryIt = () => python`about(${`hf:${repository.toLowerCase()}`}, hub=${mirror.address})`;
  mirror.fault = hasTampered;
  expect((await tryIt()).error).toContain("config.json is not the published file");
  mirror.fault = undefined;
  const found = await tryIt();
  expect(found.model).toMatchObject({ name: title, sha256 });
  expect(found.repository).toEqual({ name: repository, revision });
  expect(mirror.requests.filter(({ path }) => !path.includes(revision))).toEqual([]);
});

test("a hub model's record names it, and replays in the command", async () => {
  const commit = hub.add("maker/recorded", FILES);
  const path = join(scratch, "run.json");
  await python`tokenstep.load("hf:maker/recorded", precision="8-bit").record("Why?", "top-k", count=9, chat=True).save(${path})`;
  expect(JSON.parse(readFileSync(path)).main.source).toMatchObject({
    ...{ repository: "maker/recorded", revision: commit, precision: "8-bit", chat: true },
  });
  const { stdout } = tokenstepIn(
    scratch,
    "replay",
    path,
    "--model",
    FOLDER,
    "--precision",
    "8-bit",
  );
  expect(stdout).toContain("Replayed 9 steps: identical.");
  expect((await python`tokenstep.homework(${path}, "Ada")`).error).toContain(
    `engine=tokenstep.load('hf:maker/recorded@${commit}', precision='8-bit')`,
  );
});
