import { type Call, type Code, type CodeSymbol, itemsOf, property, type Value } from "../../plugin.ts";

export function angularDecorators(symbol: CodeSymbol, names: readonly string[], code: Code): Call[] {
  return code.attributes(symbol, ...names).filter(({ library }) => library === "@angular/core");
}

/** The items of one list of an `@NgModule`. */
export function moduleList(module: CodeSymbol, name: string, code: Code): Value {
  return angularDecorators(module, ["NgModule"], code).flatMap((call) => itemsOf(property(call.arg(0), name, call)));
}
