import type { SqlName } from "../../../../../schemas/sql-facts.ts";
import { snakeCase } from "../../../../text/snake-case.ts";
import { type Call, type Code, type CodeSymbol, stringsOf, symbolsIn, type Value } from "../../plugin.ts";
import { returnedIn } from "./returned-in.ts";

const RELATIONS = ["OneToOne", "OneToMany", "ManyToOne", "ManyToMany"];

export function typeormDecorators(code: Code, symbol: CodeSymbol, ...names: readonly string[]): Call[] {
  if (!symbol.attributes?.some(({ type }) => type.library === "typeorm")) return [];
  return code.attributes(symbol, ...names).filter(({ library }) => library === "typeorm");
}

/** Each entity's table. A child entity shares its parent's. */
export function typeormEntities(code: Code): Map<CodeSymbol, SqlName> {
  const tables = new Map<CodeSymbol, SqlName>();
  for (const type of code.classes) {
    for (const call of typeormDecorators(code, type, "Entity", "ViewEntity")) {
      const option = (key: string): string[] =>
        stringsOf([...call.arg(0), ...call.arg(1)].flatMap((it) => (it.kind === "object" ? it.get(key) : [])));
      const [name = snakeCase(type.name)] = [...stringsOf(call.arg(0)), ...option("name")];
      tables.set(type, { name, schema: option("schema")[0], database: option("database")[0] });
    }
  }
  for (const type of tables.size > 0 ? code.classes : []) {
    if (typeormDecorators(code, type, "ChildEntity").length === 0) continue;
    const [shared] = code.hierarchy.lineage(type).flatMap((it) => tables.get(it) ?? []);
    if (shared) tables.set(type, shared);
  }
  return tables;
}

/** The entities at the far end of an entity's relations: of the one with this name, or of all. */
export function relatedTo(entity: CodeSymbol, name: string | undefined, code: Code): CodeSymbol[] {
  return code.hierarchy
    .membersOf(entity)
    .filter((member) => name === undefined || member.name === name)
    .flatMap((member) => typeormDecorators(code, member, ...RELATIONS))
    .flatMap((call) => symbolsIn(returnedIn(call.arg(0), code)));
}

/** The entities that `relations` loads, whether it lists paths or nests objects. */
export function loadedBy(relations: Value, entity: CodeSymbol, code: Code, depth: number = 0): CodeSymbol[] {
  if (depth > 8) return [];
  return relations.flatMap((atom): CodeSymbol[] => {
    if (atom.kind === "array") return loadedBy(atom.items().flat(), entity, code, depth + 1);
    if (atom.kind === "object")
      return atom
        .names()
        .flatMap((name) =>
          relatedTo(entity, name, code).flatMap((it) => [it, ...loadedBy(atom.get(name), it, code, depth + 1)]),
        );
    const path = [entity];
    for (const name of stringsOf([atom])[0]?.split(".") ?? [])
      path.push(...relatedTo(path.at(-1) ?? entity, name, code));
    return path.slice(1);
  });
}
