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

export async function startOnnx(file, description) {
  const [ort, bytes, model] = await Promise.all([
    import(`${MODULES}/onnxruntime-web/dist/ort.wasm.bundle.min.mjs`),
    fetchBytes(file),
    fetch(`/build/bench/${description}`).then((response) => response.json()),
  ]);
  ort.env.wasm.numThreads = 1;
  const network = await ort.InferenceSession.create(bytes, { graphOptimizationLevel: "all" });
  return { ort, network, model };
}
