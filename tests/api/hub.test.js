// How a model's files get from the hub or a folder to the reader.

import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { writeFiles } from "../support/command.js";
import { load } from "../support/engine.js";
import { scratchFolder } from "../support/files.js";
import { KNOWN, madeUpFiles, publishedModel, sha256Of, useHub } from "../support/hub.js";

const hub = await useHub();
const scratch = scratchFolder();
const [FILES, SHARDED] = [madeUpFiles(), madeUpFiles({ isSharded: true })];
const COMMIT = hub.add("class/tiny", FILES);
hub.add("class/split", SHARDED);
hub.add("class/gated", FILES, { isGated: true });

const fromHub = (model, options) => load({ model, hub: hub.address, ...options });
const failureOf = (loading) => loading.then(expect.unreachable, (error) => error);
const sizeOf = (files) => Buffer.concat(Object.values(files).map(Buffer.from)).length;

/** What `sha256sum FILE... | sha256sum` prints. */
const hashOf = (files) =>
  sha256Of(
    Object.entries(files)
      .filter(([file]) => !file.includes("index"))
      .map(([file, bytes]) => `${sha256Of(bytes)}  ${file}\n`)
      .join(""),
  );

/** As a browser's folder picker gives them. */
const picked = (files, folder) =>
  Object.entries(files).map(([name, bytes]) =>
    Object.assign(new File([bytes], name), folder && { webkitRelativePath: `${folder}/${name}` }),
  );

const LOGITS = (await load({ model: picked(FILES) })).logits("Hi");

function expectTiny(engine, name) {
  expect(engine.model).toEqual({ name, window: 64, sha256: hashOf(FILES) });
  expect(engine.logits("Hi")).toEqual(LOGITS);
}

/** Gives the first address that a load asks for, which never leaves this process. */
async function firstAddressOf(model) {
  const asked = vi.spyOn(globalThis, "fetch").mockResolvedValue(new Response("", { status: 401 }));
  onTestFinished(() => asked.mockRestore());
  await failureOf(load({ model }));
  return asked.mock.calls[0];
}

describe("names", () => {
  const { revision } = KNOWN.gpt2;

  test.each([
    ["hf:class/tiny", "class/tiny/resolve/main"],
    [" hf://class/tiny.v2@v1.0\n", "class/tiny.v2/resolve/v1.0"],
    ["hf:class/tiny@refs/pr/7", "class/tiny/resolve/refs%2Fpr%2F7"],
    ["https://huggingface.co/class/tiny?library=transformers", "class/tiny/resolve/main"],
    ["hf:https://hf.co/class/tiny/", "class/tiny/resolve/main"],
    ["huggingface.co/class/tiny/tree/refs%2Fpr%2F7", "class/tiny/resolve/refs%2Fpr%2F7"],
    ["https://huggingface.co/class/tiny/blob/v2/model.safetensors", "class/tiny/resolve/v2"],
    ["hf:OpenAI-Community/GPT2", `openai-community/gpt2/resolve/${revision}`],
    ["hf:openai-community/gpt2@main", "openai-community/gpt2/resolve/main"],
  ])("%j is at %s, and is asked for without credentials", async (model, path) => {
    expect(await firstAddressOf(model)).toEqual([
      `https://huggingface.co/${path}/config.json`,
      expect.objectContaining({ credentials: "omit", referrerPolicy: "no-referrer" }),
    ]);
  });

  test("a GGUF file at the hub is an address like any other", async () => {
    const address = "https://huggingface.co/class/tiny/resolve/main/tiny.gguf";
    expect((await firstAddressOf(address))[0]).toBe(address);
  });

  test.each([
    "hf:",
    "hf:gpt2",
    "hf:a/b/c",
    "hf:a/b@",
    "hf:../b",
    "hf:a/..",
    "hf:a/b@../../c",
    "hf:a/%2e%2e",
    "hf:a/b?c",
    "hf:a/b#c",
    "hf:a\\b/c",
    "hf:a/b c",
    "hf:https://example.org/a/b",
  ])("%s is refused before any request", async (model) => {
    expect(await failureOf(fromHub(model))).toMatchObject({ code: "notHubName", field: "model" });
    expect(hub.requests).toEqual([]);
  });

  test.each([
    ["hub", 5],
    ["hub", ""],
    ["hub", hub.host],
    ["hub", `http://me:secret@${hub.host}`],
    ["hub", `${hub.address}/?a=b`],
    ["precision", "4-bit"],
    ["precision", null],
  ])("the %s %j is refused before any request", async (field, value) => {
    const error = await failureOf(fromHub("hf:class/tiny", { [field]: value }));
    expect(error).toMatchObject({ code: "mustBe", field });
    expect(hub.requests).toEqual([]);
  });
});

