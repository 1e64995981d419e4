// Packs dist/ for download. Usage: release.ts OUTPUT_FOLDER WHEELS_FOLDER [TAG]

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cp, mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { zipSync } from "fflate";

const [out = "release", wheelsFolder = "dist", tag] = process.argv.slice(2);
const { scripts: _, ...manifest } = JSON.parse(await readFile("package.json", "utf8"));
const name = `tokenstep-${manifest.version}`;
const MANUAL = [
  "LICENSE",
  "README.md",
  "CHANGELOG.md",
  "docs",
  "examples",
  "models/README.md",
  "models/texts/README.md",
];
const isWheel = (path: string): boolean => path.endsWith(".whl");

async function copy(paths: string[], folder: string): Promise<void> {
  for (const path of paths)
    await cp(path, join(folder, path), { recursive: true, filter: (each) => !isWheel(each) });
}

/** From a copy without the `prepare` script, which would build dist/ again. */
async function writeTarball(folder: string): Promise<void> {
  await copy(["dist", ...MANUAL], folder);
  await writeFile(join(folder, "package.json"), JSON.stringify(manifest, undefined, 2));
  execFileSync("npm", ["pack", "--silent", "--pack-destination", resolve(out)], { cwd: folder });
}

async function writeSite(folder: string): Promise<void> {
  await cp("dist", folder, { recursive: true, filter: (each) => !isWheel(each) });
  await copy(MANUAL, folder);
  const files: Record<string, Uint8Array> = {};
  for (const path of (await readdir(folder, { recursive: true })).sort()) {
    const file = join(folder, path);
    if ((await stat(file)).isFile()) files[`${name}/${path}`] = await readFile(file);
  }
  await writeFile(join(out, `${name}-site.zip`), zipSync(files));
}

async function writeChecksums(): Promise<string> {
  let lines = "";
  for (const file of (await readdir(out)).sort()) {
    const hash = createHash("sha256").update(await readFile(join(out, file)));
    lines += `${hash.digest("hex")}  ${file}\n`;
  }
  await writeFile(join(out, "SHA256SUMS"), lines);
  return lines;
}

const stage = await mkdtemp(join(tmpdir(), "tokenstep-"));
try {
  if (tag && tag !== `v${manifest.version}`)
    throw new Error(`The tag is ${tag}, but the version is ${manifest.version}.`);
  const wheels = (await readdir(wheelsFolder)).filter(isWheel);
  if (wheels.length === 0) throw new Error(`${wheelsFolder} holds no wheel.`);
  await rm(out, { recursive: true, force: true });
  await mkdir(out, { recursive: true });
  for (const wheel of wheels) await cp(join(wheelsFolder, wheel), join(out, wheel));
  await writeTarball(join(stage, "package"));
  await writeSite(join(stage, "site"));
  console.log(`Wrote to ${out}/, with SHA256SUMS:\n${await writeChecksums()}`);
} catch (error) {
  console.error(`make release: ${(error as Error).message}`);
  process.exitCode = 1;
} finally {
  await rm(stage, { recursive: true });
}
