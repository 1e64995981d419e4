import { visible } from "../../sources/spelling.ts";
import type { Display } from "../../ui/display.ts";
import { escapeMarkup } from "../../ui/markup.ts";
import { percent } from "../../ui/numbers.ts";

const ROWS = 12;
const ROW_HEIGHT = 30;
const TOP = 36;
const LEFT = 130;
const BAR_WIDTH = 320;
const MODEL_COLOUR = "#9aa3b2";
const FINAL_COLOUR = "#2457d6";

export interface ChartLabels {
  model: string;
  final: string;
  removed: string;
}

/** The likeliest tokens, each with a bar for the model and one for after the settings. */
export function chartSvg({ step, vocabulary }: Display, labels: ChartLabels): string {
  const text = (x: number, y: number, content: string, extra = ""): string =>
    `<text x="${x}" y="${y}"${extra}>${escapeMarkup(content)}</text>`;
  const bar = (x: number, y: number, width: number, fill: string): string =>
    `<rect x="${x}" y="${y}" width="${width.toFixed(1)}" height="10" fill="${fill}"/>`;

  const rows = Array.from(step.order.subarray(0, ROWS), (id, rank) => {
    const y = TOP + rank * ROW_HEIGHT;
    const [model = 0, final = 0] = [step.modelProbabilities[id], step.probabilities[id]];
    const outcome = step.removedBy[id] ? labels.removed : percent(final);
    return [
      text(
        LEFT - 10,
        y + 15,
        visible(vocabulary[id] ?? ""),
        ' text-anchor="end" font-family="monospace"',
      ),
      bar(LEFT, y, model * BAR_WIDTH, MODEL_COLOUR),
      bar(LEFT, y + 11, final * BAR_WIDTH, FINAL_COLOUR),
      text(
        Math.round(LEFT + 8 + Math.max(model, final) * BAR_WIDTH),
        y + 15,
        `${percent(model)} → ${outcome}`,
      ),
    ].join("");
  });
  const height = TOP + rows.length * ROW_HEIGHT + 4;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="${height}" viewBox="0 0 600 ${height}" font-family="sans-serif" font-size="13">`,
    '<rect width="100%" height="100%" fill="#fff"/>',
    bar(LEFT, 12, 10, MODEL_COLOUR) + text(LEFT + 16, 22, labels.model),
    bar(LEFT + 130, 12, 10, FINAL_COLOUR) + text(LEFT + 146, 22, labels.final),
    ...rows,
    "</svg>\n",
  ].join("\n");
}
