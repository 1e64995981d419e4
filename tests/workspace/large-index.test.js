// What the large store gives up when it is full.

import { expect, test } from "vitest";
import { withRoomFor } from "../../web/apps/element/storage/large-index.ts";

const text = (key, bytes) => ({ key, bytes, isSpare: false });
const model = (key, bytes) => ({ key, bytes, isSpare: true });
const FULL = [text("diary", 3), model("early", 2), text("essay", 3), model("late", 2)];

test.each([
  ["a checkpoint takes an older one's room", model("new", 2), ["diary", "essay", "late", "new"]],
  ["a checkpoint never takes a text's", model("new", 5), undefined],
  ["a text takes the checkpoints' first", text("new", 4), ["diary", "essay", "new"]],
  ["and then the oldest text's", text("new", 5), ["essay", "new"]],
  ["an entry may take its own", model("early", 2), ["diary", "essay", "late", "early"]],
  ["nothing goes for what cannot fit", text("new", 11), undefined],
])("%s", (_, entry, left) => {
  expect(withRoomFor(entry, FULL, 10)?.map(({ key }) => key)).toEqual(left);
});
