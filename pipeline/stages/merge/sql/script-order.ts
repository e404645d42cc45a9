import type { FileKey } from "../../../../schemas/estate.ts";
import { baseName } from "../../../text/base-name.ts";
import { compareText } from "../../../text/compare-text.ts";
import { folderOf } from "../../../text/folder-of.ts";

const UNDO_FILE = /^U\d.*__|(^|[._-])(down|undo|rollback)\.sql$|\d[._-](down|undo|rollback)[._-]/i;
const UNDO_FOLDER = /^(down|undo|rollbacks?|revert)$/i;
const VERSION_FOLDER = /^v?\d/i;

/** The folder that holds a series, also where each step has a folder of its own. */
export function seriesOf(file: FileKey): string {
  const folder = folderOf(file);
  return folder.includes("/") && VERSION_FOLDER.test(baseName(folder)) ? folderOf(folder) : folder;
}

/** A step of a series carries a number, or is one of Flyway's repeatable scripts. Other scripts have no order. */
export function isMigration(file: FileKey): boolean {
  return /^(\d|[vb]\d.*__|r__)|\d{3}/i.test(baseName(file)) || seriesOf(file) !== folderOf(file);
}

export function undoesMigration(file: FileKey): boolean {
  return (
    UNDO_FILE.test(baseName(file)) ||
    file
      .split("/")
      .slice(1, -1)
      .some((folder) => UNDO_FOLDER.test(folder))
  );
}

/** Numbers compare by value, so that `V2__` precedes `V2.1__` and `V10__`; repeatable scripts come last. */
export function compareMigrations(a: FileKey, b: FileKey): number {
  return compareText(sortKey(a), sortKey(b)) || compareText(a, b);
}

function sortKey(file: FileKey): string {
  const padded = file.toLowerCase().replaceAll(/\d+/g, (digits) => digits.padStart(20, "0"));
  return (/^r__/i.test(baseName(file)) ? "1" : "0") + padded.replaceAll("__", " ");
}
