import type { BoundEstate } from "../../../schemas/bound.ts";
import type { Config } from "../../../schemas/config.ts";
import type { Estate } from "../../../schemas/estate.ts";
import type { Facts } from "../../../schemas/facts.ts";
import { bindCSharp } from "./csharp/bind-csharp.ts";
import { bindPrisma } from "./prisma/bind-prisma.ts";
import { bindSql } from "./sql/bind-sql.ts";

/** Binds each language, and joins them in a fixed order. */
export function merge(estate: Estate, facts: Facts, config: Config): BoundEstate {
  const sql = bindSql(estate, facts.sql, config);
  const parts = [bindCSharp(estate, facts.csharp), facts.scripts, sql, bindPrisma(estate, facts.prisma, sql)];
  return {
    projects: parts.flatMap((part) => part.projects),
    files: parts.flatMap((part) => part.files),
    diagnostics: parts.flatMap((part) => part.diagnostics),
  };
}
