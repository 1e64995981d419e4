import { describe, expect, test } from "vitest";
import { inJavaScript, inPython } from "../support/calls.js";
import { load } from "../support/engine.js";
import { PYTHON } from "../support/files.js";
import { everyReleased } from "../support/release.js";
import { CALLS, pinOf } from "./call-probes.js";
import { ADDED_NOTICES, CORRECTED_CALLS } from "./changes.js";

describe.each(everyReleased("calls.json"))("with %s", (model, pins) => {
  async function expectReleasedBits(ask) {
    const cases = Object.keys(pins).flatMap((name) => {
      const [call, asBefore] = [CALLS[model][name], CORRECTED_CALLS[name]];
      if (!asBefore) return [{ name, call, isAsReleased: true }];
      return [
        { name, call, isAsReleased: false },
        { name, call: call.with(2, { ...call[2], ...asBefore }), isAsReleased: true },
      ];
    });
    const answers = await ask(
      model,
      cases.map(({ call }) => call),
    );
    const wrong = cases.filter(({ name, isAsReleased }, i) => {
      const { fields, hash } = pins[name];
      if (name in ADDED_NOTICES && "subwords" in pins)
        expect(answers[i].notices.pop()).toBe(ADDED_NOTICES[name]);
      return (pinOf(answers[i], fields).hash === hash) !== isAsReleased;
    });
    expect(wrong.map(({ name }) => name)).toEqual([]);
  }

  const tags = model.startsWith("downloads/") ? ["full"] : [];
  test("JavaScript gives the released bits", { tags }, () =>
    expectReleasedBits((...asked) => inJavaScript(load, ...asked)),
  );
  test("Python gives the released bits", { tags: "full" }, () =>
    expectReleasedBits((...asked) => inPython(PYTHON, ...asked)),
  );
});
