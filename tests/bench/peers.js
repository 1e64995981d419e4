// Runs in the browser. Starts the other runtimes, each with one thread.

const MODULES = "/tests/bench/node_modules";

export const fetchBytes = async (name) =>
  new Uint8Array(await (await fetch(`/build/bench/${name}`)).arrayBuffer());

export const wllamaSettings = (flash, type) => ({
  flash_attn: flash,
  cache_type_k: type,
  cache_type_v: type,
});

export const WLLAMA_SETTINGS = [false, true].flatMap((flash) =>
  ["f32", "f16"].map((type) => wllamaSettings(flash, type)),
);

/** `download` is a promise of a Blob, so that the file and the code arrive together. */
export async function startWllama(download, settings) {
  const [{ Wllama }, blob] = await Promise.all([
    import(`${MODULES}/@wllama/wllama/esm/index.min.js`),
    download,
  ]);
  const runtime = new Wllama(
    { default: `${MODULES}/@wllama/wllama/esm/wasm/wllama.wasm` },
    { suppressNativeLog: true, allowOffline: true },
  );
  // Its fallback build would come from another host.
  runtime.setCompat(null);
  const common = {
    n_ctx: 512,
    n_batch: 512,
    n_threads: 1,
    n_gpu_layers: 0,
    n_parallel: 1,
    warmup: false,
  };
  await runtime.loadModel([blob], { ...common, ...settings });
  return runtime;
}

function indexOfLargest(values) {
  let best = 0;
  for (let i = 1; i < values.length; i++) if (values[i] > values[best]) best = i;
  return best;
}

/** It has no tokenizer and no sampler, and is charged for neither: it takes the largest logit. */
export async function startOnnx(name, variant) {
  const [ort, bytes, model] = await Promise.all([
    import(`${MODULES}/onnxruntime-web/dist/ort.wasm.bundle.min.mjs`),
    fetchBytes(`${name}-${variant}.onnx`),
    fetch(`/build/bench/${name}.json`).then((response) => response.json()),
  ]);
  ort.env.wasm.numThreads = 1;
  const network = await ort.InferenceSession.create(bytes, { graphOptimizationLevel: "all" });
  const integers = (values, shape) => new ort.Tensor("int32", Int32Array.from(values), shape);
  /** One pass over the `fresh` ids of each text, which bring it to `length`. */
  const pass = (fresh, length, before) => {
    const feeds = {
      tokens: integers(fresh.flat(), [fresh.length, fresh[0].length]),
      last: integers(Array(fresh.length).fill(length - 1), [fresh.length]),
      length: integers([length], []),
    };
    for (let i = 0; i < model.caches; i++) {
      feeds[`past${i}`] = before[`present${i}`] ?? new ort.Tensor("float32", [], model.emptyCache);
    }
    return network.run(feeds);
  };
  let [seen, outputs] = [[], {}];
  const next = async (ids) => {
    const isContinued = seen.length < ids.length && seen.every((id, i) => id === ids[i]);
    if (!isContinued) [seen, outputs] = [[], {}];
    [seen, outputs] = [[...ids], await pass([ids.slice(seen.length)], ids.length, outputs)];
    return indexOfLargest(outputs.logits.data);
  };
  const idsAfter = async (prompt, count) => {
    const ids = [...prompt];
    for (let i = 0; i < count; i++) ids.push(await next(ids));
    return ids.slice(prompt.length);
  };
  const repeated = ({ data, dims }, times) => {
    const copies = new Float32Array(times * data.length);
    for (let i = 0; i < times; i++) copies.set(data, i * data.length);
    return new ort.Tensor("float32", copies, dims.with(0, times));
  };
  /** So many texts as one batch. The prompt is read once, and its cache is copied. */
  const manyAfter = async (prompt, count, texts) => {
    const once = Object.entries(await pass([prompt], prompt.length, {}));
    let last = Object.fromEntries(once.map(([key, tensor]) => [key, repeated(tensor, texts)]));
    const runs = Array.from({ length: texts }, () => []);
    for (let length = 1; ; length++) {
      const { data, dims } = last.logits;
      for (const [i, ids] of runs.entries())
        ids.push(indexOfLargest(data.subarray(i * dims[2], (i + 1) * dims[2])));
      if (length === count) return runs;
      const fresh = runs.map((ids) => ids.slice(-1));
      last = await pass(fresh, prompt.length + length, last);
    }
  };
  return { model, idsAfter, manyAfter };
}