describe("a download", () => {
  test("names its repository, commit, precision and hash", async () => {
    const engine = await fromHub("hf:class/tiny", { hub: new URL(hub.address) });
    expectTiny(engine, "tiny");
    expect(engine).toMatchObject({
      repository: { name: "class/tiny", revision: COMMIT },
      precision: "published",
    });
    expect(hub.downloads).toEqual(Object.keys(FILES));

    const rounded = await fromHub("hf:class/tiny", { precision: "8-bit" });
    expect(rounded.precision).toBe("8-bit");
    expect(rounded.model.sha256).toBe(sha256Of(`${hashOf(FILES)} 8-bit`));
  });

  test("stays with one commit while its branch moves", async () => {
    const first = hub.add("class/moving", FILES);
    hub.fault = (file) => {
      if (file === "tokenizer.json") hub.add("class/moving", madeUpFiles({ seed: 2 }));
    };
    const engine = await fromHub("hf:class/moving");
    expectTiny(engine, "moving");
    expect(engine.repository.revision).toBe(first);
    expect((await fromHub("hf:class/moving")).model.sha256).not.toBe(hashOf(FILES));
    expectTiny(await fromHub(`hf:class/moving@${first}`), "moving");
  });

  test.each([
    [404, {}],
    [403, {}],
    [200, { "Content-Type": "text/html" }],
  ])("comes from a plain mirror that answers %i for a missing file", async (status, headers) => {
    hub.isPlain = true;
    hub.fault = (file, response) => !(file in FILES) && response.writeHead(status, headers).end();
    const engine = await fromHub("hf:class/tiny");
    expectTiny(engine, "tiny");
    expect(engine.repository.revision).toBe("main");
  });

  test.each([
    ["hf:class/tiny", FILES],
    ["hf:class/split", SHARDED],
    [picked(FILES), FILES],
    [picked(SHARDED), SHARDED],
  ])("has one progress for all its files (%#)", async (model, files) => {
    const heard = [];
    const engine = await fromHub(model, { onProgress: (...progress) => heard.push(progress) });
    expect([engine.model.sha256, engine.logits("Hi")]).toEqual([hashOf(files), LOGITS]);
    expect(heard.every(([loaded], i) => loaded > (heard[i - 1]?.[0] ?? 0))).toBe(true);
    const ofWeights = heard.filter(([loaded]) => loaded > 10_000);
    expect(ofWeights.length).toBeGreaterThan(2);
    expect(new Set(ofWeights.map(([, total]) => total))).toEqual(new Set([sizeOf(files)]));
    expect(heard.at(-1)[0]).toBe(sizeOf(files));
  });

  test.each(["silent", "hang"])("can be cancelled while the hub is %s", async (fault) => {
    const [cancel, reason] = [new AbortController(), new Error("No longer wanted")];
    hub.fault = fault;
    const failing = failureOf(fromHub("hf:class/tiny", { signal: cancel.signal }));
    const isStuck = () =>
      fault === "silent" ? hub.requests.length > 0 : hub.downloads.includes("model.safetensors");
    await expect.poll(isStuck).toBe(true);
    cancel.abort(reason);
    expect(await failing).toBe(reason);
  });

  test("of an unfit model ends before its weights", async () => {
    hub.add("class/mamba", { ...FILES, "config.json": '{"model_type":"mamba"}' });
    await expect(fromHub("hf:class/mamba")).rejects.toThrow("mamba");
    expect(hub.requests.map(({ file }) => file)).not.toContain("model.safetensors");
  });

  const answering = (status, headers, only) => (file, response) =>
    (!only || file === only) && response.writeHead(status, headers).end();

  test.each([
    ["class/none", undefined, "there is no such model, or it is private"],
    ["class/gated", undefined, "it is gated"],
    ["class/tiny@v9", undefined, "it has no revision v9"],
    ["class/tiny", "rate-limit", "Try again in 172 seconds"],
    ["class/tiny", answering(429, { "Retry-After": 30 }, "model.safetensors"), "in 30 seconds"],
    ["class/tiny", answering(429), "in 300 seconds"],
    ["class/tiny", "down", "fault of its own (it answered 503)"],
    // An optional file that may well exist must not be passed over.
    ["class/tiny", answering(500, {}, "tokenizer_config.json"), "it answered 500"],
    ["class/tiny", answering(403), "the server answered 403"],
    [
      "class/tiny",
      answering(403, { "X-Error-Message": "Access to this resource is disabled." }),
      "has disabled this model",
    ],
    ["class/tiny", "login-page", "a web page came in place of its files"],
    ["class/tiny", "offline", `${hub.host} could not be reached`],
    [
      "class/tiny",
      (file, response) => file === "model.safetensors" && response.destroy(),
      "blocks the host that",
    ],
    ["class/tiny", "cut", "the download was cut off"],
  ])("of %s says why it failed (%#)", async (name, fault, cause) => {
    hub.fault = fault;
    const error = await failureOf(fromHub(`hf:${name}`));
    expect(error).toMatchObject({ code: "modelUnreachable", field: "model" });
    expect(error.message).toContain(`Could not read the model at ${hub.host}/class/`);
    expect(error.message).toContain(cause);
  });

  test.each(Object.keys(FILES))("of a model without %s names that file", async (file) => {
    hub.add("class/lacking", { ...FILES, [file]: undefined });
    await expect(fromHub("hf:class/lacking")).rejects.toThrow(`has no ${file}`);
  });
});

