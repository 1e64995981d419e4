// Which model a record means, where that came from a folder or the hub.

import { expect, test } from "vitest";
import { chatOf } from "../../web/sources/model.ts";
import { draw } from "../../web/workspace/actions/draws.ts";
import { relink, useSource } from "../../web/workspace/actions/sources.ts";
import { load } from "../support/engine.js";
import { changedFolder, tinyFolder } from "../support/folders.js";
import { drawnText, idle, newWorkspace, opened, saved } from "../support/workspace.js";

const qwen = await load({ model: tinyFolder("qwen3") });
const AT_HUB = { repository: "some/model", revision: "main" };

test.each([
  [undefined, 1],
  [true, 2],
  [false, 2],
])("a chat whose thinking is %s has a record of version %i", (thinking, version) => {
  const workspace = newWorkspace();
  useSource(workspace, chatOf(workspace.library.add(qwen), thinking));
  expect(JSON.parse(saved(workspace)).version).toBe(version);
});

test("a record can say where the hub has a folder's model, but not the built-in one", async () => {
  async function savedAgain(workspace) {
    const record = JSON.parse(saved(workspace));
    Object.assign(record.main.source, AT_HUB);
    await opened(JSON.stringify(record), workspace);
    return JSON.parse(saved(workspace)).main.source;
  }
  expect(await savedAgain(newWorkspace(qwen))).toMatchObject(AT_HUB);
  expect(await savedAgain(newWorkspace())).not.toHaveProperty("repository");
});

test("a folder that is opened again with its template gains its chat, and keeps its run", async () => {
  const bare = await load({ model: changedFolder("qwen3", { "tokenizer_config.json": null }) });
  const workspace = newWorkspace(bare);
  const { library } = workspace;
  await draw(workspace, 3);
  const text = drawnText(workspace);
  expect(library.liveSources).toHaveLength(1);
  const model = library.add(qwen);
  relink(workspace);
  await idle(workspace);
  expect(library.liveSources).toEqual([model, chatOf(model)]);
  expect(workspace.run.origin.source).toBe(model);
  expect(drawnText(workspace)).toBe(text);
  expect(library.add(bare)).toBe(model);
});
