// The end of the text, the table of its followers, and the places that gave the chosen one.

import { html, nothing, type TemplateResult } from "lit";
import type { Place } from "../../engine/api.ts";
import { visible } from "../../sources/spelling.ts";
import type { Translate } from "../../strings/translate.ts";
import { type Action, hint, link } from "../../ui/controls/basics.ts";
import { part } from "../../ui/parts.ts";
import { headOf } from "../../ui/text/drawn-text.ts";
import { finePercent, whole } from "../../ui/text/numbers.ts";
import { chip, spoken } from "../../ui/text/tokens.ts";
import type { Ending, Follower, FollowerTable, Tally } from "./followers.ts";

export interface FollowersProps {
  unit: "character" | "word";
  smoothing: number | "interpolated";
  vocabularySize: number;
  ending: Ending;
  table: FollowerTable;
  onChoose(id: number): void;
  onMore(): void;
  onFewer: Action;
}

/** A longer one would push the context out of a phone's line. */
const LONGEST_FOLLOWER = 18;

const onOneLine = (text: string): string => text.replaceAll("\n", "↵").replace(/\p{Cc}/gu, " ");

/** A word's space only separates, and so stays outside the marks. A letter that is a space shows. */
function marked(kind: string, text: string, { unit }: FollowersProps): unknown {
  const own = unit === "word" ? onOneLine(text).trimStart() : visible(text);
  const gap = unit === "word" && text.startsWith(" ") ? " " : "";
  return text ? html`${gap}<span class=${kind}>${own}</span>` : nothing;
}

export function endingView(props: FollowersProps, t: Translate): TemplateResult {
  const { earlier, dropped, context, added } = props.ending;
  return html`<p class="count-ending" part=${part("last-tokens")} dir="auto" role="group" aria-label=${t("countEnding")}><span>${onOneLine(earlier)}${marked("dropped", dropped, props)}${marked("looked-at", context, props)}${marked("follows", headOf(added, LONGEST_FOLLOWER), props)}</span></p>`;
}

export function tableView(props: FollowersProps, t: Translate): TemplateResult {
  const { rows, chosen, others, unseen, total } = props.table;
  const isSmoothed = props.smoothing !== 0;
  const longest = Math.max(...rows.map(({ probability }) => probability));
  const figures = ({ times, share, probability }: Tally): TemplateResult =>
    html`<td>${whole(times)}</td><td>${finePercent(share)}</td>${isSmoothed ? html`<td>${finePercent(probability)}</td>` : nothing}`;
  const rowView = (row: Follower): TemplateResult =>
    html`<tr part=${part("follower")} class=${row === chosen ? "chosen" : ""} @click=${() => props.onChoose(row.id)}>
      <th scope="row"><button type="button" aria-pressed=${row === chosen} aria-label=${spoken(row.token, t)}>${chip(row.token)}</button></th>
      ${figures(row)}<td class="length"><i .style=${`width:${(100 * row.probability) / longest}%`}></i></td></tr>`;
  const sumView = (name: unknown, tally: Tally): TemplateResult =>
    html`<tr part=${part("sum")} class="muted"><th scope="row">${name}</th>${figures(tally)}<td></td></tr>`;
  const count = (sum: { count: number }) => ({ count: whole(sum.count) });
  return html`<div><table class="followers" aria-label=${t("followers")}>
    <thead><tr><th scope="col">${t(`next-${props.unit}`)}</th><th scope="col">${t("followerTimes")}</th>
      <th scope="col">÷ ${whole(total)}</th>${isSmoothed ? html`<th scope="col">${t("smoothed")}</th>` : nothing}<td></td></tr></thead>
    <tbody>${rows.map(rowView)}
      ${others.count > 0 ? sumView(link(t("others", count(others)), props.onMore), others) : nothing}
      ${isSmoothed && unseen.count > 0 ? sumView(t("neverFollow", count(unseen)), unseen) : nothing}
    </tbody></table>${props.onFewer && link(t("showFewer"), props.onFewer)}</div>`;
}

export function placesView(props: FollowersProps, t: Translate): TemplateResult {
  const { places, chosen } = props.table;
  const placeView = ({ before, context, token, after }: Place): TemplateResult => {
    const follower = props.unit === "word" ? onOneLine(token) : visible(token);
    return html`<li part=${part("place")}><span><span>${onOneLine(before)}<b>${onOneLine(context)}</b></span></span><span><b>${follower}</b>${onOneLine(after)}</span></li>`;
  };
  const values = { shown: whole(places.length), count: whole(chosen.times) };
  const more = places.length < chosen.times && link(t("firstPlaces", values), props.onMore);
  return html`<div class="places">
    <div class="places-head"><span id="places-title">${t("places")}</span>${more || nothing}</div>
    ${places.length > 0 ? html`<ul dir="auto" aria-labelledby="places-title">${places.map(placeView)}</ul>` : hint(t("noPlaces"))}
  </div>`;
}
