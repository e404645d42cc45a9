import type { Syntax } from "../../../../schemas/csharp-facts.ts";
import type { Expr } from "../../../../schemas/expression.ts";
import { asValue } from "./bind-arguments.ts";
import { bindCall } from "./bind-call.ts";
import { bindCollection, bindInitializer, bindNew, bindRecord } from "./bind-creation.ts";
import { bindElement } from "./bind-element.ts";
import { bindFunction } from "./bind-function.ts";
import { AS_VALUE, meaningOf } from "./bind-name.ts";
import { bindAssignment, bindBinary, bindIndex, bindUnary } from "./bind-operator.ts";
import { assignTo, bindIs } from "./bind-pattern.ts";
import { bindBlock, bindExit, bindForeach, bindIf, bindQuery, bindSwitch } from "./bind-statement.ts";
import { bind, bindAll, bindType, type Context, type Typed, untyped } from "./context.ts";
import { awaited, baseClassOf } from "./hierarchy.ts";
import { converted } from "./implied-call.ts";
import type { Type } from "./model.ts";
import { isValueType, libraryType, NULL, selfOf, toArgumentRef, UNKNOWN } from "./types.ts";

const OPAQUE: Expr = { kind: "other", items: [] };

/** `expected` is the type that the surrounding code wants, for syntax that has none of its own. */
export function bindExpression(context: Context, syntax: Syntax, expected: Type): Typed {
  const { table, self } = context;
  switch (syntax.kind) {
    case "name":
    case "keyword":
      return asValue(context, meaningOf(context, syntax, AS_VALUE), expected);
    case "call":
      return bindCall(context, syntax);
    case "literal":
      return {
        expr: { kind: "literal", value: syntax.value },
        type: syntax.value === null ? NULL : libraryType(table, syntax.type),
      };
    case "interpolation":
      return { expr: { kind: "concat", parts: bindAll(context, syntax.items) }, type: libraryType(table, "string") };
    case "this":
      return { expr: { kind: "this" }, type: self ? selfOf(self) : UNKNOWN };
    case "base":
      return { expr: { kind: "base" }, type: (self && baseClassOf(self)) ?? libraryType(table, "object") };
    case "typeof":
      return {
        expr: { kind: "type", type: toArgumentRef(bindType(context, syntax.type)) },
        type: libraryType(table, "Type"),
      };
    case "default": {
      const type = syntax.type ? bindType(context, syntax.type) : expected;
      return { expr: type.def && !isValueType(type) ? { kind: "literal", value: null } : OPAQUE, type };
    }
    case "new":
      return bindNew(context, syntax, expected);
    case "array":
      return bindCollection(context, syntax.items, bindType(context, syntax.type));
    case "collection":
      return bindCollection(context, syntax.items, expected);
    case "initializer":
      return { expr: bindInitializer(context, syntax.items, expected), type: expected };
    case "anonymous":
    case "tuple":
      return bindRecord(context, syntax.kind, syntax.items, expected);
    case "with": {
      const { expr, type } = bind(context, syntax.value);
      const changes = bindInitializer(context, syntax.init, type);
      const properties = [{ value: expr }, ...(changes.kind === "object" ? changes.properties : [])];
      return { expr: { kind: "object", properties }, type };
    }
    case "function":
      return bindFunction(context, syntax, expected);
    case "declare": {
      const type = syntax.type ? bindType(context, syntax.type) : expected;
      return { expr: assignTo(context, syntax, untyped(OPAQUE), type), type };
    }
    case "assign":
      return bindAssignment(context, syntax);
    case "binary":
      return bindBinary(context, syntax, expected);
    case "unary":
      return bindUnary(context, syntax);
    case "index":
      return bindIndex(context, syntax);
    case "cast": {
      const type = bindType(context, syntax.type);
      return { expr: converted(context, bind(context, syntax.value, type), type, true), type };
    }
    case "await": {
      const { expr, type } = bind(context, syntax.value);
      return { expr, type: awaited(type) };
    }
    case "is":
      return bindIs(context, syntax);
    case "if":
      return bindIf(context, syntax, expected);
    case "switch":
      return bindSwitch(context, syntax, expected);
    case "query":
      return bindQuery(context, syntax);
    case "block":
    case "sequence":
      return bindBlock(context, syntax);
    case "foreach":
      return bindForeach(context, syntax);
    case "return":
    case "yield":
    case "throw":
      return bindExit(context, syntax);
    case "element":
      return bindElement(context, syntax);
    case "spread":
      return untyped({ kind: "spread", value: bind(context, syntax.value).expr });
    case "other":
      return untyped({ kind: "other", items: bindAll(context, syntax.items) });
  }
}
