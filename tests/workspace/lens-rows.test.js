import * as fc from "fast-check";
import { expect, test } from "vitest";
import { leadOf, likeliest } from "../../web/features/lens/rows.ts";

test("the likeliest tokens are those that a stable sort puts first", () => {
  const shares = fc.array(fc.constantFrom(0, 0.1, 0.2, 0.5), { maxLength: 12 });
  fc.assert(
    fc.property(shares, fc.integer({ min: 1, max: 5 }), (all, count) => {
      const sorted = all.map((share, id) => ({ id, share })).sort((a, b) => b.share - a.share);
      expect(likeliest(Float64Array.from(all), count)).toEqual(sorted.slice(0, count));
    }),
    { seed: 1 },
  );
});

test.each([
  [[7, 7, 7], "leadsAtOnce", 0],
  [[1, 2, 7, 7], "takesLead", 2],
  [[7, 1, 1, 7], "takesLeadForGood", 3],
  [[1, 7, 7, 2], "losesLead", 2],
  [[1, 2, 3], "neverLeads", 2],
])("of the favourites %j, token 7 %s", (leaders, label, row) => {
  expect(leadOf(leaders, 7)).toEqual({ label, row });
});
