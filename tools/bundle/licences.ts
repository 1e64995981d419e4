import { readdir, readFile } from "node:fs/promises";

const COMPILED_IN =
  "Emscripten's runtime and musl: MIT. LLVM's libc++: Apache 2.0 with LLVM exceptions.\n" +
  "RapidJSON: MIT. Copyright (C) 2015 THL A29 Limited, a Tencent company, and Milo Yip.";

/** A closing comment with the licence of each package in a bundle, as those licences require. */
export async function licenceBanner(inputs: string[]): Promise<string> {
  const packages = new Set(
    inputs.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  if (packages.size === 0) return "";
  const notices = [`Tokenstep\n${await readFile("LICENSE", "utf8")}`, COMPILED_IN];
  for (const folder of [...packages].sort()) {
    const files = (await readdir(folder)).filter((name) => /^(licen[sc]e|notice)/i.test(name));
    const texts = await Promise.all(files.map((name) => readFile(`${folder}/${name}`, "utf8")));
    const text = texts.join("\n") || "See the package for its licence.";
    notices.push(`${folder.replace(/^.*node_modules\//, "")}\n${text}`);
  }
  return `/*!\n${notices.join("\n\n").replaceAll("*/", "* /")}*/\n`;
}
