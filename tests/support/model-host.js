import { createServer } from "node:http";
import { afterAll, beforeEach } from "vitest";

/** Another site, whose every address has `bytes`. A test sets what else it says and does. */
export async function useModelHost(bytes) {
  const host = {};
  beforeEach(() => {
    Object.assign(host, {
      bytes,
      size: undefined,
      statesSize: true,
      headers: { "Last-Modified": "Mon, 01 Jun 2026 00:00:00 GMT" },
      /** "silent" answers nothing, "hang" and "cut" a quarter of the file. */
      fault: undefined,
      gets: 0,
      rangeBytes: 0,
    });
  });
  const server = createServer((request, response) => {
    const { bytes, size = bytes.length, fault } = host;
    if (fault === "silent") return;
    const headers = {
      "Access-Control-Allow-Origin": "*",
      "Access-Control-Expose-Headers": "Accept-Ranges, ETag",
      ...host.headers,
    };
    const [, first, last] = /(\d+)-(\d+)/.exec(request.headers.range) ?? [];
    if (first) {
      const piece = bytes.subarray(Number(first), Number(last) + 1);
      const range = `bytes ${first}-${Number(first) + piece.length - 1}/${size}`;
      host.rangeBytes += piece.length;
      return response.writeHead(206, { ...headers, "Content-Range": range }).end(piece);
    }
    response.writeHead(200, { ...headers, ...(host.statesSize && { "Content-Length": size }) });
    if (request.method === "HEAD") return response.end();
    host.gets++;
    if (!fault) return response.end(bytes);
    response.write(bytes.subarray(0, size / 4), () => fault === "cut" && response.destroy());
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  afterAll(() => server.close().closeAllConnections());
  host.address = (name) => `http://127.0.0.1:${server.address().port}/${name}.gguf`;
  return host;
}
