import type { SqlArguments } from "../../../../../../schemas/sql-contracts.ts";
import { type Atom, type Call, type Code, type CodeSymbol, isClass, isNull } from "../../../plugin.ts";
import { typeOfAtom } from "../static-types.ts";

const MAX_CLASSES = 12;
/** Dapper asks these for their parameters, or runs the command once for each of their items. */
const NOT_BY_PROPERTIES = /^I(DynamicParameters|Enumerable|(ReadOnly)?(Dictionary|List|Collection))$/;

/** Each set of parameters that Dapper may make of a call's `param`; undefined unless all are known. */
export function dapperArguments(call: Call, index: number, name: string, code: Code): SqlArguments[] | undefined {
  const names = "args" in call.expr ? call.expr.names : undefined;
  const isGiven = names?.includes(name) || (index < call.argCount && !names?.[index]);
  if (!isGiven) return [{ positional: 0, named: [] }];
  const sets = call.arg(index, name).flatMap((atom) => propertySets(atom, code));
  if (sets.length === 0 || !sets.every((set) => set !== undefined)) return undefined;
  return sets.map((set) => ({ positional: 0, named: set.map((property) => `@${property}`) }));
}

function propertySets(atom: Atom, code: Code): (readonly string[] | undefined)[] {
  if (isNull(atom)) return [[]];
  if (atom.kind === "object") {
    const isPlain = atom.expr.kind === "object" && atom.expr.properties.every(({ name, key }) => name && !key);
    return [isPlain ? atom.names() : undefined];
  }
  const type = code.symbols.get(typeOfAtom(atom)?.symbol);
  if (!type || !isClass(type)) return [undefined];
  // Dapper goes by the class that the object has at run time.
  const classes = atom.kind === "instance" && atom.creation ? [type] : code.hierarchy.subtypes(type);
  const concrete = classes.filter(({ isAbstract, file }) => !isAbstract && !file.isTest);
  if (concrete.length === 0 || concrete.length > MAX_CLASSES) return [undefined];
  return concrete.map((each) => propertiesOf(each, code));
}

function propertiesOf(type: CodeSymbol, code: Code): string[] | undefined {
  const isHidden = code.hierarchy
    .supertypes(type)
    .some(({ symbol, name }) => !symbol && (!/^I[A-Z]/.test(name) || NOT_BY_PROPERTIES.test(name)));
  if (isHidden) return undefined;
  return code.hierarchy
    .lineage(type)
    .flatMap(({ members }) => members)
    .filter((it) => it.kind === "property" && it.visibility === "public" && !it.isStatic && !it.parameters?.length)
    .map(({ name }) => name);
}
