// Which hub a widget uses, by its `hub` attribute and its page's `meta` tag.

import { checkHub } from "../../../engine/hub-name.ts";

export const ofPage = (name: string): string | undefined =>
  document.querySelector<HTMLMetaElement>(`meta[name="tokenstep-${name}"]`)?.content;

export const isOff = (hub: string | undefined): boolean => hub?.trim().toLowerCase() === "off";

export const isHubOffForPage = (): boolean => isOff(ofPage("hub"));

/** The widget's own setting, and then its page's. */
export const hubSettings = (own: string | undefined): string[] =>
  [own, ofPage("hub")].flatMap((each) => each?.trim() || []);

/** Where `hf:` names lead. Throws if a mirror's address is bad, since no other host may take its place. */
export const hubAddress = (own?: string): string =>
  checkHub(hubSettings(own).find((each) => !isOff(each)));

/** Undefined if readers are offered no models there but the author's own. */
export function openHub(own?: string): string | undefined {
  try {
    return isOff(hubSettings(own)[0]) ? undefined : hubAddress(own);
  } catch {
    return undefined;
  }
}