describe("a known model", { tags: "full" }, () => {
  const key = "smollm2-135m-instruct";
  const { repository: name, revision, title, sha256, files } = KNOWN[key];
  const real = (file) => readFileSync(join(publishedModel(key), file));

  test("is asked only for the files that it has, and is the same from a folder", async () => {
    hub.fault = (file, response) => !(file in files) && response.writeHead(500).end();
    const totals = new Set();
    const onProgress = (_, total) => totals.add(total);
    const expected = { model: { name: title, sha256 }, repository: { name, revision } };
    expect(await fromHub(`hf:${name}`, { onProgress })).toMatchObject(expected);
    expect(hub.downloads.toSorted()).toEqual(Object.keys(files));
    expect([...totals]).toEqual([Object.values(files).reduce((sum, { size }) => sum + size, 0)]);
    expect(await load({ model: publishedModel(key) })).toMatchObject(expected);
  });

  test.each([
    ["generation_config.json", (bytes) => String(bytes).replace("2", "1")],
    ["config.json", (bytes) => `${bytes}\n`],
    ["tokenizer.json", (bytes) => bytes.subarray(0, 1000)],
    ["model.safetensors", () => FILES["model.safetensors"]],
  ])("is refused if %s is another file", async (changed, change) => {
    const body = change(changed.endsWith(".json") && real(changed));
    hub.fault = (file, response) => file === changed && response.end(body);
    await expect(fromHub(`hf:${name}`)).rejects.toThrow(`${changed} is not the published file`);
  });

  test("is refused if a mirror lacks one of its files", async () => {
    hub.fault = (file, response) =>
      file === "tokenizer_config.json" && response.writeHead(404).end();
    await expect(fromHub(`hf:${name}`)).rejects.toThrow("tokenizer_config.json was not found");
  });
});

test.each(Object.values(KNOWN))("the hash of $title is that of its files", ({ sha256, files }) => {
  const lines = Object.keys(FILES).map((file) => `${files[file].sha256}  ${file}\n`);
  expect(sha256Of(lines.join(""))).toBe(sha256);
});

describe("a folder", () => {
  test("is the files beside its uppermost config.json, in any order", async () => {
    const others = picked({ "config.json": "{}", "model.safetensors": "" }, "models/mine/onnx");
    const engine = await load({ model: [...others, ...picked(FILES, "models/mine").reverse()] });
    expectTiny(engine, "mine");
    expect(engine.repository).toBe(null);
  });

  test.each([
    [[], "has no config.json"],
    [["config.json"], "must be a File"],
    [picked(FILES)[2], "Give its whole folder"],
    ["mine/config.json", "Give its whole folder"],
    [picked({ "model.safetensors": "" }), "has no config.json"],
    [
      [...picked(FILES, "all/a"), ...picked(FILES, "all/b")],
      "all/a/config.json and all/b/config.json",
    ],
  ])("that is no one model is refused (%#)", async (model, cause) => {
    await expect(load({ model })).rejects.toThrow(cause);
  });

  test("may hold one GGUF file instead", async () => {
    const files = { "README.md": "", "stories.gguf": readFileSync("models/stories.gguf") };
    const { model } = await load({ model: picked(files, "mine") });
    expect(model.sha256).toBe(sha256Of(files["stories.gguf"]));
  });

  test("opens by its path or URL", async () => {
    const folder = join(scratch, "my model");
    writeFiles(folder, FILES);
    for (const model of [folder, `${folder}/`, pathToFileURL(folder)])
      expectTiny(await load({ model }), "my model");
  });

  test("opens in Hugging Face's cache, whose files are links", async () => {
    const cached = join(scratch, "models--class--tiny");
    const snapshot = join(cached, "snapshots", COMMIT);
    writeFiles(cached, { "refs/main": COMMIT, "snapshots/older/config.json": "" });
    mkdirSync(snapshot);
    for (const [file, bytes] of Object.entries(FILES)) {
      writeFiles(cached, { [`blobs/${sha256Of(bytes)}`]: bytes });
      symlinkSync(`../../blobs/${sha256Of(bytes)}`, join(snapshot, file));
    }
    for (const model of [snapshot, cached]) expectTiny(await load({ model }), "tiny");
  });

  test("is never left by way of its index", async () => {
    const index = "model.safetensors.index.json";
    const outward = SHARDED[index].replaceAll('"model-0', '"../model-0');
    writeFiles(join(scratch, "outer"), SHARDED);
    writeFiles(join(scratch, "outer/inner"), { ...SHARDED, [index]: outward });
    await expect(load({ model: join(scratch, "outer/inner") })).rejects.toThrow("index");
  });
});
