// The plot's state: where the reader points, and whether it is zoomed.

import { memo } from "../../base/memo.ts";
import { stateOf } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import { curvesOf, extremesOf, probabilitiesOf, roomIn } from "./curves.ts";
import type { CurvesProps } from "./curves-view.ts";
import type { LaneText } from "./lanes.ts";
import type { Input } from "./pointing.ts";

/** In em: what the labels of the levels take. The style sheet has the same figure. */
const LEVELS_WIDTH = 2.9;

interface State {
  /** It stays when the reader looks away, and so does a zoomed plot's page. */
  last: number;
  /** Undefined while the reader points at nothing. */
  by: Input | undefined;
  isZoomed: boolean;
}

export function plotPresenter(host: Host<"layout">): (lanes: LaneText[]) => CurvesProps {
  const start = { last: 0, by: undefined, isZoomed: false };
  const [state, change] = stateOf<State>(host, start);
  const valuesOf = memo((lanes: LaneText[]) => lanes.map(({ path }) => probabilitiesOf(path)));
  const [curvesFor, extremesFor] = [memo(curvesOf), memo(extremesOf)];
  function onPoint(last: number, by: Input): void {
    if (last !== state.last || by !== state.by) change({ last, by });
  }
  function onLeave(event: Event): void {
    const isOfKeys = event.type === "blur";
    const ends = isOfKeys !== (state.by === "pointer");
    if (state.by && ends && (event as PointerEvent).pointerType !== "touch")
      change({ by: undefined });
  }
  /** Of the zoomed frame. It holds still while the place is in it. */
  let first = 0;
  return (lanes) => {
    const { last, isZoomed, by } = state;
    const [values, width] = [valuesOf(lanes), host.layout.room.width - LEVELS_WIDTH];
    const room = roomIn(width);
    if (last < first || last >= first + room) first = last - (last % room);
    const curves = curvesFor(values, width, isZoomed ? first : undefined);
    if (isZoomed) first = curves.first;
    const index = by && last < curves.length ? last : undefined;
    const readings = lanes.flatMap(({ path }, lane) => {
      const [draw, probability] = [path[index ?? -1], values[lane]?.[index ?? -1]];
      return draw && probability !== undefined ? { lane, token: draw.token, probability } : [];
    });
    return {
      curves,
      extremes: extremesFor(values),
      pointing: { index, by, onPoint, onLeave },
      readings,
      isZoomed,
      onZoom: () => change({ isZoomed: !isZoomed }),
    };
  };
}
