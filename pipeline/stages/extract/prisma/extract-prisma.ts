import type { Estate } from "../../../../schemas/estate.ts";
import type { PrismaFacts } from "../../../../schemas/prisma-facts.ts";
import { scanPrisma } from "../../../text/scan-prisma.ts";

/** Schemas are few and small, so reading one costs less than a job would. A generated client holds a copy of its own. */
export function extractPrisma({ files }: Estate): PrismaFacts {
  return files
    .filter(({ language }) => language === "prisma")
    .filter(({ path }) => !/(^|\/)(generated|\.prisma)\//.test(path))
    .map(({ key, text }) => ({ file: key, schema: scanPrisma(text) }));
}
