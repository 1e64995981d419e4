// The chart on screen, as a file of its own. It is in light colours, for slides and paper.

import type { Translate } from "../../strings/translate.ts";
import type { Caption } from "../../ui/chart/caption.ts";
import type { Chart, ChartColumn, Row } from "../../ui/chart/chart.ts";
import type { Cell } from "../../ui/chart/columns.ts";
import { explanation } from "../../ui/chart/explanation.ts";
import {
  BAR_HEIGHT,
  holdsLabel,
  labelOutside,
  labelsBeside,
  landedOn,
  onRail,
  ribbonsOf,
  THINNEST_PICK,
} from "../../ui/chart/geometry.ts";
import { DRAW, FIGURE, LOGIT, WRAPPED_LINE } from "../../ui/chart/sizes.ts";
import { escapeMarkup } from "../../ui/export/markup.ts";
import { fixed } from "../../ui/text/numbers.ts";
import { inLines, lettersIn } from "../../ui/text/tokens.ts";

/** Pixels in an em. Lengths are in em until they are written. */
const EM = 14;
const MARGIN = 1;
const TEXT_LETTER = 0.56;
const FLAT_STRIP = { gap: 0.6, height: 2, marker: 1.6 };
const COLOURS = {
  text: "#1b2230",
  muted: "#566074",
  model: "#8791a6",
  stage: "#6f8fe2",
  final: "#2457d6",
  grey: "#c9ced9",
  picked: "#b84a08",
  pickedRow: "#fff0e0",
};

type Attributes = Record<string, string | number>;

/** A number is a length. */
function tag(name: string, attributes: Attributes, content = ""): string {
  const written = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === "number" ? +(value * EM).toFixed(2) : value}"`,
  );
  return `<${name}${written.join("")}>${content}</${name}>`;
}

/** `y` is the middle of the line. */
const text = (x: number, y: number, content: string, more: Attributes = {}): string =>
  content && tag("text", { x, y: y + 0.35, ...more }, escapeMarkup(content));
const box = (x: number, y: number, width: number, height: number, fill: string): string =>
  tag("rect", { x, y, width, height, fill, rx: 0.15 });
const dashes = (x1: number, y1: number, x2: number, y2: number): string =>
  tag("line", { x1, y1, x2, y2, stroke: COLOURS.final, "stroke-dasharray": "3 3" });
function group(y: number, parts: string[], x = 0): string {
  const transform = `translate(${x * EM} ${y * EM})`;
  return tag("g", { transform }, `\n${parts.filter(Boolean).join("\n")}\n`);
}

/** A viewer shows the title under the pointer. */
const titled = (title: string, content: string): string =>
  tag("g", {}, tag("title", {}, escapeMarkup(title)) + content);

const MONO = { "font-family": "monospace" };
const MUTED = { fill: COLOURS.muted };
const BOLD = { "font-weight": "bold" };

/** Lines of at most so many letters, broken at spaces where it can. */
function wrapped(sentence: string, letters: number): string[] {
  const lines: string[] = [];
  // A word that fills a line is a token, whose signs are often wider than letters.
  const words = sentence.split(" ").flatMap((word) => inLines(word, Math.floor(0.75 * letters)));
  for (const word of words) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && lettersIn(longer) <= letters) lines.splice(-1, 1, longer);
    else lines.push(word);
  }
  return lines;
}

function cellParts(chart: Chart, row: Row, column: ChartColumn, cell: Cell): string[] {
  const { logit, figure, bar, tick } = cell;
  const { key, left, rail, line } = column;
  const y = row.top + row.height / 2;
  const start = left + FIGURE + (column.hasLogits ? LOGIT : 0);
  const at = (size: number): number => rail * onRail(chart, column, size);
  const own =
    key === "final" && row.isPicked ? "picked" : key === "final" || key === "model" ? key : "stage";
  const fill = COLOURS[bar?.isGrey ? "grey" : own];
  const barTop = y - BAR_HEIGHT / 2;
  const right = { "text-anchor": "end" };
  const fate = key === "final" && row.fate?.brief;
  return [
    text(left + LOGIT - 0.3, y, logit ?? "", { ...right, ...MUTED }),
    text(start - 0.4, y, figure, { ...right, ...(!row.isKept && MUTED) }),
    bar?.size
      ? box(start + at(bar.start), barTop, Math.max(0.1, at(bar.size)), BAR_HEIGHT, fill)
      : "",
    tick === undefined ? "" : box(start + at(tick), y - 0.7, 0.1, 1.4, COLOURS.muted),
    line === undefined
      ? ""
      : dashes(start + at(line), row.top, start + at(line), row.top + row.height),
    text(start, y, fate || "", { ...MUTED, "font-size": 0.85 }),
  ];
}

function rowParts(chart: Chart, row: Row): string[] {
  const { top, height, label, lines } = row;
  const width = chart.width - (chart.stripHeight ? chart.drawWidth : 0);
  const y = top + height / 2;
  if (row.kind === "cut") {
    const side = Math.max(0, width - TEXT_LETTER * label.length) / 2;
    const style = { "text-anchor": "middle", fill: COLOURS.final, "font-size": 0.9 };
    return [
      dashes(0, y, side, y),
      dashes(width - side, y, width, y),
      text(width / 2, y, label, style),
    ];
  }
  const style = row.kind === "rest" ? { ...MUTED, "font-size": 0.85 } : MONO;
  const picked = row.isPicked && { ...BOLD, fill: COLOURS.picked };
  const ticked = picked ? lines.with(-1, `${lines.at(-1)} ✓`) : lines;
  const name = ticked.map((line, i) =>
    text(0, y + (i - (lines.length - 1) / 2) * WRAPPED_LINE, line, { ...style, ...picked }),
  );
  return [
    row.isPicked ? box(-0.3, top, width + 0.3, height, COLOURS.pickedRow) : "",
    row.isCut ? titled(label, name.join("")) : name.join(""),
    ...chart.columns.flatMap((column, i) => cellParts(chart, row, column, row.cells[i] as Cell)),
  ];
}

