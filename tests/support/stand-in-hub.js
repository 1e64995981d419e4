// A stand-in for the model hub, on loopback. Its redirects, headers and errors are the real one's.
// Benchmarks use it too, so it needs nothing of Vitest.

import { createHash } from "node:crypto";
import { createReadStream, existsSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import KNOWN from "../../models/known.json" with { type: "json" };

export { KNOWN };

/** A known model's own files, which `make test-models` fetches: "smollm2-135m-instruct" or "gpt2". */
export const publishedModel = (name) =>
  fileURLToPath(new URL(`../../downloads/${name}`, import.meta.url));

const commitOf = (text) => createHash("sha1").update(text).digest("hex");

const EXPOSED =
  "X-Repo-Commit,X-Request-Id,X-Error-Code,X-Error-Message,ETag,Accept-Ranges,Content-Range,X-Linked-Size,X-Linked-ETag,RateLimit,RateLimit-Policy";
const ROUTE =
  /^\/(?:(api\/resolve-cache\/models|cdn)\/)?([^/]+\/[^/]+)\/(?:resolve\/)?([^/]+)\/(.+)$/;

/** `files` is a folder's path, or the contents by name. */
function find(files, file) {
  if (typeof files !== "string") {
    const bytes =
      Object.hasOwn(files, file) && files[file] !== undefined && Buffer.from(files[file]);
    return bytes && { size: bytes.length, read: (end) => Readable.from([bytes.subarray(0, end)]) };
  }
  const path = join(files, file);
  const read = (end) => createReadStream(path, { end: end - 1, highWaterMark: 2 ** 20 });
  return existsSync(path) && { size: statSync(path).size, read };
}

async function listen(answer) {
  const server = createServer(answer);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return [server, `http://127.0.0.1:${server.address().port}`];
}

/**
 * It has the known models that `publishedModel` has. Large files come from a second origin, `cdn`.
 *
 * - `add(name, files, { commit, branch, isGated })` publishes a revision, and gives its commit.
 * - `requests` lists what was asked, as `{ method, path, file, headers }`; `downloads` the files that were sent.
 * - `fault` is "offline", "silent", "no-cors", "rate-limit", "down", "login-page", or for weights
 *   alone "cut" or "hang" after a quarter. A function `(file, response)` answers by itself if it returns true.
 * - `isPlain` makes it a mirror on a static host, with no redirects and none of the hub's headers.
 */
export async function startHub() {
  const repositories = new Map();
  const hub = {
    add(name, files, { branch = "main", isGated = false, commit } = {}) {
      const revisions = repositories.get(name.toLowerCase()) ?? new Map();
      commit ??= commitOf(`${name} ${revisions.size}`);
      for (const key of [commit, branch]) revisions.set(key, { commit, files, isGated });
      repositories.set(name.toLowerCase(), revisions);
      return commit;
    },
    reset: () =>
      Object.assign(hub, { fault: undefined, isPlain: false, requests: [], downloads: [] }),
  };

  function answer(request, response) {
    const { method, headers, url: path } = request;
    const [, via, name = "", ...rest] = ROUTE.exec(path.replace(/\?.*/, "")) ?? [];
    const [revision, file] = rest.map(decodeURIComponent);
    const { fault, isPlain } = hub;
    hub.requests.push({ method, path, file, headers });
    if (fault === "silent") return;
    if (fault === "offline") return response.destroy();
    if (fault !== "no-cors")
      response.setHeader(
        "Access-Control-Allow-Origin",
        via === "cdn" ? "*" : (headers.origin ?? "*"),
      );
    const send = (status, own = {}) =>
      response
        .writeHead(status, isPlain ? {} : { "Access-Control-Expose-Headers": EXPOSED, ...own })
        .end();
    if (typeof fault === "function" && fault(file, response)) return;
    if (fault === "rate-limit") return send(429, { RateLimit: '"resolvers";r=0;t=172' });
    if (fault === "down") return send(503);
    if (fault === "login-page")
      return response.writeHead(200, { "Content-Type": "text/html" }).end("<h1>Log in</h1>");

    const revisions = repositories.get(name.toLowerCase());
    if (!revisions)
      return send(isPlain ? 404 : 401, { "X-Error-Message": "Invalid username or password." });
    const { commit, files, isGated } = revisions.get(revision) ?? {};
    if (isGated) return send(401, { "X-Error-Code": "GatedRepo" });
    if (!commit) return send(404, { "X-Error-Code": "RevisionNotFound" });
    const found = find(files, file);
    const ofCommit = { "X-Repo-Commit": commit };
    if (!found) return send(404, { ...ofCommit, "X-Error-Code": "EntryNotFound" });

    const { size, read } = found;
    const isLarge = file.endsWith(".safetensors");
    const place = `${name}/${commit}/${encodeURIComponent(file)}`;
    const tag = `"${commitOf(place)}"`;
    if (!via && !isPlain) {
      response.setHeader("X-Linked-ETag", tag);
      return isLarge
        ? send(302, { ...ofCommit, "X-Linked-Size": size, Location: `${hub.cdn}/cdn/${place}` })
        : send(307, { ...ofCommit, Location: `/api/resolve-cache/models/${place}` });
    }
    response.writeHead(200, {
      "Content-Length": size,
      "Content-Type": isLarge ? "application/octet-stream" : "text/plain; charset=utf-8",
      ...(!isLarge &&
        !isPlain && { "Access-Control-Expose-Headers": EXPOSED, ETag: tag, ...ofCommit }),
    });
    if (method === "HEAD") return response.end();
    hub.downloads.push(file);
    const isPartial = isLarge && (fault === "cut" || fault === "hang");
    const body = read(isPartial ? Math.ceil(size / 4) : size);
    body.pipe(response, { end: !isPartial });
    if (isPartial && fault === "cut") body.on("end", () => response.socket?.end());
    response.on("close", () => body.destroy());
  }

  const [[server, address], [cdnServer, cdn]] = await Promise.all([listen(answer), listen(answer)]);
  for (const [key, { repository, revision }] of Object.entries(KNOWN))
    hub.add(repository, publishedModel(key), { commit: revision });
  const close = () => {
    for (const each of [server, cdnServer]) each.close().closeAllConnections();
  };
  return Object.assign(hub.reset(), { address, host: new URL(address).host, cdn, close });
}
