import { createHash } from "node:crypto";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { PRIVATE_FILES } from "../../schemas/manifest.ts";
import { SINGLE_FILE_NEXT } from "../../schemas/out-folder.ts";
import { UserError } from "../../schemas/user-error.ts";
import { renamePatiently } from "../state/rename-patiently.ts";
import { writeFailure } from "../state/write-failure.ts";
import { discard } from "./discard.ts";
import { listFiles } from "./list-files.ts";
import { requirePackaged, SHELL, SINGLE_FILE_PARTS } from "./packaged.ts";
import { siteData } from "./site-data.ts";

/** A browser parses all of the file before it shows anything, and holds it several times over. */
const MOST_MEGABYTES = 100;

/** Writes the site as `<out>/throughline.html`, whole or not at all, and returns that path. */
export async function writeSingleFile(outFolder: string, digest: string, most = MOST_MEGABYTES): Promise<string> {
  requirePackaged(SINGLE_FILE_PARTS, "page.js");
  const path = join(outFolder, "throughline.html");
  const next = join(outFolder, SINGLE_FILE_NEXT);
  try {
    await writeFile(next, limited(page(outFolder, digest), most), { flush: true });
    await renamePatiently(next, path);
  } catch (error) {
    throw writeFailure(path, error);
  } finally {
    await discard(next);
  }
  return path;
}

async function* limited(pieces: AsyncIterable<string>, megabytes: number): AsyncIterable<string> {
  let size = 0;
  for await (const piece of pieces) {
    size += Buffer.byteLength(piece);
    if (size > megabytes * 1e6) {
      throw new UserError(
        `This site does not fit in a single file, which holds at most ${megabytes} MB.`,
        'Use `throughline serve`, or publish the folder `site`. A build with `"storeSource": false` is much smaller.',
      );
    }
    yield piece;
  }
}

/** All that comes from the estate is written in Base64, which cannot end the element that holds it. */
async function* page(outFolder: string, digest: string): AsyncIterable<string> {
  const part = (name: string): Promise<string> => readFile(join(SINGLE_FILE_PARTS, name), "utf8");
  const [loader, script, style] = await Promise.all([part("loader.js"), part("page.js"), part("page.css")]);
  const policy = [
    "default-src 'none'",
    `script-src ${hashOf(loader)} ${hashOf(script)}`,
    `style-src ${hashOf(style)}`,
    "worker-src blob:",
    "font-src data:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  yield `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="referrer" content="no-referrer">
<link rel="icon" href="data:image/svg+xml;base64,${await readFile(join(SHELL, "icon.svg"), "base64")}">
<title>throughline</title>
</head>
<body>
<div id="app"></div>
<p id="unstarted">Opening… If this stays, open the file in a current browser, with JavaScript on.</p>
<template id="licences">${escaped(await readFile(join(SHELL, "licences.txt"), "utf8"))}</template>
`;
  yield packed('id="packed-style"', style);
  yield packed('id="packed-script"', script);
  const snapshot = join(outFolder, "snapshots", digest);
  for (const path of await listFiles(snapshot)) {
    if (PRIVATE_FILES.includes(path)) continue;
    yield packed(`data-path="${escaped(`${digest}/${path}`)}"`, await readFile(join(snapshot, path)));
  }
  for (const [path, content] of await siteData(outFolder, digest))
    yield packed(`data-path="${escaped(path)}"`, content);
  yield `<script>${loader}</script>\n</body>\n</html>\n`;
}

async function packed(attribute: string, content: string | Uint8Array): Promise<string> {
  const text = (await promisify(gzip)(content)).toString("base64");
  return `<script type="text/plain" ${attribute}>${text}</script>\n`;
}

function hashOf(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
}
