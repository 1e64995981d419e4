import own from "text:./styles.css";
import base from "text:../../ui/styles/base.css";
import fields from "text:../../ui/styles/fields.css";
import strip from "text:../../ui/styles/strip.css";
import table from "text:../../ui/styles/table.css";
import text from "text:../../ui/styles/text.css";
import tree from "text:../../ui/styles/tree.css";
import { unsafeCSS } from "lit";
import { sample } from "../../features/sample/index.ts";
import { FEATURES } from "./panels.ts";

const ofFeatures = [sample, ...Object.values(FEATURES)].map((feature) => feature.styles);

// Lit adopts this as a stylesheet, which a strict Content-Security-Policy allows.
export const styles = unsafeCSS(
  [base, fields, text, strip, table, tree, own, ...ofFeatures].join(""),
);
