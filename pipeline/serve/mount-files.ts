import { type FileHandle, open, realpath, stat } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { extname, join, sep } from "node:path";
import { pipeline } from "node:stream/promises";
import { TWIN } from "../../schemas/site.ts";
import { errorCode } from "../sources/error-code.ts";
import { acceptsBrotli, listsTag, rangeIn } from "./negotiate.ts";
import { refuse } from "./refuse.ts";
import type { Mount } from "./start-server.ts";

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".txt": "text/plain; charset=utf-8",
  ".woff2": "font/woff2",
  ".svg": "image/svg+xml",
};

/** The shell's assets and a snapshot's files change their path when they change. */
const HASHED = /\/assets\/[^/]+[.-][\w-]{8}\.\w+$|\/data\/[0-9a-f]{64}\//;

/** A site is replaced by two renames, each of which can spoil one try. */
const TRIES = 3;

interface Opened {
  readonly file: FileHandle;
  readonly type: string;
  readonly isEncoded: boolean;
}

/** The files in `folder`, and nothing outside it. One that moves is given as a function. */
export function mountFiles(folder: string | (() => string)): Mount {
  const place = typeof folder === "string" ? (): string => folder : folder;
  return { methods: ["GET", "HEAD"], route: (request, response) => sendFile(place, request, response) };
}

async function sendFile(folder: () => string, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const { headers } = request;
  const wanted = request.url!.split("?", 1)[0]!.replace(/\/$/, "/index.html");
  // A range counts plain bytes: a part of a Brotli stream cannot be decoded.
  const mayEncode = headers.range === undefined && acceptsBrotli(headers["accept-encoding"]);
  let opened: Opened | undefined;
  for (let tries = 0; !opened && tries < TRIES; tries++) opened = await openFile(folder(), wanted, mayEncode);
  if (!opened) return refuse(response, { status: 404 });

  const { file, type, isEncoded } = opened;
  try {
    // Of the open file, since a build may just have replaced the site.
    const { size, mtimeMs } = await file.stat();
    const tag = `"${size}-${mtimeMs}${isEncoded ? "-br" : ""}"`;
    const caching = {
      ETag: tag,
      Vary: "Accept-Encoding",
      "Cache-Control": HASHED.test(wanted) ? "private, max-age=31536000, immutable" : "no-cache",
    };
    if (listsTag(headers["if-none-match"], tag)) return void response.writeHead(304, caching).end();
    const range = (headers["if-range"] ?? tag) === tag ? rangeIn(headers.range, size) : undefined;
    if (range === "unsatisfiable") {
      return refuse(response, { status: 416, headers: { "Content-Range": `bytes */${size}` } });
    }
    response.writeHead(range ? 206 : 200, {
      ...caching,
      "Accept-Ranges": "bytes",
      "Content-Type": type,
      "Content-Length": range ? range.end - range.start + 1 : size,
      ...(isEncoded && { "Content-Encoding": "br" }),
      ...(range && { "Content-Range": `bytes ${range.start}-${range.end}/${size}` }),
    });
    if (request.method === "HEAD") response.end();
    else await pipeline(file.createReadStream({ ...range, autoClose: false }), response);
  } finally {
    await file.close();
  }
}

async function openFile(folder: string, wanted: string, mayEncode: boolean): Promise<Opened | undefined> {
  const plain = await locate(folder, wanted);
  if (!plain) return undefined;
  const twin = mayEncode ? await locate(folder, wanted + TWIN) : undefined;
  const isEncoded = twin !== undefined && twin.size < plain.size;
  const type = CONTENT_TYPES[extname(plain.path)] ?? "application/octet-stream";
  try {
    return { file: await open(isEncoded ? twin.path : plain.path), type, isEncoded };
  } catch (error) {
    if (errorCode(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** Compares real paths, so that neither `..` nor a link leads out of the folder. */
async function locate(folder: string, wanted: string): Promise<{ path: string; size: number } | undefined> {
  try {
    const root = await realpath(folder);
    const path = await realpath(join(root, decodeURIComponent(wanted)));
    const stats = await stat(path);
    return path.startsWith(root + sep) && stats.isFile() ? { path, size: stats.size } : undefined;
  } catch {
    return undefined;
  }
}
