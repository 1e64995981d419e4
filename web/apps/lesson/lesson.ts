// The lesson pages: keeps the reader's place in them, and a copy of them for use offline.

import { keepOffline } from "../offline/register.ts";
import { keepReadingPlace } from "./reading-place.ts";

keepReadingPlace();
void keepOffline("lesson");

/** Chromium's downloads go around the service worker. A fetch goes through it, and works offline. */
async function downloadFromCache(event: Event): Promise<void> {
  if (!navigator.serviceWorker?.controller) return;
  event.preventDefault();
  const response = await fetch("tokenstep.html");
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: "tokenstep.html" }).click();
}

document.querySelector("a[download]")?.addEventListener("click", downloadFromCache);
