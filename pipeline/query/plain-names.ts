// The forms in which names of routes and SQL objects compare.
import type { SymbolKind } from "../../schemas/vocabulary.ts";

const SQL_KINDS: ReadonlySet<SymbolKind> = new Set([
  "procedure",
  "sql_function",
  "sql_type",
  "table",
  "column",
  "view",
  "trigger",
  "synonym",
]);

export function isSqlKind(kind: SymbolKind): boolean {
  return SQL_KINDS.has(kind);
}

/** `[dbo].[Order]` is `order`. */
export function plainSqlName(name: string): string {
  return name
    .toLowerCase()
    .replace(/[[\]"`]/g, "")
    .replace(/^dbo\./, "");
}

export interface PlainRoute {
  readonly verb: string | null;
  readonly path: string;
}

/** `POST /Orders/{id:int}/` and `post orders/:key` are both `post` and `orders/{}`. */
export function plainRoute(name: string): PlainRoute {
  const lower = name.toLowerCase();
  const verb = /^([a-z]+|\*|\{\})\s+/.exec(lower);
  const path = lower
    .slice(verb?.[0].length)
    .replace(/\{[^/]*\}|(?<=^|\/):\w+\??/g, "{}")
    .replace(/\?.*/, "")
    .replace(/^\/|\/$/g, "");
  return { verb: verb?.[1] ?? null, path };
}

/** A verb may be left out or unknown, and a route may answer to any. */
export function verbsFit(asked: string | null, served: string | null): boolean {
  return asked === null || asked === "{}" || served === "any" || asked === served;
}
