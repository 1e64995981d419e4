import styles from "text:./styles.css";
import { memo } from "../../base/memo.ts";
import type { Attention } from "../../engine/api.ts";
import { idOf, type Source } from "../../sources/source.ts";
import { feature, needingTransformer, stateOf } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import { hasTable } from "../../ui/layout/figure.ts";
import { meanOf, pickText } from "../../ui/text/attended.ts";
import type { Draw } from "../../workspace/run.ts";
import { isAt, lensReader, type Reading } from "./reader.ts";
import { leadOf, likeliest } from "./rows.ts";
import { type LensProps, lensView } from "./view.ts";

/** How many of the last row's tokens a reader can follow, beside the guesses on show. */
const MOST_LISTED = 100;

/** Undefined is the final favourite, and the row in which that takes the lead. */
interface Focus {
  token?: string | undefined;
  row?: number | undefined;
}

/** The embedding has only the last token. */
const weightsIn = (attention: Attention, row: number): number[] =>
  row > 0
    ? meanOf(attention, { layer: row - 1, head: undefined })
    : Array.from({ length: attention.positions }, (_, i) => Number(i === attention.positions - 1));

function tokensOnOffer({ lens, rows, origin }: Reading, draw: Draw | undefined, chosen?: string) {
  const last = likeliest(lens.probabilities.at(-1) as Float64Array, MOST_LISTED);
  const guessed = [...last, ...rows.flatMap(({ guesses }) => guesses)];
  const tokens = guessed.map(({ id }) => origin.source.vocabulary[id]);
  return [...new Set([...tokens, draw?.token, chosen])].filter((token) => token !== undefined);
}

/** As many as fit, in em, beside the other columns. */
function guessCount({ presentation }: Source, width: number): number {
  const each = presentation.unit === "character" ? 4.4 : 8;
  return Math.max(1, Math.min(3, Math.floor((width - (width < 40 ? 13 : 24)) / each)));
}

function presenter(host: Host<"panels" | "layout" | "author">) {
  const { workspace } = host;
  const [focus, focusOn] = stateOf<Focus>(host, {});
  const [readingAt, weightsOf, offered] = [lensReader(host), memo(weightsIn), memo(tokensOnOffer)];
  return (): LensProps | "reading" | undefined => {
    const shown = workspace.shown();
    if (!shown.step && !shown.isReading) return undefined;
    const { source } = shown.origin;
    const reading = readingAt(shown);
    if (reading?.origin.source !== source) return "reading";
    const { lens, rows, texts } = reading;
    const isStale = !isAt(reading, shown);
    const draw = isStale ? undefined : shown.draw;
    const tokenOf = (id: number): string => source.vocabulary[id] ?? "";
    const leaders = rows.map(({ guesses }) => guesses[0]?.id);
    const favourite = leaders.at(-1) ?? 0;
    const chosenId = focus.token === undefined ? undefined : idOf(source, focus.token);
    const [followed, chosen] = chosenId === undefined ? [favourite] : [chosenId, focus.token];
    const lead = leadOf(leaders, followed);
    const row = focus.row !== undefined && rows[focus.row] ? focus.row : Math.max(1, lead.row);
    const count = guessCount(source, host.layout.room.width);
    return {
      rows: rows.map(({ guesses, shades }, index) => ({
        shades,
        guesses: guesses.slice(0, count).map(({ id, share }) => ({ token: tokenOf(id), share })),
        chance: lens.probabilities[index]?.[followed] ?? 0,
      })),
      width: lens.states[0]?.length ?? 0,
      unit: source.presentation.unit,
      row,
      attended: { texts, weights: weightsOf(lens.attention, row), pick: pickText(source, draw) },
      followed: tokenOf(followed),
      favourite: tokenOf(favourite),
      chosen,
      tokens: offered(reading, draw, chosen),
      lead,
      hasTable: hasTable(host.author.figure),
      isStale,
      onRow: (index) => focusOn({ row: index }),
      onToken: (token) => focusOn({ token }),
    };
  };
}

export const lens = needingTransformer(feature(presenter, lensView, styles));
