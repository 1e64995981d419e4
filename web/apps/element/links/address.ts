// The address that share links are made from and read from.

import { shareTarget } from "./share-url.ts";

/** A hash router keeps its page in the fragment, and passes on a query after it: "#/week-2?run=…". */
export function splitFragment(hash: string): { route: string; query: URLSearchParams } {
  const [, route = "", query] = /^#?([/!][^?&]*)?[?&]?(.*)$/s.exec(hash) ?? [];
  return { route, query: new URLSearchParams(query) };
}

const isAddressless = ({ protocol }: URL | Location): boolean =>
  ["about:", "blob:", "data:"].includes(protocol);

/** Among the frames of its parent, which may be of another origin. */
export const frameIndexOf = (inner: Window): number =>
  Array.from({ length: inner.parent.length }, (_, i) => inner.parent[i]).indexOf(inner);

/** A frame with no address of its own, as from `srcdoc`, goes by that of the page around it. */
function findHome(inner: Window, path: number[]): { home?: Window; frame: string } {
  if (!isAddressless(inner.location) || inner.parent === inner)
    return { home: inner, frame: path.join(".") };
  const longer = [frameIndexOf(inner), ...path];
  return inner.frameElement ? findHome(inner.parent, longer) : { frame: longer.join(".") };
}

/** `home` is undefined in a sandbox. `frame` is empty unless this frame lacks an address. */
export const { home, frame } = findHome(window, []);

/** A sandbox knows only what the address was when it was made. */
export const currentAddress = (): URL => new URL(home?.location.href ?? document.baseURI);

/** `widget` tells it from the others on its page. `opens` names a view. */
export function shareLinkTo(
  run: string,
  widget: string,
  shareUrl: string | undefined,
  opens?: string,
): string {
  const url = shareUrl ? shareTarget(shareUrl) : currentAddress();
  const { route, query } = splitFragment(url.hash);
  const own = shareUrl ? {} : { ...(frame && { frame }), ...(widget && { widget }) };
  for (const name of ["opens", "run", ...(shareUrl ? [] : ["frame", "widget"])]) query.delete(name);
  // Without a route, this page's own fragment is only a spot on it.
  const kept = shareUrl || route ? String(query).replace(/=(?=&|$)/g, "") : "";
  const fields = [kept, new URLSearchParams({ ...own, ...(opens && { opens }), run })]
    .filter(Boolean)
    .join("&");
  return `${url.href.replace(/#.*/s, "")}#${route && `${route}?`}${fields}`;
}
