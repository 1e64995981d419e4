import { existsSync } from "node:fs";
import { inProject, readText } from "./files.js";

/** Oldest first. A release's fixtures hold only what those before it lack. */
export const RELEASES = ["0b3637c", "7f2ae6b"];

export const releasedPath = (name, release = RELEASES[0]) =>
  `tests/fixtures/release-${release}/${name}`;
export const readReleased = (name, release) => readText(releasedPath(name, release));
export const released = (name, release) => JSON.parse(readReleased(name, release));

/** Each entry of each release's file `name`, as `[key, value, release]`. */
export const everyReleased = (name, releases = RELEASES) =>
  releases
    .filter((release) => existsSync(inProject(releasedPath(name, release))))
    .flatMap((release) =>
      Object.entries(released(name, release)).map((entry) => [...entry, release]),
    );
