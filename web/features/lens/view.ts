// What the model would have guessed after each layer, and where that layer looked.

import { html, svg, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Presentation } from "../../sources/source.ts";
import { visible } from "../../sources/spelling.ts";
import { inPercent } from "../../strings/numerals.ts";
import type { Translate } from "../../strings/translate.ts";
import { hint, type Option, picker } from "../../ui/controls/basics.ts";
import { keepInView } from "../../ui/layout/keep-in-view.ts";
import { part } from "../../ui/parts.ts";
import { type Attended, attendedView } from "../../ui/text/attended.ts";
import { percent, whole } from "../../ui/text/numbers.ts";
import { quoted, spoken } from "../../ui/text/tokens.ts";
import { type Lead, SHADES, type Shade } from "./rows.ts";

/** More than these rows scroll in a box of their own, under the text that they tint. */
const MOST_ROOMY_ROWS = 9;

interface RowProps {
  shades: Shade[];
  guesses: { token: string; share: number }[];
  /** That of the token that is followed. */
  chance: number;
}

export interface LensProps {
  /** The embedding's, and then each layer's. */
  rows: RowProps[];
  /** How many numbers a state has. */
  width: number;
  unit: Presentation["unit"];
  /** The one that `attended` is of. */
  row: number;
  attended: Attended;
  /** The one of `tokens` that the reader has `chosen`, or else the last row's `favourite`. */
  followed: string;
  favourite: string;
  chosen: string | undefined;
  tokens: string[];
  lead: Lead;
  /** Whether the widget has a table to point to. */
  hasTable: boolean;
  /** It is of an earlier step, while a large model works on this one. */
  isStale: boolean;
  onRow(row: number): void;
  onToken(token: string | undefined): void;
}

/** Never rounds a guess to 0% or to 100%. */
const wholePercent = (share: number): string =>
  inPercent(share < 0.005 ? "<1" : share >= 0.995 ? ">99" : Math.round(100 * share));

const stripView = (shades: Shade[], width: number): TemplateResult =>
  html`<svg part=${part("state")} viewBox="0 0 ${width} 1" preserveAspectRatio="none" aria-hidden="true">${shades.map(
    ({ level, path }) =>
      svg`<path class=${level < 0 ? "below" : "above"} fill-opacity=${Math.abs(level) / SHADES} d=${path}></path>`,
  )}</svg>`;

function rowView(props: LensProps, row: RowProps, index: number, t: Translate): TemplateResult {
  const { followed, onRow, onToken } = props;
  const name = index === 0 ? t("embeddingRow") : t("layerRow", { layer: whole(index) });
  const follow = (event: Event, token: string): void => {
    event.stopPropagation();
    onToken(token === props.favourite ? undefined : token);
  };
  // The keyboard has the list of tokens, and is spared three stops in each row.
  const guess = ({ token, share }: RowProps["guesses"][number]): TemplateResult =>
    html`<td class="lens-guess"><div><button type="button" tabindex="-1" class="token ${token === followed ? "fresh" : ""}"
      title=${visible(token)} aria-label=${spoken(token, t)} @click=${(event: Event) => follow(event, token)}
      ><bdi>${visible(token)}</bdi></button> <span class="hint">${wholePercent(share)}</span></div></td>`;
  return html`<tr part=${part("layer")} class=${index === props.row ? "chosen" : ""} @click=${() => onRow(index)}>
    <th scope="row"><label><input type="radio" class="unseen" name="lens-row" .checked=${live(index === props.row)}
      @change=${() => onRow(index)}><span>${name}</span></label></th>
    <td title=${t("stateKey")}>${stripView(row.shades, props.width)}</td>${row.guesses.map(guess)}
    <td><div class="lens-chance"><span>${percent(row.chance)}</span><span class="rail"
      ><span class="bar" .style=${`width:${100 * row.chance}%`}></span></span></div></td>
  </tr>`;
}

function sentenceView(props: LensProps, t: Translate): TemplateResult {
  const { lead, followed, favourite } = props;
  const values = { token: "\0", layer: whole(lead.row), favourite: quoted(favourite, t) };
  const [before, after] = t(lead.label, values).split("\0", 2);
  return html`${before}<b>${quoted(followed, t)}</b>${after} ${props.hasTable ? t("lastRow") : ""}`;
}

export function lensView(props: LensProps | "reading", t: Translate): TemplateResult {
  if (typeof props === "string") return hint(t(props));
  const { rows, row, unit, isStale } = props;
  const tokens = props.tokens.map((token): Option => [token, visible(token)]);
  const entries: Option<string | undefined>[] = [[undefined, t("finalFavourite")], ...tokens];
  const kinds = `of-${unit}s ${rows.length > MOST_ROOMY_ROWS ? "many" : ""}`;
  return html`<div class="panel-tools"><span class="at-end lens-follow">${picker(t("follow"), entries, props.chosen, props.onToken)}</span></div>
    <div class="lens" aria-busy=${isStale}>
      ${hint(row === 0 ? t("embeddingLooked") : t("layerLooked", { layer: whole(row) }))}
      ${attendedView(props.attended, t)}
      <div class="lens-rows ${kinds}" ${keepInView(".chosen", props.attended.texts)}><table aria-label=${t("lens")}>
        <thead><tr><th scope="col">${t("afterRow")}</th>
          <th scope="col">${t(unit === "character" ? "characterState" : "tokenState", { count: whole(props.width) })}</th>
          <th scope="col" colspan=${rows[0]?.guesses.length ?? 1}>${t("rowGuesses")}</th>
          <th scope="col">${t("chanceOf", { token: quoted(props.followed, t) })}</th></tr></thead>
        <tbody>${rows.map((each, index) => rowView(props, each, index, t))}</tbody>
      </table></div>
    </div>
    <p class="lens-lead" role="status" part=${part("remark")}>${isStale ? t("reading") : sentenceView(props, t)}</p>`;
}
