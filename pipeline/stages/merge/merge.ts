import type { BoundCache } from "../../../schemas/bound-cache.ts";
import type { BoundEstate } from "../../../schemas/bound.ts";
import type { Config } from "../../../schemas/config.ts";
import type { Estate } from "../../../schemas/estate.ts";
import type { Facts } from "../../../schemas/facts.ts";
import { bindCSharp } from "./csharp/bind-csharp.ts";
import { bindPrisma } from "./prisma/bind-prisma.ts";
import { bindSql } from "./sql/bind-sql.ts";

/** Binds each language, and joins them in a fixed order. */
export function merge(estate: Estate, facts: Facts, config: Config): BoundEstate {
  return startMerge(estate, facts, config)(facts.scripts);
}

/** Binds all but the scripts, which may still be in extraction. What it returns joins them in. */
export function startMerge(
  estate: Estate,
  facts: Omit<Facts, "scripts">,
  config: Config,
  cache?: BoundCache,
): (scripts: BoundEstate) => BoundEstate {
  const sql = bindSql(estate, facts.sql, config);
  const [csharp, prisma] = [bindCSharp(estate, facts.csharp, cache), bindPrisma(estate, facts.prisma, sql)];
  return (scripts) => {
    const parts = [csharp, scripts, sql, prisma];
    return {
      projects: parts.flatMap((part) => part.projects),
      files: parts.flatMap((part) => part.files),
      diagnostics: parts.flatMap((part) => part.diagnostics),
    };
  };
}
