import { controlsInUse, controlsOf, FIELDS, isOff, stageOf } from "../workspace/controls.ts";
import type { Setup } from "../workspace/setup.ts";
import { ENGLISH, type StringKey, type Translate } from "./strings.ts";

/** A setup in the fields' words, with the mode's own setting first. The seed is left out. */
export function summaryOf(setup: Setup, t: Translate): string[] {
  const controls = controlsOf(setup);
  // A record from a later version may hold names that have no label here.
  const named = (name: string): string =>
    Object.hasOwn(ENGLISH, name) ? t(name as StringKey) : name;
  const inUse = FIELDS.filter(({ control }) => controlsInUse(controls).includes(control));
  const own = inUse.find((field) => field.slider && stageOf(field) === setup.mode);
  const others = inUse.filter(
    (each) => each !== own && !isOff(each.control, controls[each.control]),
  );
  const phrases = [...(own ? [own] : []), ...others].map((field) => {
    const text = controls[field.control];
    const value = isOff(field.control, text)
      ? t("off")
      : field.type === "choice"
        ? named(text)
        : text;
    return `${t(field.slider ? stageOf(field) : field.control)} ${value}`;
  });
  return own ? phrases : [named(setup.mode), ...phrases];
}
