// Which widget the share link in the address is for.

import { unescapedFragment } from "../../../workspace/records/link.ts";
import { currentAddress, frame, home, splitFragment } from "./address.ts";

interface Link {
  run: string;
  route: string;
  widget: string;
  /** The view that its sender chose. */
  opens?: string | null;
}

function linkIn({ hash }: URL): Link | undefined {
  const { route, query } = splitFragment(unescapedFragment(hash));
  const run = query.get("run");
  const [wanted, widget] = [query.get("frame") ?? "", query.get("widget") ?? ""];
  if (run === null) return undefined;
  if (wanted === frame) return { run, route, widget, opens: query.get("opens") };
  // No id has a space in it, so no widget answers for a frame that is gone.
  const frameCount = frame === "" ? window.length : frame === "0" ? parent.length : Infinity;
  const isFrameGone = Number.parseInt(wanted, 10) >= frameCount;
  return isFrameGone ? { run, route, widget: `frame ${wanted}` } : undefined;
}

// A slide deck rewrites the fragment as it starts, before any widget is ready.
let arrivedBy: URL | undefined = currentAddress();
home?.addEventListener("popstate", () => {
  arrivedBy = undefined;
});

export function currentLink(): Link | undefined {
  const address = currentAddress();
  const first = arrivedBy?.pathname === address.pathname ? linkIn(arrivedBy) : undefined;
  const isSamePage = first?.route === splitFragment(address.hash).route || first?.route === "";
  return linkIn(address) ?? (isSamePage ? first : undefined);
}

const peersOf = (element: Element): Element[] => [...document.querySelectorAll(element.localName)];

/** Tells an element from the others on its page. It is empty for a first one with no id. */
export function identityOf(element: Element): string {
  const index = peersOf(element).indexOf(element);
  return element.id || (index > 0 ? String(index) : "");
}

/** A link that names no widget, as from `share-url`, is for the first, even if that has an id. */
function targetOf({ widget }: Link, asking: Element): Element | undefined {
  const all = peersOf(asking);
  return (
    [asking, ...all].find((each) => identityOf(each) === widget) ?? (widget ? undefined : all[0])
  );
}

export function linkFor(element: Element): string | undefined {
  const link = currentLink();
  return link && targetOf(link, element) === element ? link.run : undefined;
}

/** A link whose widget is not on the page is left to the first one. */
export function strayLinkFor(element: Element): string | undefined {
  const link = currentLink();
  return link && peersOf(element)[0] === element && !targetOf(link, element) ? link.run : undefined;
}
