// A few answers depend on whether a name is declared anywhere in the estate, seen or not. A file notes those that it
// asks for, so that a new member in one project does not cost every other project its stored files.
import type { Context } from "./context.ts";
import type { SymbolTable } from "./model.ts";

type Declared = "nowhere" | "member" | "extension";

export type Assumptions = readonly (readonly [name: string, as: Declared])[];

function declaredAs({ memberNames, extensionNames }: SymbolTable, name: string): Declared {
  return extensionNames.has(name) ? "extension" : memberNames.has(name) ? "member" : "nowhere";
}

export function askDeclared({ table, output }: Context, name: string): Declared {
  output.asked.add(name);
  return declaredAs(table, name);
}

export function assumptionsOf(asked: ReadonlySet<string>, table: SymbolTable): Assumptions {
  return Array.from(asked, (name) => [name, declaredAs(table, name)]);
}

export function stillHold(assumed: Assumptions, table: SymbolTable): boolean {
  return assumed.every(([name, as]) => declaredAs(table, name) === as);
}
