import { extractSql } from "../../../../pipeline/stages/extract/sql/extract-sql.ts";
import { bindSql } from "../../../../pipeline/stages/merge/sql/bind-sql.ts";
import type { Config } from "../../../../schemas/config.ts";
import { estateOf, type Files, runJob } from "../../../support/estate.ts";

const short = (id: string) => id.replace(/^sql /, "");

/** An estate's SQL, bound, with each kind of result as sorted lines. */
export async function boundSql(files: Files, config: Config = {}) {
  const estate = estateOf(files, config);
  const bound = bindSql(estate, await extractSql(estate, runJob), config);
  const declared = bound.files.flatMap(({ file, declarations }) => declarations.map((it) => ({ ...it, file })));
  const lines = (kinds: (kind: string) => boolean) =>
    declared
      .filter(({ kind }) => kinds(kind))
      .map(({ id, file, line }) => `${short(id)} ${file}:${line}`)
      .toSorted();
  return {
    bound,
    declared,
    objects: lines((kind) => kind !== "file" && kind !== "column"),
    columns: lines((kind) => kind === "column"),
    uses: bound.files
      .flatMap(({ uses }) => uses)
      .map(({ from, relation, target, confidence }) =>
        `${short(from)} ${relation} ${short(target)} ${confidence ?? ""}`.trim(),
      )
      .toSorted(),
    unresolved: bound.files.flatMap(({ unresolved }) => unresolved.map(({ name }) => name)).toSorted(),
    diagnostics: bound.diagnostics.map(({ file, line, code }) => `${code} ${file}:${line}`).toSorted(),
  };
}
