// Add-ons are scripts, which all the widgets of a page share.

const scripts = new Map<string, Promise<unknown>>();

/** A script, unlike fetch, also works from file://. Widgets that ask at once share one download. */
export function loadScript(src: string): Promise<unknown> {
  const loading =
    scripts.get(src) ??
    new Promise((onload, onerror) => {
      const script = Object.assign(document.createElement("script"), { src, onload, onerror });
      document.head.append(script);
    }).finally(() => scripts.delete(src));
  scripts.set(src, loading);
  return loading;
}
