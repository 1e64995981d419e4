// Usage: serve.ts FOLDER PORT

import { serveFolder } from "./static-server.ts";

const [folder = "dist", port = "8000"] = process.argv.slice(2);

const { origin } = await serveFolder(folder, Number(port)).catch((error) => {
  if (error.code !== "EADDRINUSE") throw error;
  console.log(`Port ${port} is taken, so another is used.`);
  return serveFolder(folder);
});

console.log(
  `\nThe lesson:       ${origin}/\nThe widget alone: ${origin}/tokenstep.html\nPress Ctrl+C to stop.`,
);
