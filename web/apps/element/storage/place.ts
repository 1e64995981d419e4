// What tells a widget from its twins in the same tab, and is the same again after a reload.

import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { memo } from "../../../base/memo.ts";

export const digestOf = (text: string): string =>
  bytesToHex(sha256(utf8ToBytes(text))).slice(0, 32);

/** This window, and those around it as far as their origin lets us look. */
export function windowsInReach(): [Window, ...Window[]] {
  const windows: [Window, ...Window[]] = [window];
  for (let frame = window.frameElement; frame?.ownerDocument.defaultView; ) {
    windows.push(frame.ownerDocument.defaultView);
    frame = frame.ownerDocument.defaultView.frameElement;
  }
  return windows;
}

/** Its index among the elements that have the same `attribute`, and likewise for shadow hosts. */
function positionOf(element: Element, attribute?: string): unknown[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  const twins = [...root.querySelectorAll(element.localName)].filter(
    (other) => !attribute || other.getAttribute(attribute) === element.getAttribute(attribute),
  );
  const outer = root.nodeType === Node.DOCUMENT_FRAGMENT_NODE && (root as ShadowRoot).host;
  return [outer ? positionOf(outer) : [], twins.indexOf(element)];
}

// A page of another origin tells only which of its frames this is. It is asked once, since the
// frames before this one are already gone when it unloads.
const positionBeyondReach = memo((outermost: Window): number[] => {
  const indices: number[] = [];
  for (let inner = outermost; inner.parent && inner !== inner.parent; inner = inner.parent) {
    const { parent } = inner;
    indices.push(Array.from({ length: parent.length }, (_, i) => parent[i]).indexOf(inner));
  }
  return indices;
});

/** A fragment may be a router's page, so it counts, except for a share link's own part. */
function routeOf({ location }: Window): string {
  const parts = new URLSearchParams(location.hash.slice(1));
  for (const name of ["run", "widget"]) parts.delete(name);
  return String(parts);
}

/** The exact place; then, if a fragment only names a spot on its page, the place without it. */
export function placesOf(element: Element, settingsDigest: string): string[] {
  const windows = windowsInReach();
  const frames = windows.map(({ frameElement }) => frameElement && positionOf(frameElement, "src"));
  const within = [
    [settingsDigest, element.id, positionOf(element, "id")],
    [frames, positionBeyondReach(windows.at(-1) ?? window)],
    windows.map(({ location }) => location.pathname + location.search),
  ];
  const exact = windows.map(routeOf);
  const loose = windows.map((each) =>
    each.document.querySelector(":target") ? "" : routeOf(each),
  );
  return [...new Set([exact, loose].map((routes) => digestOf(JSON.stringify([within, routes]))))];
}
