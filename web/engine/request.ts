// A browser says only "Failed to fetch", whatever the cause. This finds the cause.

import { nextTurn } from "../base/turns.ts";
import { failure, messageOf } from "../strings/message.ts";

const PATIENCE_MILLISECONDS = 5000;

/** Whether the server answers at all, if the page does not ask to read the answer. */
function answersUnread(url: URL, options: RequestInit): Promise<boolean> {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), PATIENCE_MILLISECONDS);
  options.signal?.addEventListener("abort", () => stop.abort());
  return fetch(url, { ...options, method: "HEAD", mode: "no-cors", signal: stop.signal })
    .then(Boolean, () => false)
    .finally(() => clearTimeout(timer));
}

async function whyNot(url: URL, options: RequestInit, cause: unknown): Promise<Error> {
  const { host } = url;
  // Node gives the cause itself.
  const { code, message } = ((cause as Error).cause ?? {}) as { code?: string; message?: string };
  if (!globalThis.location)
    return failure("hostSilent", { host, detail: code ?? message ?? messageOf(cause).text });
  if (url.origin !== globalThis.origin && (await answersUnread(url, options)))
    return failure("hostLacksCors", { host });
  if (!navigator.onLine) return failure("deviceOffline");
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(url.hostname);
  if (location.protocol === "https:" && url.protocol === "http:" && !isLocal)
    return failure("hostInsecure", { host });
  return failure("hostSilent", { host, detail: messageOf(cause).text.replace(/\.$/, "") });
}

/** As `fetch`, but what it throws is a reason for `unreadable`. */
export async function request(address: string, options: RequestInit): Promise<Response> {
  let forbidden: string | undefined;
  const note = ({ effectiveDirective, disposition, blockedURI }: SecurityPolicyViolationEvent) => {
    if (effectiveDirective === "connect-src" && disposition === "enforce") forbidden = blockedURI;
  };
  globalThis.document?.addEventListener("securitypolicyviolation", note);
  try {
    return await fetch(address, options);
  } catch (cause) {
    const url = new URL(address, globalThis.document?.baseURI ?? globalThis.location?.href);
    if (options.signal?.aborted || !/^https?:$/.test(url.protocol)) throw cause;
    // The policy's report comes in a later turn.
    await nextTurn();
    const reason = forbidden === undefined && (await whyNot(url, options, cause));
    throw reason && forbidden === undefined ? reason : failure("hostForbidden", { host: url.host });
  } finally {
    globalThis.document?.removeEventListener("securitypolicyviolation", note);
  }
}
