// Supplies the build products that web/engine/assets.d.ts declares.

import { readFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { deflateRawSync } from "node:zlib";
import { type Plugin, transform } from "esbuild";

export function assets(buildFolder: string, modelPath: string): Plugin {
  const contentOf = async (name: string): Promise<Uint8Array> => {
    if (name === "model") return readFile(modelPath);
    // Code compresses far better before base64 than after it.
    return deflateRawSync(await readFile(join(buildFolder, name, "engine.wasm")), { level: 9 });
  };
  return {
    name: "assets",
    setup(build) {
      build.onResolve({ filter: /^(base64|glue|text):/ }, ({ path, resolveDir }) => {
        const [namespace, name] = path.split(":") as [string, string];
        return { namespace, path: namespace === "text" ? resolve(resolveDir, name) : name };
      });
      build.onLoad({ filter: /./, namespace: "base64" }, async ({ path }) => ({
        contents: await contentOf(path),
        loader: "base64",
      }));
      build.onLoad({ filter: /./, namespace: "glue" }, async ({ path }) => ({
        contents: await readFile(join(buildFolder, path, "engine.js")),
        loader: "js",
      }));
      build.onLoad({ filter: /./, namespace: "text" }, async ({ path }) => ({
        // Only style sheets are imported as text.
        contents: (await transform(await readFile(path), { loader: "css", minifyWhitespace: true }))
          .code,
        loader: "text",
      }));
    },
  };
}
