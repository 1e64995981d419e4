// The public names outside a running page: of files, the command, make, the package and Python.

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { run } from "./command-probes.js";

export function namesIn(checkout, python) {
  const inDist = (name) => join(checkout, "dist", name);
  const read = (path) => readFileSync(path, "utf8");
  const help = run(process.execPath, inDist("cli.mjs"), "--help");
  const types = read(inDist("tokenstep.d.ts")) + read(inDist("element.d.ts"));
  const { exports, bin } = JSON.parse(read(join(checkout, "package.json")));
  const elements = JSON.parse(read(inDist("custom-elements.json"))).modules[0].declarations;
  const declared = ["attributes", "members", "events", "cssParts", "cssProperties"].map((kind) => [
    `declared ${kind}`,
    elements.flatMap((element) => element[kind].map(({ name }) => `${element.tagName} ${name}`)),
  ]);
  return {
    files: readdirSync(inDist("")).filter((name) => !name.endsWith(".whl")),
    commands: help.match(/(?<=^ {2}tokenstep )\w+/gm),
    options: [...new Set(help.match(/--(?!option)[a-z-]+/g))],
    targets: read(join(checkout, "Makefile")).match(/^[a-z-]+(?=:.*## )/gm),
    package: Object.keys({ ...exports, ...bin }),
    exports: Object.keys(createRequire(import.meta.url)(inDist("tokenstep.mjs"))),
    types: types.match(/(?<=^export (interface|type) )\w+/gm),
    ...Object.fromEntries(declared),
    ...JSON.parse(run(python, "tests/released/python_names.py")),
  };
}

/** Both forms of `surface.json` as one list of `kind: name`. */
export const listed = ({ page, ...others }) =>
  Object.entries({ ...page, ...others }).flatMap(([kind, names]) =>
    names.map((name) => `${kind}: ${name}`),
  );
