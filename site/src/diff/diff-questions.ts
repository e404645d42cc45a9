import { summariseDiff } from "../../../pipeline/report/diff/summarise-diff.ts";
import type { Snapshot } from "../../../pipeline/snapshot/snapshot.ts";
import { Diff, DIFF_FORMAT } from "../../../schemas/answers/diff.ts";
import { CHANGE_FILE, ChangeFile, DIFF_FILE, DiffFile, type DiffSummary } from "../../../schemas/site-pages.ts";
import { UserError } from "../../../schemas/user-error.ts";
import { readSiteJson } from "../worker/site-files.ts";

export const DIFF_QUESTIONS = {
  lastChange: async (): Promise<ChangeFile> => ChangeFile.parse(await readSiteJson(CHANGE_FILE)),
  lastDiff: async (): Promise<DiffFile> => DiffFile.parse(await readSiteJson(DIFF_FILE)),
  diffInFile,
};

export interface Report {
  readonly diff: Diff;
  readonly summary: DiffSummary;
}

async function diffInFile(_: Snapshot, file: File): Promise<Report> {
  const refusal = (why: string, fix = "Choose a file that holds the output of throughline diff --json."): UserError =>
    new UserError(`${file.name} ${why}.`, fix);
  const json = await readText(file)
    .then((text): unknown => JSON.parse(text))
    .catch(() => Promise.reject(refusal("is not JSON")));
  const format = typeof json === "object" && json !== null && "format" in json ? json.format : undefined;
  if (typeof format === "number" && format > DIFF_FORMAT) {
    const why = `has format ${format}, and this site reads format ${DIFF_FORMAT}`;
    throw refusal(why, "Upgrade the throughline that writes this site.");
  }
  const { data: diff, error } = Diff.safeParse(json);
  if (!diff) throw refusal(`is not a diff: it has no valid "${error.issues[0]?.path.join(".") || "content"}"`);
  return { diff, summary: summariseDiff(diff) };
}

/** Windows PowerShell writes redirected output as UTF-16. */
async function readText(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
}
