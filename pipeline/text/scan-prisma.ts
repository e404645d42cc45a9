// Prisma's schema language has one field or attribute to a line, so it is read by lines.
import type { PrismaField, PrismaFile, PrismaModel } from "../../schemas/prisma-facts.ts";

interface Line {
  readonly text: string;
  readonly line: number;
}

const BLOCK = /^(\s*(model|view|datasource|generator|enum|type)\s+)(\w+)\s*\{/;
const FIELD = /^(\s*)((\w+)\s+)(\w+)/;
const STRING_OR_COMMENT = /("(?:[^"\\]|\\.)*")|\/\/.*/g;

export function scanPrisma(text: string): PrismaFile {
  const lines = text
    .split("\n")
    .map((it, index): Line => ({ text: it.replaceAll(STRING_OR_COMMENT, "$1"), line: index + 1 }));
  const models: PrismaModel[] = [];
  let provider: string | undefined;
  const starts = lines.filter((it) => BLOCK.test(it.text));
  for (const [index, { text: header, line }] of starts.entries()) {
    const [, before = "", keyword, name = ""] = BLOCK.exec(header) ?? [];
    const rest = lines.slice(line, (starts[index + 1]?.line ?? Infinity) - 1);
    const end = rest.findIndex((it) => /^\s*\}/.test(it.text));
    const body = end < 0 ? rest : rest.slice(0, end);
    if (keyword === "datasource")
      provider = /provider\s*=\s*"(\w+)"/.exec(body.map((it) => it.text).join("\n"))?.[1] ?? "";
    if (keyword !== "model" && keyword !== "view") continue;
    const tokens = tokensOf(body.flatMap((it) => (/^\s*@@/.test(it.text) ? [it.text] : [])).join(" "));
    models.push({
      kind: keyword === "view" ? "view" : "table",
      name,
      table: { schema: nameIn(tokens, "@@schema"), name: nameIn(tokens, "@@map") ?? name },
      line,
      column: before.length + 1,
      endLine: line + end + 1,
      fields: body.flatMap(fieldOn),
      tokens,
    });
  }
  return { provider, models, lines: lines.length };
}

function fieldOn({ text, line }: Line): PrismaField[] {
  const [, indent = "", head = "", name, type] = FIELD.exec(text) ?? [];
  if (!name || !type) return [];
  const tokens = tokensOf(text);
  return [
    {
      name,
      columnName: nameIn(tokens, "@map") ?? name,
      type,
      line,
      column: indent.length + 1,
      typeColumn: indent.length + head.length + 1,
      relation: nameIn(tokens, "@relation"),
      isForeignKey: /@relation\(.*\bfields ?:/.test(tokens),
      tokens,
    },
  ];
}

function tokensOf(text: string): string {
  return text.trim().replaceAll(/\s+/g, " ");
}

/** An attribute's first argument, or the one called `name`. */
function nameIn(tokens: string, attribute: string): string | undefined {
  return new RegExp(`${attribute}\\( ?(?:[^)]*?\\bname ?: ?)?"([^"]*)"`).exec(tokens)?.[1];
}

/** Empties the addresses of a data source, also those in comments, and keeps every line where it is. */
export function withoutConnections(text: string): string {
  return text
    .replaceAll(/^([\t /]*\w*url[\t ]*=[\t ]*)"(?:[^"\\\n]|\\.)*"?/gim, '$1""')
    .replaceAll(/\b(?:postgres(?:ql)?|mysql|sqlserver|mongodb(?:\+srv)?|prisma(?:\+postgres)?):\/\/[^"\n]*/g, "");
}
