import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { serveFolder } from "../../tools/static-server.ts";
import { inProject, scratchFolder } from "../support/files.js";
import { onPath } from "../support/programs.js";

// It notes its arguments where the real one would install.
const INSTALLER = '#!/bin/sh\nmkdir -p "$4" && echo "$0 $*" > "$4/call"\n';
const BASIC_PROGRAMS =
  "bash dirname uname mkdir rm mv chmod touch cut curl wget sha256sum shasum".split(" ");

const scratch = scratchFolder();
for (const [release, content] of [
  ["good", INSTALLER],
  ["corrupt", "exit 1"],
]) {
  mkdirSync(join(scratch, release));
  for (const platform of ["linux-64", "linux-aarch64", "osx-64", "osx-arm64"]) {
    const path = join(scratch, release, `micromamba-${platform}`);
    writeFileSync(path, content);
    writeFileSync(`${path}.sha256`, `${createHash("sha256").update(INSTALLER).digest("hex")}\n`);
  }
}
const { server, origin } = await serveFolder(scratch);
afterAll(() => server.close());

async function setUp(release, installers = []) {
  const root = mkdtempSync(join(scratch, "a checkout "));
  const bin = join(root, "bin");
  mkdirSync(bin);
  cpSync(inProject("tools"), join(root, "tools"), { recursive: true });
  for (const name of BASIC_PROGRAMS.filter(onPath)) symlinkSync(onPath(name), join(bin, name));
  for (const name of installers) writeFileSync(join(bin, name), INSTALLER, { mode: 0o755 });
  const env = { PATH: bin, MICROMAMBA_RELEASE_URL: `${origin}/${release}` };
  const stderr = await new Promise((done) =>
    execFile(join(root, "tools/setup-environment.sh"), ["build"], { env }, (_, __, text) =>
      done(text),
    ),
  );
  const isInstalled = existsSync(join(root, ".toolchain/build/.installed"));
  return { stderr, call: isInstalled && readFileSync(join(root, ".toolchain/build/call"), "utf8") };
}

test("without an installer, micromamba is downloaded and used", async () => {
  expect((await setUp("good")).call).toMatch(
    /\.toolchain\/micromamba create .*--channel conda-forge --file .*build\.txt/,
  );
});

test.each(["micromamba", "mamba", "conda"])(
  "an installed %s is used, with no download",
  async (name) => {
    expect((await setUp("absent", [name])).call).toContain(`bin/${name} create`);
  },
);

test.each([
  ["corrupt", "does not match its checksum"],
  ["absent", "Install micromamba, mamba or conda"],
])("a download that is %s stops with the reason", async (release, reason) => {
  expect(await setUp(release)).toEqual({ call: false, stderr: expect.stringContaining(reason) });
});
