// The rules of docs/architecture.md that a compiler does not check.
// @module-tag fast

import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { inProject, readText } from "../support/files.js";
import { sourceFiles } from "../support/source-files.js";

const matches = (file, pattern) => [...readText(file).matchAll(pattern)].map(([, found]) => found);

/** Pairs of a file and one that it imports. */
const imports = () =>
  sourceFiles("web").flatMap((file) =>
    matches(file, /"(?:text:)?(\.\.?\/[^"]+\.(?:ts|css))"/g).map((path) => [
      file,
      join(dirname(file), path),
    ]),
  );

const part = (path, index) => path.split("/")[index];
const brokenBy = (pairs, isBroken) => {
  expect(pairs.length).toBeGreaterThan(20);
  return pairs.filter(([from, to]) => isBroken(from, to));
};

test("the page's imports run downward, and no feature imports another", () => {
  const layers = [
    "base",
    "strings",
    "engine",
    "sources",
    "workspace",
    "grading",
    "ui",
    "features",
    "apps",
  ];
  expect(readdirSync(inProject("web")).sort()).toEqual(layers.toSorted());
  const layerOf = (path) => layers.indexOf(part(path, 1));
  const crosses = (from, to) =>
    part(to, 1) === "features" && part(from, 1) === "features" && part(from, 2) !== part(to, 2);
  expect(
    brokenBy(imports(), (from, to) => layerOf(to) > layerOf(from) || crosses(from, to)),
  ).toEqual([]);
});

test("no file of the page imports itself by way of others", () => {
  const targets = Map.groupBy(imports(), ([from]) => from);
  const [done, circles] = [new Set(), []];
  const visit = (file, path) => {
    if (path.includes(file)) circles.push(path.slice(path.indexOf(file)).join(" > "));
    else if (!done.has(file))
      for (const [, to] of targets.get(file) ?? []) visit(to, [...path, file]);
    done.add(file);
  };
  for (const file of targets.keys()) visit(file, []);
  expect(done.size).toBeGreaterThan(200);
  expect(circles).toEqual([]);
});

test("the command imports nothing of the page", () => {
  const ofCommand = imports().filter(([from]) => from.startsWith("web/apps/command/"));
  const isOfPage = (_, to) => /^web\/(ui|features|apps\/(?!command))/.test(to);
  expect(brokenBy(ofCommand, isOfPage)).toEqual([]);
});

test("a view can reach neither the workspace nor its actions", () => {
  const ofViews = imports().filter(([from]) => from.endsWith("view.ts"));
  const isLive = (_, to) => /^web\/workspace\/(actions\/|workspace\.ts|stepper\.ts)/.test(to);
  expect(brokenBy(ofViews, isLive)).toEqual([]);
});

test("only the library and the record format ask of what kind a source is", () => {
  const asking = sourceFiles("web").filter((file) => /(source|spec)\.kind\b/.test(readText(file)));
  expect(asking.sort()).toEqual(["web/sources/library.ts", "web/workspace/records/format.ts"]);
});

test("the core's includes run downward, and the bindings see only its facade", () => {
  const layers = [
    "base",
    "kernels",
    "gguf",
    "text",
    "model",
    "sampling",
    "counting",
    "decoding",
    "training",
    "hub",
  ];
  const includesOf = (folder) =>
    sourceFiles(folder).flatMap((file) =>
      matches(file, /#include "(.*)"/g).map((path) => [file, path]),
    );
  const layerOf = (name) => (name.startsWith("engine.") ? layers.length : layers.indexOf(name));
  const isUpward = (from, to) => layerOf(part(to, 0)) > layerOf(part(from, 1));
  expect(brokenBy(includesOf("core"), isUpward)).toEqual([]);
  expect(new Set(includesOf("bindings").map(([, to]) => to))).toEqual(
    new Set(["convert.h", "exports.h", "engine.h"]),
  );
});

test.each([
  ["xtc", "xtc", "core/sampling/random.h"],
  ["top[-_]?n[-_]?sigma", "top-n-sigma"],
  // There it is a key of generation_config.json.
  ["no[-_]?repeat[-_]?ngram", "no-repeat-ngram", "core/hub/config.cpp"],
])(
  "the stage %s is named only in its two files, the orders and the strings",
  (pattern, name, ...others) => {
    const naming = sourceFiles("core", "bindings", "web", "tools").filter(
      (file) =>
        !file.startsWith("web/apps/lesson/") &&
        new RegExp(`(?<![a-z])k?${pattern}`, "i").test(readText(file)),
    );
    expect(naming.sort()).toEqual(
      [
        `core/sampling/stages/${name.replaceAll("-", "_")}.cpp`,
        `web/ui/stages/${name}.ts`,
        "core/sampling/registry.cpp",
        "core/sampling/runtimes.cpp",
        "web/strings/labels.ts",
        ...others,
      ].sort(),
    );
  },
);
