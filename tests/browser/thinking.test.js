// The switch for thinking, which a chat shows if its model has one.

import { expect, test } from "vitest";
import { SCRIPT, sized, useChromium, useSite } from "../support/browser.js";
import { choose, click, picker } from "../support/controls.js";
import { expectPart } from "../support/expectations.js";
import { thinkingModel, tinyModel } from "../support/models.js";
import { ask, linkOf, recordIn, untilReady } from "../support/script.js";

const open = await useChromium(sized(1100, 800));
const site = await useSite();
site.add("thinking.gguf", thinkingModel());
site.add("plain.gguf", tinyModel("llama-q8_0.gguf"));

async function pageWith(attributes, model = "thinking.gguf") {
  const tag = `<token-step model="${model}" ${attributes}></token-step>`;
  const page = await open(site.page("thinking.html", SCRIPT + tag));
  await untilReady(page);
  return page;
}

const boxIn = (page) => page.getByRole("checkbox", { name: "Think first" });
const sourceIn = async (page) => (await recordIn(page)).main.source;
const tagIn = (page) => page.getByRole("textbox", { name: /^One tag/ }).inputValue();

test("the box changes the chat, and goes into records, links and embed code", async () => {
  const page = await pageWith(`source="chat" open="embed"`);
  expect(await boxIn(page).isChecked()).toBe(true);
  expect(await tagIn(page)).not.toContain("thinking=");
  const chosen = await picker(page, "Logits from").inputValue();
  await boxIn(page).uncheck();
  await expect.poll(() => tagIn(page)).toContain('thinking="off"');
  expect(await picker(page, "Logits from").inputValue()).toBe(chosen);
  await ask(page, (widget) => widget.step().id);
  expect(await sourceIn(page)).toMatchObject({ chat: true, thinking: false });

  const link = await linkOf(page);
  await boxIn(page).check();
  expect(await sourceIn(page)).not.toHaveProperty("thinking");
  await page.goto(link);
  await page.getByText("identical").first().waitFor();
  expect(await boxIn(page).isChecked()).toBe(false);
  await expectPart(page, "text", /<\/think>/);
});

test("an author sets it for a chat that the reader chooses, and for each lane", async () => {
  const page = await pageWith(`thinking="off" lanes="thinking=on; thinking=off"`);
  expect(await boxIn(page).count()).toBe(0);
  await click(page, "Advance 1");
  const { lanes } = await recordIn(page);
  expect(lanes.map(({ source }) => source.thinking)).toEqual([true, false]);
  await choose(page, "Logits from", "Chat: Thinker");
  expect(await boxIn(page).isChecked()).toBe(false);
  await ask(page, (widget) => widget.setAttribute("thinking", "on"));
  await expect.poll(() => boxIn(page).isChecked()).toBe(true);
});

test("it is locked with the source, and a model without it says so", async () => {
  expect(await boxIn(await pageWith(`source="chat" locked="source"`)).isDisabled()).toBe(true);
  const page = await pageWith(`source="chat" thinking="off"`, "plain.gguf");
  await expectPart(page, "notice", /has no switch for thinking/);
  expect(await boxIn(page).count()).toBe(0);
});
