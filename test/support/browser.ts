import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Browser } from "playwright-core";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome.exe"];

const { THROUGHLINE_CHROMIUM: named, PATH = "" } = process.env;
const executablePath =
  named || NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

const NOT_FOUND = "Chromium was not found. Put it on PATH, or name it in THROUGHLINE_CHROMIUM.";

/** Why browser tests are skipped, if they are. Where no skip is allowed they run, and fail for the same reason. */
export const whyNoBrowser = executablePath || process.env.THROUGHLINE_NO_SKIP === "1" ? undefined : NOT_FOUND;

export async function launchBrowser(): Promise<Browser> {
  if (!executablePath) throw new Error(NOT_FOUND);
  // Without a graphics card, WebGL needs the software renderer.
  return chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic"] });
}
