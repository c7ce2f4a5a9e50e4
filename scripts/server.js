// A static file server for one folder.
import { createReadStream, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".webmanifest": "application/manifest+json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".webp": "image/webp",
};

function find(folder, address) {
  try {
    // Normalising an absolute path drops every `..` that would leave the folder.
    const path = normalize(`/${decodeURIComponent(new URL(address, "http://localhost").pathname)}`);
    const file = join(folder, path.replace(/[\\/]$/, "/index.html"));
    return statSync(file).isFile() ? file : undefined;
  } catch {
    return undefined;
  }
}

export const serveFolder = (folder) => (request, response) => {
  const file = find(folder, request.url);
  if (!file) return response.writeHead(404).end("Not found");
  response.writeHead(200, {
    "content-type": TYPES[extname(file)] ?? "text/plain; charset=utf-8",
    "cache-control": "no-cache",
  });
  createReadStream(file)
    .on("error", () => response.destroy())
    .pipe(response);
};

/** Gives the listening server. Port 0 takes any free one. */
export const listen = (handler, port = 0, host = "127.0.0.1") =>
  new Promise((resolve, reject) => {
    const server = createServer(handler).on("error", reject);
    server.listen(port, host, () => resolve(server));
  });
