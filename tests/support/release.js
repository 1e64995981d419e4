import { readText } from "./files.js";

export const RELEASE_FOLDER = "tests/fixtures/release-0b3637c";
export const readReleased = (name) => readText(`${RELEASE_FOLDER}/${name}`);
export const released = (name) => JSON.parse(readReleased(name));
