import type { BoundEstate } from "./bound.ts";
import type { CSharpFacts } from "./csharp-facts.ts";
import type { PrismaFacts } from "./prisma-facts.ts";
import type { SqlFacts } from "./sql-facts.ts";

/** What extract yields and merge reads. */
export interface Facts {
  readonly csharp: CSharpFacts;
  /** The TypeScript checker binds as it extracts. */
  readonly scripts: BoundEstate;
  readonly sql: SqlFacts;
  readonly prisma: PrismaFacts;
}
