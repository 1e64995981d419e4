// A thousand draws from the table on screen.

import { html, type TemplateResult } from "lit";
import { fixed, whole } from "../../ui/numbers.ts";
import { hint } from "../../ui/pieces.ts";
import type { Translate } from "../../ui/strings.ts";
import { chip } from "../../ui/tokens.ts";

export interface TallyRow {
  /** A token, or how many tokens the row sums. */
  subject: string | number;
  expected: number;
  drawn: number;
}

export function drawsView(rows: TallyRow[], t: Translate): TemplateResult {
  const top = Math.max(...rows.flatMap(({ expected, drawn }) => [expected, drawn]));
  const nameOf = (subject: TallyRow["subject"]): unknown =>
    typeof subject === "string" ? chip(subject) : t("moreKept", { count: whole(subject) });
  return html`${hint(t("drawsHint"))}<table class="tally">
    <thead><tr><th scope="col">${t("token")}</th><th scope="col">${t("expected")}</th>
      <th scope="col">${t("drawn")}</th><th scope="col" class="wide">${t("drawsPlot")}</th></tr></thead>
    <tbody>${rows.map(
      ({ subject, expected, drawn }) => html`<tr>
      <th scope="row">${nameOf(subject)}</th><td>${fixed(expected, 1)}</td><td>${drawn}</td>
      <td class="wide"><span class="bar"><span class="rail"><span .style=${`width:${(100 * drawn) / top}%`}></span><i
        .style=${`left:${(100 * expected) / top}%`}></i></span></span></td>
    </tr>`,
    )}</tbody>
  </table>`;
}
