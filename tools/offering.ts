/** A page whose widgets list these models in their source pickers. */
export const offering = (page: string, addresses: string[]): string =>
  page.replace(
    "</title>",
    () => `</title><meta name="tokenstep-models" content="${addresses.join(" ")}">`,
  );
