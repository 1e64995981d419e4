// The plot's state: where the reader points, and whether it is zoomed.

import { memo } from "../../base/memo.ts";
import { stateOf } from "../../ui/feature.ts";
import type { Host } from "../../ui/host.ts";
import { curvesOf, extremesOf, probabilitiesOf, roomIn } from "./curves.ts";
import type { CurvesProps } from "./curves-view.ts";
import type { LaneText } from "./lanes.ts";

/** In em: what the labels of the levels take. The style sheet has the same figure. */
const LEVELS_WIDTH = 2.9;

interface State {
  /** It stays when the reader looks away, and so does a zoomed plot's page. */
  last: number;
  isPointing: boolean;
  isByTextKeys: boolean;
  isZoomed: boolean;
}

export function plotPresenter(host: Host<"layout">): (lanes: LaneText[]) => CurvesProps {
  const start = { last: 0, isPointing: false, isByTextKeys: false, isZoomed: false };
  const [state, change] = stateOf<State>(host, start);
  const valuesOf = memo((lanes: LaneText[]) => lanes.map(({ path }) => probabilitiesOf(path)));
  const [curvesFor, extremesFor] = [memo(curvesOf), memo(extremesOf)];
  function onPoint(last: number, isByTextKeys = false): void {
    if (last !== state.last || !state.isPointing) change({ last, isPointing: true, isByTextKeys });
  }
  function onLeave(event: Event): void {
    if ((event as PointerEvent).pointerType !== "touch")
      change({ isPointing: false, isByTextKeys: false });
  }
  return (lanes) => {
    const { last, isZoomed, isByTextKeys } = state;
    const [values, width] = [valuesOf(lanes), host.layout.room.width - LEVELS_WIDTH];
    const curves = curvesFor(
      values,
      width,
      isZoomed ? Math.floor(last / roomIn(width)) : undefined,
    );
    const index = state.isPointing && last < curves.length ? last : undefined;
    const readings = lanes.flatMap(({ path }, lane) => {
      const [draw, probability] = [path[index ?? -1], values[lane]?.[index ?? -1]];
      return draw && probability !== undefined ? { lane, token: draw.token, probability } : [];
    });
    return {
      curves,
      extremes: extremesFor(values),
      pointing: { index, isByTextKeys, onPoint, onLeave },
      readings,
      isZoomed,
      onZoom: () => change({ isZoomed: !isZoomed }),
    };
  };
}
