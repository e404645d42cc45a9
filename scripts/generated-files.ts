import { format, resolveConfig } from "prettier";
import { z } from "zod";
import { type Column, columnsOf, TABLE_NAMES } from "../schemas/columns.ts";
import { Config } from "../schemas/config.ts";
import { PRIVATE_FILES } from "../schemas/manifest.ts";
import { type TableName, TABLES } from "../schemas/tables.ts";

/** The files that derive from the zod schemas, by path in the project. A test holds them up to date. */
export async function generatedFiles(): Promise<Map<string, string>> {
  const options = await resolveConfig(new URL(import.meta.url));
  const schema = {
    title: "throughline configuration",
    ...z.toJSONSchema(Config, { target: "draft-7", override: eitherSource }),
  };
  const files = new Map([
    ["schemas/throughline.schema.json", JSON.stringify({ ...schema, allowComments: true, allowTrailingCommas: true })],
    ["docs/tables.md", [TABLES_INTRODUCTION, ...TABLE_NAMES.map(tableSection)].join("\n")],
  ]);
  for (const [filepath, text] of files) files.set(filepath, await format(text, { ...options, filepath }));
  return files;
}

/** Zod cannot translate a refinement, so a repository's "folder or URL" is restated. */
function eitherSource({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  if (!jsonSchema.properties?.url || !jsonSchema.properties.folder) return;
  jsonSchema.oneOf = [{ required: ["folder"] }, { required: ["url"] }];
  jsonSchema.dependencies = { ref: ["url"] };
}

const PRIVATE_TABLES = PRIVATE_FILES.map((file) => `\`${file.replace(".parquet", "")}\``).join(", ");

const TABLES_INTRODUCTION = `<!-- Generated from schemas/ by \`npm run generate\`. -->

# Tables

A snapshot is the folder \`output/snapshots/<digest>\`, and \`output/latest.json\` names the current one. Each table below is
a Snappy-compressed Parquet file in it, \`<name>.parquet\`. \`manifest.json\` lists every file with its SHA-256, the row
counts, the repositories' commits and each stage's status; the digest is the manifest's own SHA-256. A site's copy
leaves out the tables that name people: ${PRIVATE_TABLES}.

Query the tables with \`throughline sql\`, or with any tool that reads Parquet:

\`\`\`sh
throughline sql "SELECT s.name, count(*) AS writers FROM edges e JOIN symbols s ON s.symbol = e.target WHERE e.relation = 'writes' GROUP BY ALL"
\`\`\`

Row numbers (\`file\`, \`symbol\`, \`edge\`) join the tables, and hold only inside one snapshot. Across snapshots, use
\`symbols.id\`. Row numbers start at 0, and lines and columns at 1. "By" names the order of a table's rows.
`;

function tableSection(name: TableName): string {
  const header = ["| Column | Type | Meaning |", "| --- | --- | --- |"];
  return [`## ${name}`, "", TABLES[name].description, "", ...header, ...columnsOf(name).map(columnRow), ""].join("\n");
}

function columnRow({ name, type, nullable, description, values }: Column): string {
  const choices = values.length > 0 ? ` One of ${values.map((value) => `\`${value}\``).join(", ")}.` : "";
  return `| \`${name}\` | ${type}${nullable ? ", or null" : ""} | ${description}${choices} |`;
}
