import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, normalize } from "node:path";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".mjs": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".xml": "application/xml",
  ".wasm": "application/wasm",
};

/** Serves a folder to this computer only. Port 0 takes any free port. */
export async function serveFolder(
  folder: string,
  port = 0,
  headersFor: (path: string) => Record<string, string> = () => ({}),
): Promise<{ server: Server; origin: string }> {
  const server = createServer(async (request, response) => {
    try {
      const { pathname } = new URL(request.url ?? "/", "http://localhost");
      // Normalised while it still starts at the root, so ".." cannot climb out of the folder.
      const path = normalize(decodeURIComponent(pathname.replace(/\/$/, "/index.html")));
      const content = await readFile(join(folder, path));
      const type = TYPES[extname(path)] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type, ...headersFor(path) }).end(content);
    } catch {
      response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found");
    }
  });
  await new Promise<void>((resolve, reject) =>
    server.once("error", reject).listen(port, "127.0.0.1", resolve),
  );
  return { server, origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}
