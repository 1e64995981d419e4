// dist/tokenstep.js: defines <token-step> and window.Tokenstep.

import { load } from "../../engine/index.ts";
import { setStrings, sharedEngine, strings } from "./shared.ts";
import { TokenStep } from "./token-step.ts";

// A page may load the script twice. The first copy stays in charge.
if (!customElements.get("token-step")) {
  const Tokenstep = {
    load,
    engine: () => sharedEngine(),
    setStrings,
    get strings() {
      return { ...strings };
    },
  };
  Object.assign(globalThis, { Tokenstep });
  customElements.define("token-step", TokenStep);
}
