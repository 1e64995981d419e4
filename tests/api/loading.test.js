import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { createServer } from "node:http";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { load } from "../support/engine.js";
import { inProject } from "../support/files.js";
import { realModel, tinyModel } from "../support/models.js";

const FILE = tinyModel("llama-q4_k_m.gguf");
const SHA256 = createHash("sha256").update(FILE).digest("hex");
const LOGITS = (await load({ model: FILE })).logits("The end");

/** It gives a piece only when asked, and notes how far it got and whether it was cancelled. */
function streamOf(bytes, size, atEnd = (controller) => controller.close()) {
  const seen = { given: 0, isCancelled: false };
  const source = {
    pull(controller) {
      if (seen.given >= bytes.length) return atEnd(controller);
      controller.enqueue(bytes.subarray(seen.given, seen.given + size));
      seen.given += size;
    },
    cancel() {
      seen.isCancelled = true;
    },
  };
  return { model: new ReadableStream(source, { highWaterMark: 0 }), seen };
}

/** Gives the address, and a promise that the first response's connection has closed. */
async function serve(answer) {
  const server = createServer((_, response) => answer(response));
  const closed = new Promise((resolve) =>
    server.once("request", (_, response) => response.once("close", resolve)),
  );
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return { model: `http://127.0.0.1:${server.address().port}/tiny.gguf`, closed };
}

const sendHalf = (response, then) =>
  response
    .writeHead(200, { "Content-Length": FILE.length })
    .write(FILE.subarray(0, FILE.length / 2), then);

test.each([13, 143, 144, 145, 4096, 2 ** 18 + 1])("pieces of %i bytes load alike", async (size) => {
  const engine = await load({ model: streamOf(FILE, size).model });
  expect(engine.logits("The end")).toEqual(LOGITS);
  expect(engine.model.sha256).toBe(SHA256);
});

test("progress rises to the file's size, with the total where that is known", async () => {
  const stated = await serve((response) => response.end(FILE));
  const chunked = await serve((response) => response.write(FILE, () => response.end()));
  for (const [model, total] of [
    [FILE, FILE.length],
    [new Blob([FILE]), FILE.length],
    [new File([FILE], "tiny.gguf"), FILE.length],
    [stated.model, FILE.length],
    [chunked.model, undefined],
    [streamOf(FILE, 50_000).model, undefined],
  ]) {
    const heard = [];
    const engine = await load({ model, onProgress: (...progress) => heard.push(progress) });
    expect(engine.model.sha256).toBe(SHA256);
    expect(heard.length).toBeGreaterThan(1);
    expect(heard.at(-1)).toEqual([FILE.length, total]);
    expect(heard.every(([loaded], i) => loaded > (heard[i - 1]?.[0] ?? 0))).toBe(true);
  }
});

test("a stream that ends early is refused, in its header or in its weights", async () => {
  for (const length of [10, 5000, FILE.length / 2, FILE.length - 32]) {
    const { model } = streamOf(FILE.subarray(0, length), 1000);
    await expect(load({ model })).rejects.toThrow("The model file is cut short");
  }
});

test("a download that is cut off says so", async () => {
  let cut;
  const { model } = await serve((response) => {
    cut = () => response.destroy();
    sendHalf(response);
  });
  await expect(load({ model, onProgress: () => cut() })).rejects.toThrow(
    /^Could not read the model at http.*tiny\.gguf: the download was cut off/,
  );
});

test("a file that cannot be run is refused before its weights are read", async () => {
  const other = Buffer.from(FILE);
  other.write("mamba", other.indexOf("llama"));
  const { model, seen } = streamOf(other, 1000);
  await expect(load({ model })).rejects.toThrow('its architecture is "mamba"');
  expect(seen.given).toBeLessThan(FILE.length / 8);
  await expect.poll(() => seen.isCancelled).toBe(true);
});

test("a cancelled load reads no more, and rejects with the signal's reason", async () => {
  const cancel = new AbortController();
  const reason = new Error("No longer wanted");
  const { model, seen } = streamOf(FILE, 1000);
  const onProgress = (loaded) => loaded === 50_000 && cancel.abort(reason);
  await expect(load({ model, signal: cancel.signal, onProgress })).rejects.toBe(reason);
  expect(seen).toEqual({ given: 50_000, isCancelled: true });
  await expect(load({ signal: cancel.signal })).rejects.toBe(reason);
});

test("a stalled stream can be cancelled", async () => {
  const cancel = new AbortController();
  const { model } = streamOf(FILE.subarray(0, 1000), 1000, () => cancel.abort());
  await expect(load({ model, signal: cancel.signal })).rejects.toHaveProperty("name", "AbortError");
});

test.each(["before its answer", "half way"])("a download can be cancelled %s", async (when) => {
  const cancel = new AbortController();
  const abort = () => cancel.abort();
  const { model, closed } = await serve(when === "half way" ? sendHalf : abort);
  const loading = load({ model, signal: cancel.signal, onProgress: abort });
  await expect(loading).rejects.toHaveProperty("name", "AbortError");
  await closed;
});

test("a stated size of more than 1 GB does not stop a download", async () => {
  const cancel = new AbortController();
  const { model } = await serve((response) =>
    response.writeHead(200, { "Content-Length": 2 ** 31 }).write(FILE),
  );
  const onProgress = (loaded, total) => loaded === FILE.length && cancel.abort(total);
  await expect(load({ model, signal: cancel.signal, onProgress })).rejects.toBe(2 ** 31);
});

test("a stream that never ends is refused", async () => {
  const { model } = streamOf(FILE, FILE.length, (controller) =>
    controller.enqueue(new Uint8Array(2 ** 20)),
  );
  await expect(load({ model })).rejects.toThrow("it goes on after its last tensor");
});

test("too little memory gives a message, and another engine goes on", {
  tags: "full",
}, async () => {
  const script = `
    const { load } = require(process.argv[1]);
    load().then(async (engine) => {
      const story = () => engine.generate("Once", "top-p", {}, 1, 20).text;
      const before = story();
      const failure = await load({ model: process.argv[2] }).catch((error) => error.message);
      console.log(JSON.stringify([failure, story() === before]));
    });`;
  const { stdout } = await promisify(execFile)(process.execPath, [
    "--wasm-max-mem-pages=1024", // 64 MB
    ...["-e", script, inProject("dist/tokenstep.mjs"), realModel("smollm2-135m-instruct")],
  ]);
  expect(JSON.parse(stdout)).toEqual(["There is not enough memory for this.", true]);
});

test.each([
  [{ signal: true }, "signal must be an AbortSignal; got true"],
  [{ onProgress: 5 }, "onProgress must be a function; got 5"],
  [{ model: "none.gguf" }, /^Could not read the model at none.gguf: .*no such file/],
  [{ model: "tests" }, /^The model has no config.json/],
  [{ model: ReadableStream.from(["GGUF"]) }, 'must be a Uint8Array; got "GGUF"'],
])("%o is refused", async (options, message) => {
  await expect(load(options)).rejects.toThrow(message);
});
