// What tells a widget from identical ones on a site, and is the same again after a reload or in a new tab.

import { digestOf } from "../../../base/digest.ts";
import { memo } from "../../../base/memo.ts";
import { frameIndexOf, splitFragment } from "../links/address.ts";

const DOCSIFY_SPOT = "id";
/** Fields that say how a reader came to a page. Any other may say which page it is. */
const OF_THE_WAY =
  /^((utm|mtm|pk|mc|hsa|ga|gad)_\w+|\w*clid|[gw]braid|_g[al]|_hs\w+|igshid|mkt_tok|srsltid|si|ref|ref_src|usp|authuser|module_item_id|force(view|download))$/i;

/** The same for each address of one page: "/", "/index.html", "/index" and "/?utm_source=x". */
function pageOf({ pathname, search }: Location): string {
  const path = pathname.replace(/\/(index|default)(\.\w+)?$|\.html?$|\/$/i, "");
  const fields = [...new URLSearchParams(search)].filter(([name]) => !OF_THE_WAY.test(name));
  const query = new URLSearchParams(fields);
  query.sort();
  return `${path}?${query}`;
}

/** This window, and those around it as far as their origin lets us look. */
function windowsInReach(inner: Window = window): Window[] {
  const outer = inner.frameElement?.ownerDocument.defaultView;
  return outer ? [inner, ...windowsInReach(outer)] : [inner];
}

export const outermostWindow = (): Window => windowsInReach().at(-1) ?? window;

/** Its index among how many that have the same `attribute`, after the same for its shadow hosts. */
function positionOf(element: Element, attribute?: string): { index: number; of: number }[] {
  const root = element.getRootNode() as Document | ShadowRoot;
  const peers = [...root.querySelectorAll(element.localName)].filter(
    (other) => !attribute || other.getAttribute(attribute) === element.getAttribute(attribute),
  );
  const outer = root.nodeType === Node.DOCUMENT_FRAGMENT_NODE && (root as ShadowRoot).host;
  return [...(outer ? positionOf(outer) : []), { index: peers.indexOf(element), of: peers.length }];
}

// A page of another origin tells only which of its frames this is. It is asked once, since the
// frames before this one are already gone when it unloads.
const positionBeyondReach = memo((outermost: Window): number[] => {
  const indices: number[] = [];
  for (let inner = outermost; inner.parent && inner !== inner.parent; inner = inner.parent)
    indices.push(frameIndexOf(inner));
  return indices;
});

/** A fragment may be a router's page, so it counts, except for a share link's own part. */
function routeOf({ location }: Window, ...ignored: string[]): string {
  const { route, query } = splitFragment(location.hash);
  for (const name of ["run", "widget", "frame", "opens", ...ignored]) query.delete(name);
  return String(new URLSearchParams([route, String(query)].filter(Boolean).join("?")));
}

/**
 * The exact place first, then looser ones: without a fragment that only names a spot on its page,
 * and whatever the number of identical widgets, some of which may come or go.
 */
export function placesOf(element: Element, attributesDigest: string, page = pageOf): string[] {
  const windows = windowsInReach();
  const pages = windows.map(({ location }) => page(location));
  const fixed = [attributesDigest, element.id, positionBeyondReach(outermostWindow()), pages];
  const positions = [
    ...positionOf(element, "id"),
    ...windows.flatMap(({ frameElement }) => (frameElement ? positionOf(frameElement, "src") : [])),
  ];
  const isAtSpot = ({ document }: Window): boolean => document.querySelector(":target") !== null;
  const routes = [
    windows.map((each) => routeOf(each)),
    windows.map((each) => (isAtSpot(each) ? "" : routeOf(each, DOCSIFY_SPOT))),
  ];
  const places = [positions, positions.map(({ index }) => index)].flatMap((position) =>
    routes.map((route) => digestOf(JSON.stringify([fixed, position, route]))),
  );
  return [...new Set(places)];
}
