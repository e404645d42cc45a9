import type { NameSyntax } from "../../../../schemas/csharp-facts.ts";
import { askDeclared } from "./assumptions.ts";
import { type Context, recordUnresolved, recordUse } from "./context.ts";
import { findMembers, hasLibraryBase } from "./hierarchy.ts";
import type { SymbolTable, Type } from "./model.ts";
import { isEstate, libraryType, UNKNOWN } from "./types.ts";

const OBJECT_MEMBERS = new Map(
  Object.entries({
    ToString: "string",
    Equals: "bool",
    GetHashCode: "int",
    GetType: "Type",
    ReferenceEquals: "bool",
    MemberwiseClone: "object",
    HasFlag: "bool",
    CompareTo: "int",
  }),
);

export function objectMemberType(context: Context, name: string): Type | undefined {
  const type = OBJECT_MEMBERS.get(name);
  return type === undefined ? undefined : libraryType(context.table, type);
}

export function hasNoStatic(context: Context, type: Type, name: string): boolean {
  if (!isEstate(type) || hasLibraryBase(type, context.table) || type.def?.nested.size) return false;
  return (
    !OBJECT_MEMBERS.has(name) &&
    findMembers(type, name, context.table, context.self).length === 0 &&
    askDeclared(context, name) !== "extension"
  );
}

/** A member that was not found is a library's, unless the receiver's type says otherwise or says nothing. */
export function recordMissing(context: Context, syntax: NameSyntax, on: Type | undefined): void {
  const doubt = doubtAbout(syntax.name, on, context.table);
  if (doubt && !OBJECT_MEMBERS.has(syntax.name) && askDeclared(context, syntax.name) !== "nowhere")
    recordUnresolved(context, syntax, doubt);
  else recordUse(context, syntax.at, undefined, "references");
}

function doubtAbout(name: string, on: Type | undefined, table: SymbolTable): string | undefined {
  if (!on) return "name_not_in_scope";
  if (on === UNKNOWN) return "receiver_type_unknown";
  return isEstate(on) && !table.libraryNames.has(name) && !hasLibraryBase(on, table) ? "member_not_found" : undefined;
}
