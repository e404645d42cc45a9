import type { Diagnostic, Estate, FileKey } from "../../../../schemas/estate.ts";
import type { SqlDialect, SqlFacts, SqlScript } from "../../../../schemas/sql-facts.ts";
import type { RunJob } from "../job.ts";
import type { SqlInput } from "./worker-entry.ts";

type Script = SqlFacts["scripts"][number];

export async function extractSql(estate: Estate, runJob: RunJob): Promise<SqlFacts> {
  const results = await Promise.all(
    estate.files
      .filter(({ language }) => language === "sql")
      .map(async ({ key: file, hash, text }): Promise<Script | Diagnostic> => {
        try {
          const input = (): SqlInput => ({ text });
          return { file, script: await runJob<SqlScript>({ extractor: "sql", key: hash, input }) };
        } catch (error) {
          const cause = error instanceof Error ? error.message : String(error);
          return { file, line: null, code: "extract_failed", message: `The script could not be read: ${cause}` };
        }
      }),
  );
  const read = results.filter((result) => "script" in result);
  const diagnostics = results.filter((result) => "code" in result);
  const dialects = dialectsByFolder(read);
  const scripts: Script[] = [];
  for (const { file, script } of read) {
    const dialect = script.dialect ?? dialectAround(file, dialects);
    if (dialect === "T-SQL") {
      scripts.push({ file, script });
      diagnostics.push(...script.diagnostics.map((diagnostic) => ({ file, ...diagnostic })));
    } else {
      const message = `Skipped: ${script.dialect ? "it is" : "the scripts around it are"} in ${dialect}, and only T-SQL scripts are read.`;
      diagnostics.push({ file, line: null, code: "other_dialect", message });
    }
  }
  return { scripts, diagnostics };
}

/** T-SQL wins in a folder that holds several dialects. */
function dialectsByFolder(scripts: readonly Script[]): ReadonlyMap<string, SqlDialect> {
  const dialects = new Map<string, SqlDialect>();
  for (const { file, script } of scripts) {
    if (!script.dialect) continue;
    for (const folder of foldersOf(file)) {
      if (script.dialect === "T-SQL" || !dialects.has(folder)) dialects.set(folder, script.dialect);
    }
  }
  return dialects;
}

/** A script in plain SQL goes with its neighbours: half of a series of migrations would give a wrong schema. */
function dialectAround(file: FileKey, dialects: ReadonlyMap<string, SqlDialect>): SqlDialect {
  const nearest = foldersOf(file).find((folder) => dialects.has(folder));
  return dialects.get(nearest ?? "") ?? "T-SQL";
}

/** Innermost first, up to the repository. */
function foldersOf(file: FileKey): string[] {
  const segments = file.split("/");
  return segments.slice(1).map((_, index) => segments.slice(0, -1 - index).join("/"));
}
