import { createReadStream } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, normalize } from "node:path";
import { pipeline } from "node:stream/promises";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".mjs": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".xml": "application/xml",
  ".wasm": "application/wasm",
};

/** Where a path's file lies, or else its content. */
export type Find = (path: string) => Promise<string | Buffer> | string;

/** Serves a folder to this computer only. Port 0 takes any free port. */
export async function serveFolder(
  folder: string | Find,
  port = 0,
  headersFor: (path: string) => Record<string, string> = () => ({}),
): Promise<{ server: Server; origin: string }> {
  const server = createServer(async (request, response) => {
    try {
      const { pathname } = new URL(request.url ?? "/", "http://localhost");
      // Normalised while it still starts at the root, so ".." cannot climb out of the folder.
      const path = normalize(decodeURIComponent(pathname.replace(/\/$/, "/index.html")));
      const found = typeof folder === "string" ? join(folder, path) : await folder(path);
      const headers = {
        "Content-Type": TYPES[extname(path)] ?? "application/octet-stream",
        ...headersFor(path),
      };
      if (typeof found !== "string" || extname(path) !== ".gguf") {
        const content = typeof found === "string" ? await readFile(found) : found;
        response.writeHead(200, headers).end(content);
        return;
      }
      // A model is large, and a page asks for its size and age before it downloads one.
      const { size, mtime } = await stat(found);
      response.writeHead(200, {
        "Content-Length": size,
        "Last-Modified": mtime.toUTCString(),
        ...headers,
      });
      if (request.method === "HEAD") response.end();
      else await pipeline(createReadStream(found, { highWaterMark: 2 ** 20 }), response);
    } catch {
      if (!response.headersSent)
        response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found");
    }
  });
  await new Promise<void>((resolve, reject) =>
    server.once("error", reject).listen(port, "127.0.0.1", resolve),
  );
  return { server, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}
