// A page that asks the real hub's address, and is answered by a stand-in.

/**
 * For `before`. A route cannot stream a large file or change the scheme, so the page's `fetch` is
 * led to the stand-in. Any request that would still leave this machine is stopped, and listed in `strays`.
 */
export const leadingTo = (hub, strays) => async (page) => {
  const context = page.context();
  await context.route(
    ({ protocol, hostname }) => protocol.startsWith("http") && hostname !== "127.0.0.1",
    (route) => {
      strays.push(route.request().url());
      return route.abort();
    },
  );
  await context.addInitScript((address) => {
    const { fetch } = window;
    window.fetch = (url, options) =>
      fetch(String(url).replace("https://huggingface.co", address), options);
  }, hub.address);
};

/** For `before`, where the files are small: the stand-in's answers come under the hub's own address. */
export const answeringAs = (hub) => (page) =>
  page.route("https://huggingface.co/**", async (route) => {
    const url = hub.address + new URL(route.request().url()).pathname;
    return route.fulfill({ response: await route.fetch({ url }) });
  });