function stripParts(chart: Chart): string[] {
  const { stripHeight, display } = chart;
  const length = stripHeight ?? chart.width;
  const segments = chart.segments.toSorted((a, b) => Number(a.isPicked) - Number(b.isPicked));
  const boxes = segments.flatMap((segment) => {
    const [start, middle] = [segment.start * length, (segment.start + segment.size / 2) * length];
    const size = Math.max(segment.size * length - 0.08, segment.isPicked ? THINNEST_PICK : 0.03);
    const fill =
      COLOURS[segment.isPicked ? "picked" : segment.id === undefined ? "stage" : "final"];
    const label = holdsLabel(chart, segment) ? segment.label : "";
    const style = { ...MONO, fill: "#fff", "text-anchor": "middle" };
    return stripHeight
      ? [
          box(DRAW.ribbons, start, DRAW.strip, size, fill),
          text(DRAW.ribbons + DRAW.strip / 2, middle, label, style),
        ]
      : [
          box(start, 0, size, FLAT_STRIP.height, fill),
          text(middle, FLAT_STRIP.height / 2, label, style),
        ];
  });
  const landed = landedOn(chart);
  const name = landed && !holdsLabel(chart, landed) ? labelOutside(chart, landed) : "";
  const u = display.step.u * length;
  const marked = { ...BOLD, fill: COLOURS.picked, "font-size": 0.9 };
  if (!stripHeight) {
    const y = FLAT_STRIP.height + FLAT_STRIP.marker / 2;
    const [side, anchor] = u > length / 2 ? [-0.7, "end"] : [0.7, "start"];
    const label = `u = ${fixed(display.step.u)} ${name}`.trim();
    const marker = [
      text(u, y, "▲", { ...marked, "text-anchor": "middle" }),
      text(u + side, y, label, { ...marked, ...MONO, "text-anchor": anchor }),
    ];
    return landed ? [...boxes, ...marker] : boxes;
  }
  const x = DRAW.ribbons + DRAW.strip + 0.1;
  const small = { ...MONO, "font-size": 0.8 };
  const ribbons = ribbonsOf(chart).map(({ path, isPicked }) =>
    tag("path", {
      d: path,
      transform: `scale(${EM})`,
      fill: COLOURS[isPicked ? "picked" : "final"],
      opacity: isPicked ? "0.45" : "0.12",
    }),
  );
  return [
    ...ribbons,
    ...boxes,
    ...labelsBeside(chart).map((segment) =>
      text(x, (segment.start + segment.size / 2) * length, labelOutside(chart, segment), small),
    ),
    landed ? text(x, u, `◀${fixed(display.step.u)}`, marked) : "",
    text(x, u + (u > length / 2 ? -1.1 : 1.1), name, { ...marked, ...small }),
  ];
}

export function chartSvg(chart: Chart, { title, settings }: Caption, t: Translate): string {
  const { width, drawWidth, columns, hasStrip, stripHeight } = chart;
  const letters = Math.floor(width / TEXT_LETTER);
  const heading = wrapped([title, ...settings].join(" · "), letters);
  const sentence = hasStrip ? wrapped(explanation(chart.display, t), letters) : [];
  const head = (x: number, name: string, note: string): string[] => [
    text(x, 0.6, name, BOLD),
    text(x, 1.9, note, { ...MUTED, "font-size": 0.85 }),
  ];
  const drawHead = head(width - drawWidth + DRAW.ribbons, t("theDraw"), t("drawNote"));
  const [headTop, bodyTop] = [1.4 * heading.length + 0.5, 1.4 * heading.length + 3.3];
  const flat = hasStrip ? FLAT_STRIP.gap + FLAT_STRIP.height + FLAT_STRIP.marker : 0;
  const bottom =
    bodyTop + (stripHeight ? Math.max(stripHeight, chart.height) : chart.height + flat);
  const rows = chart.rows.flatMap((row) => rowParts(chart, row));
  const parts = [
    ...heading.map((line, i) => text(0, 0.5 + 1.4 * i, line, MUTED)),
    group(headTop, [
      ...head(0, "", t("token")),
      ...columns.flatMap(({ key, left, note }) => head(left, t(key), note)),
      ...(stripHeight ? drawHead : []),
    ]),
    group(bodyTop, rows),
    stripHeight
      ? group(bodyTop, stripParts(chart), width - drawWidth)
      : group(bodyTop + chart.height + FLAT_STRIP.gap, hasStrip ? stripParts(chart) : []),
    ...sentence.map((line, i) => text(0, bottom + 1.3 + 1.4 * i, line)),
  ];
  // The strip's heading runs past it.
  const size = {
    width: width + 2 * MARGIN + (stripHeight ? 3 : 0),
    height: bottom + 1.4 * sentence.length + 0.5 + 2 * MARGIN,
  };
  const root = {
    xmlns: "http://www.w3.org/2000/svg",
    ...size,
    viewBox: `0 0 ${(size.width * EM).toFixed(2)} ${(size.height * EM).toFixed(2)}`,
    fill: COLOURS.text,
    "font-family": "system-ui, sans-serif",
    "font-size": 1,
  };
  const paper = tag("rect", { ...size, fill: "#fff" });
  return `${tag("svg", root, tag("title", {}, escapeMarkup(title)) + paper + group(MARGIN, parts, MARGIN))}\n`;
}
