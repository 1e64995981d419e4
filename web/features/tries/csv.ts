import { fileOf, lineOf, paramsCell, seedCell } from "../../ui/export/csv.ts";
import type { DrawnRow } from "../../ui/tries/experiment.ts";
import type { Marks } from "../../ui/tries/marking.ts";
import { attributeOf, type Field } from "../../workspace/controls.ts";
import type { Steps } from "../../workspace/jobs.ts";

const FIELDS = ["seed", "text", "right", "answer", "tokens", "log_probability", "stopped"];

/** A row for each try that has been drawn, after the value of any setting that is varied. */
export function* triesCsv(rows: DrawnRow[], marks: Marks, varied?: Field): Steps<string> {
  const lines: string[] = [];
  for (const { controls, settings, tries } of rows) {
    const value = varied ? [Number(controls[varied.control])] : [];
    for (const made of tries.filter((each) => !!each)) {
      const { seed, text, ids, logProbability, stopped } = made;
      const { found, answer } = marks.now(made);
      const right = !marks.hasExpect ? "" : found ? "yes" : "no";
      const own = [seedCell(seed), text, right, answer, ids.length, logProbability, stopped];
      lines.push(lineOf([...value, ...own, settings.mode, paramsCell(settings.params)]));
      yield;
    }
  }
  const heading = varied ? [attributeOf(varied.control).replaceAll("-", "_")] : [];
  return fileOf([...heading, ...FIELDS, "mode", "params"], lines);
}
