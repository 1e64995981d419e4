import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { engine } from "../support/engine.js";
import { BUILD, inProject, readText, scratchFolder } from "../support/files.js";

const scratch = scratchFolder();
const run = (cwd, program, ...words) =>
  execFileSync(program, words, { cwd, encoding: "utf8", stdio: "pipe" });

test("the packed tarball installs, steps, has types and has the command", () => {
  // Packed from a copy without the `prepare` script, which would rebuild dist/ under other tests.
  const [copy, user] = [join(scratch, "copy"), join(scratch, "user")];
  const { scripts, ...manifest } = JSON.parse(readText("package.json"));
  for (const path of manifest.files) cpSync(inProject(path), join(copy, path), { recursive: true });
  writeFileSync(join(copy, "package.json"), JSON.stringify(manifest));
  const tarball = join(copy, run(copy, "npm", "pack", "--silent").trim());

  mkdirSync(user);
  writeFileSync(join(user, "package.json"), "{}");
  run(user, "npm", "install", "--offline", tarball);
  const program =
    'import { load } from "tokenstep";\nconsole.log((await load()).step("Onc", "greedy", {}, 0).token);';
  writeFileSync(join(user, "use.mjs"), program);
  const token = engine.step("Onc", "greedy", {}, 0).token;
  expect(run(user, process.execPath, "use.mjs")).toBe(`${token}\n`);
  expect(
    run(user, "node_modules/.bin/tokenstep", "generate", "Onc", "--mode=greedy", "--count=1"),
  ).toBe(`Onc${token}\n`);

  const onServer = 'import "tokenstep/element"; console.log(typeof Tokenstep)';
  expect(run(user, process.execPath, "--input-type=module", "-e", onServer)).toBe("undefined\n");

  writeFileSync(
    join(user, "use.mts"),
    `${program}
    // @ts-expect-error
    (await load()).step("", "nucleus", {}, 0);
    import "tokenstep/element";
    const widget = document.createElement("token-step");
    widget.seed = 7;
    widget.minP = widget.step().u;
    widget.addEventListener("tokenstep-step", ({ detail }) => detail.step.token.length);
    window.Tokenstep.readTable("a 1").tokens.push((await Tokenstep.engine()).model.name);
    // @ts-expect-error
    widget.mode = "nucleus";
    // @ts-expect-error
    document.querySelector("token-quiz")?.step();`,
  );
  expect(
    run(
      user,
      inProject("node_modules/.bin/tsc"),
      "--strict",
      "--noEmit",
      "--module",
      "nodenext",
      "use.mts",
    ),
  ).toBe("");
});

test("tokenstep.html is at most 1.8 MB gzipped, of which code is at most 400 KB", () => {
  const page = readText("dist/tokenstep.html");
  expect(gzipSync(page).length).toBeLessThanOrEqual(1_800_000);
  expect(
    gzipSync(page.replace(readFileSync(inProject("models/stories.gguf"), "base64"), "")).length,
  ).toBeLessThanOrEqual(400_000);
});

test("another model can be baked in, and one that cannot be run is refused", () => {
  const out = join(scratch, "baked");
  const bake = (model) =>
    spawnSync(process.execPath, ["tools/bundle.ts", BUILD, model, out], {
      cwd: inProject(""),
      encoding: "utf8",
    });
  expect(bake("models/shakespeare.gguf").status).toBe(0);
  expect(bake("LICENSE")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("not a GGUF file"),
  });
  expect(
    readFileSync(join(out, "tokenstep.html"), "utf8").includes(
      readFileSync(inProject("models/shakespeare.gguf"), "base64"),
    ),
  ).toBe(true);
});

test("the custom elements manifest has what the manual lists", () => {
  const [{ declarations, exports }] = JSON.parse(
    readText(JSON.parse(readText("package.json")).customElements),
  ).modules;
  expect(exports.map(({ name }) => name)).toEqual(["token-step", "token-quiz"]);
  const manual = readText("docs/embedding.md");
  const quoted = (pattern) =>
    manual
      .match(pattern)
      .flatMap((text) => text.match(/(?<=`)[a-z][a-z-]*(?=`)/g))
      .sort();
  const names = (list) => list.map(({ name }) => name.replace("--tokenstep-", "")).sort();
  const [step] = declarations;
  expect(names(step.attributes)).toEqual(quoted(/(?<=^## Attributes(?:\n(?!#).*)*\n)\| `[^|]*/gm));
  expect(names(step.cssParts)).toEqual(quoted(/^- Parts of.*(\n {2}.*)*/gm));
  expect(names(step.cssProperties)).toEqual(quoted(/^- Custom properties.*(\n {2}.*)*/gm));
  expect(names(step.events)).toEqual(quoted(/^Events bubble.*\n.*/gm));
});
