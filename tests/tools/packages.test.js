// An install from git makes npm install all of the root's packages, and run their scripts.

import { globSync } from "node:fs";
import { expect, test } from "vitest";
import { inProject, readJson, readText } from "../support/files.js";

test("the root has only packages that the build uses", () => {
  const sources = globSync("{web,tools}/**/*.{ts,css}", { cwd: inProject("") }).map(readText);
  const isUsed = (name) =>
    name.startsWith("@types/") || sources.some((text) => text.match(`["':]${name}["'/]`));
  const { dependencies, devDependencies } = readJson("package.json");
  const names = Object.keys({ ...dependencies, ...devDependencies });
  expect(names.filter((name) => !isUsed(name))).toEqual([]);
});

test("the only install scripts there look for the package's own binary", () => {
  const { packages } = readJson("package-lock.json");
  expect(Object.keys(packages).filter((path) => packages[path].hasInstallScript)).toEqual([
    "node_modules/esbuild",
    "node_modules/rs-module-lexer",
  ]);
});

test.each([".", "tests", "tests/bench"])("the lock file in %s names no registry", (folder) => {
  expect(readText(`${folder}/package-lock.json`)).not.toContain('"resolved"');
});
