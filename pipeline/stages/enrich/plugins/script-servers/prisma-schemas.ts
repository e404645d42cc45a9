import type { PrismaModel } from "../../../../../schemas/prisma-facts.ts";
import type { SqlName } from "../../../../../schemas/sql-facts.ts";
import { scanPrisma } from "../../../../text/scan-prisma.ts";
import { type Code, type CodeSymbol, groupBy, memoize } from "../../plugin.ts";

type CodeFile = CodeSymbol["file"];

export interface PrismaSchema {
  readonly project: CodeFile["project"];
  /** The tables that it declares itself; T-SQL declares the rest. */
  readonly own: ReadonlySet<string>;
  /** By the client's name for each: `OrderLine` is `orderLine`. */
  readonly models: ReadonlyMap<string, PrismaModel>;
}

export function delegateName(model: string): string {
  return model.charAt(0).toLowerCase() + model.slice(1);
}

export function tableOf({ table }: PrismaModel, { project, own }: PrismaSchema): SqlName {
  return own.has(table.name) ? { ...table, database: project.database?.name } : table;
}

/** Gives the schemas that a file's client may have been generated from, likeliest first. */
export function prismaSchemas(code: Code): ((file: CodeFile) => readonly PrismaSchema[]) | undefined {
  const files = code.symbols.files.filter(({ source, isTest }) => source.language === "prisma" && !isTest);
  if (files.length === 0) return undefined;
  const schemas = [...groupBy(files, ({ project }) => project)].map(([project, parts]): PrismaSchema => {
    const models = parts.flatMap(({ source }) => scanPrisma(source.text).models).toReversed();
    const own = new Set(
      parts.flatMap(({ bound }) => bound.declarations.filter(({ kind }) => kind !== "column").map(({ name }) => name)),
    );
    return { project, own, models: new Map(models.map((model) => [delegateName(model.name), model])) };
  });
  return memoize((file: CodeFile) => {
    const visible = [...code.projects.closure(file.project)];
    const nearness = ({ project: { repo, folder } }: PrismaSchema): number => {
      const path = `${repo}/${folder}/`;
      const isVisible = visible.some((it) => path.startsWith(`${it.repo}/${it.folder}${it.folder && "/"}`));
      return (isVisible ? 1000 : 0) + sharedFolders(path, file.source.key);
    };
    return schemas.filter((it) => nearness(it) > 0).toSorted((a, b) => nearness(b) - nearness(a));
  });
}

function sharedFolders(a: string, b: string): number {
  const [first, second] = [a.split("/"), b.split("/")];
  const index = first.findIndex((folder, at) => folder !== second[at]);
  return index < 0 ? first.length : index;
}
