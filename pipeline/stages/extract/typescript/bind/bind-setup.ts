import { ts } from "../compiler.js";
import type { Expr } from "../../../../../schemas/expression.ts";
import type { ScriptSymbol } from "../symbols/symbol-table.ts";
import { nameOfSymbol } from "./bind-name.ts";
import type { FileBinder } from "./file-binder.ts";

/** Of Vue's options, these run only where something names them. */
const ON_DEMAND = new Set(["methods", "computed", "components", "filters"]);

/** What runs when a single-file component does: the hooks among its options, then its instance script. */
export function bindSetup(binder: FileBinder, { parent, statements = [] }: ScriptSymbol): Expr[] {
  const options = parent?.initializer && binder.expression(parent.initializer);
  const given = options?.kind === "object" ? options.properties : options ? [{ name: "", value: options }] : [];
  const hooks = given.flatMap(({ name = "", value }) => (ON_DEMAND.has(name) ? spreadIn(value) : called(value)));
  const variables = binder.table.symbols.filter((it) => it.parent === parent && it.kind === "variable");
  const steps = statements.flatMap((statement) => {
    const inside = ({ node }: ScriptSymbol): boolean => node.pos >= statement.pos && node.end <= statement.end;
    const initialised = ts.isVariableStatement(statement) ? variables.filter(inside) : [];
    return [binder.statement(statement), ...initialised.map((it) => nameOfSymbol(binder, it))];
  });
  return [...hooks, ...steps];
}

/** Such as `...mapActions([...])`, which does run. */
function spreadIn(value: Expr): Expr[] {
  return value.kind === "object"
    ? value.properties.flatMap((it) => (it.name === undefined && it.value.kind === "call" ? it.value : []))
    : [];
}

function called(value: Expr): Expr[] {
  if (value.kind === "object") return value.properties.flatMap((it) => called(it.value));
  const isFunction = value.kind === "name" && value.target?.endsWith("().");
  return [isFunction ? { kind: "call", callee: value, args: [] } : value];
}
